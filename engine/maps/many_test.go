package maps

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/base/plane"
)

// randomLink gives a link whose runs can be made side by side. Its step sizes go from idle to unstable.
func randomLink(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	typed := func(key string, choices ...string) string { return key + url.PathEscape(pick(choices...)) }
	surface := pick(
		"surface="+pick("himmelblau", "rosenbrock", "rastrigin", "quadratic", "saddle", "kink", "beale", "ackley", "regression"),
		typed("f=", "ln(x)+x^2+y^2-1/y", "sqrt(9-x^2-y^2)*cos(x+y)", "x^4-3x^2+x", "-x^2-y^4", "max(0,x)^2+1", "if(x>y,x^2,y^2+1)", "1e20+x*y", "exp(x*y)", "1e-9(x^2+y^2)", "ln(max(x,0))+y^2", "x+sqrt(abs(y))"),
	)
	eta := ",eta:" + pick("1e-18", "0.001", "0.01", "0.1", "0.3", "1", "30")
	run := "&run=" + pick("gd", "gd", "gd", "gd", "momentum,beta:0.5", "nesterov", "adagrad", "rmsprop", "adam", "adamw,decay:0", "lion,decay:0") + eta +
		pick("", "", ",schedule:cosine,period:20", ",schedule:inverse,warmup:5")
	if random.IntN(3) == 0 {
		run = "&run=mine" + eta + typed("&def=mine:",
			"w = w - eta*g",
			"init v = 0; v = 0.8v - eta*g; w += v",
			"init m = 0, v = 0; m = 0.9m + 0.1g; v = 0.99v + 0.01g^2; w -= eta*(m/(1-0.9^k))/(sqrt(v/(1-0.99^k))+1e-8)",
			"w -= eta*inv(H)*g",
			"w -= if(k > 9, eta*sign(g), 0*g)",
			"init a = C; a = a/2; w -= if(a < 0.01, eta*g, 0*g)")
	}
	return surface + run + "&steps=" + pick("1", "2", "3", "40", "300") + pick("", "", "&stop=grad:1e-3", "&stop=cost:1e-6", "&stop=move:1e-4") +
		pick("", "", "", "&view=-900,900,-900,900")
}

// descender lets any cost descend as the compiled ones do, which have neither poles nor holes.
type descender struct{ surfaces.Cost }

func (d descender) Descend(places, next []r2.Vec, lowest []float64, eta float64, margins plane.Margins, failed *plane.Point) int {
	for i, w := range places {
		cost, grad := d.Gradient(w)
		if next[i] = r2.Sub(w, r2.Scale(eta, grad)); !(cost < lowest[i] && margins.Allow(w, grad)) {
			*failed = plane.Point{W: w, Cost: cost, Grad: grad}
			return i
		}
		lowest[i] = cost
	}
	return len(places)
}

func TestRunsSideBySideEndExactlyAsEachDoesAlone(t *testing.T) {
	random, causes := rand.New(rand.NewPCG(20, 1)), map[verdict.Cause]int{}
	for range 600 {
		link := randomLink(random) + "&map=basins,n:7"
		m, err := Parse(enginetest.Parse(t, link))
		if err != nil {
			t.Fatal(err)
		}
		if surface := m.Problem.Surface; surface.ID == "" && random.IntN(2) == 0 {
			m.Problem.Surface = &surfaces.Surface{Cost: descender{surface.Cost}, Domain: surface.Domain, Work: surface.Work}
		}
		pool := m.newWorkerPool(t.Context(), nil)
		worker, cells := pool.trials[0], make([]Cell, m.Size())
		if worker.many == nil {
			t.Fatalf("%s is not run side by side", link)
		}
		for i := range cells {
			cells[i].Index = i
		}
		for _, part := range [][]Cell{cells[:len(cells)/3], cells[len(cells)/3:]} {
			if err := pool.runSideBySide(worker, part); err != nil {
				t.Fatal(err)
			}
		}
		for _, cell := range cells {
			alone := Cell{Index: cell.Index}
			if err := pool.runCell(worker, &alone); err != nil {
				t.Fatal(err)
			}
			// Go prints the digits that tell any two numbers apart, and every NaN alike.
			if got, want := fmt.Sprintf("%#v", cell.Outcome), fmt.Sprintf("%#v", alone.Outcome); got != want {
				t.Fatalf("%s, from %v:\nside by side %s\nalone        %s", link, worker.problem.Start, got, want)
			}
			causes[cell.Cause]++
		}
	}
	for _, cause := range []verdict.Cause{
		verdict.OutOfSteps, verdict.SmallGradient, verdict.SmallChange, verdict.SmallMove, verdict.Stuck, verdict.NotFinite, verdict.Runaway,
	} {
		if causes[cause] < 20 {
			t.Errorf("only %d runs ended by cause %d", causes[cause], cause)
		}
	}
}

// BenchmarkBasins times one worker's cells, side by side and one at a time.
func BenchmarkBasins(b *testing.B) {
	for _, c := range [][2]string{
		{"gd", "surface=himmelblau&run=gd,eta:0.005"},
		{"nesterov", "surface=himmelblau&run=nesterov,eta:0.005"},
		{"adam", "surface=himmelblau&run=adam"},
		{"formula", "f=(x^2%2By-11)^2%2B(x%2By^2-7)^2&run=gd,eta:0.005"},
		{"rule", "surface=himmelblau&def=mine:init v=0%3Bv=0.5v-eta*g%3Bw%2B=v&run=mine,eta:0.005"},
	} {
		m, err := Parse(enginetest.Parse(b, c[1]+"&steps=500&map=basins,n:256"))
		if err != nil {
			b.Fatal(err)
		}
		for _, way := range []string{"together", "alone"} {
			b.Run(c[0]+"/"+way, func(b *testing.B) {
				pool, cells := m.newWorkerPool(b.Context(), nil), make([]Cell, engine.MaxSideBySide)
				if way == "alone" {
					pool.trials[0].many = nil
				}
				for i := range cells {
					cells[i].Index = 100*256 + i
				}
				for b.Loop() {
					if err := pool.runCells(pool.trials[0], cells); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkScan times a whole map of basins, on all processors.
func BenchmarkScan(b *testing.B) {
	m, err := Parse(enginetest.Parse(b, "surface=himmelblau&steps=500&run=gd,eta:0.005&map=basins,n:256"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := m.Scan(b.Context(), nil, func([]Cell, Findings) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
}
