package speed

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"zigzag/e2e/harness"
	"zigzag/engine/enginetest"
)

// measurements are models, each with a way to draw a row's y.
var measurements = []struct {
	keys string
	draw func(x float64, random *rand.Rand) float64
}{
	{"model=a*exp(-b*x)", func(x float64, r *rand.Rand) float64 { return 7.3*math.Exp(-0.41*x) + 0.3*r.NormFloat64() }},
	{"model=a*x/(b+x)&loss=huber", func(x float64, r *rand.Rand) float64 { return 12*x/(2.2+x) + 0.6*r.NormFloat64() }},
	{"model=a*x^b&loss=absolute", func(x float64, r *rand.Rand) float64 { return 2*math.Sqrt(x) + 0.4*r.NormFloat64() }},
	{"loss=logistic", func(x float64, r *rand.Rand) float64 { return math.Floor(r.Float64() + 1/(1+math.Exp(3-0.7*x))) }},
}

func drawRows(model, rows int) []string {
	random, lines := rand.New(rand.NewPCG(4, uint64(model))), make([]string, rows)
	for i := range lines {
		x := 0.1 + 10*random.Float64()
		lines[i] = fmt.Sprintf("%.2f,%.2f", x, measurements[model].draw(x, random))
	}
	return lines
}

var untunedConstraints = []string{
	"x^2+2y^2<=3+sin(4x)", "x+y>=-2", "exp(x)-y<=4", "x*y<=1.1", "abs(x)+abs(y-0.2)<=2.4", "y>=x^3-2", "cos(x+y)>=-0.7", "(x-1)^2+y^2>=0.09",
}

// featureTrials lists links with data, constraints, typed rules and minima that are hard to prove.
// Times multiplies their 100 rows, their 300 steps and their one constraint, as far as the limits allow.
func featureTrials(b *testing.B, times int) (all []trial) {
	add := func(name, link string) {
		link = strings.NewReplacer("%2C", ",", "%3B", ";").Replace(url.PathEscape(fmt.Sprint(link, "&steps=", 300*times)))
		all = append(all, trial{name, link, enginetest.Parse(b, link)})
	}
	for i, m := range measurements {
		add("data, `"+m.keys+"`", m.keys+"&data="+strings.Join(drawRows(i, 100*times), ";"))
	}
	for _, method := range []string{"sqp", "projected", "auglag"} {
		add("constraints, `"+method+"`", "f="+untuned[0]+"&st="+strings.Join(untunedConstraints[:min(times, len(untunedConstraints))], "&st=")+"&run="+method)
	}
	for i, rule := range []string{"init m=0,v=0;m=0.9m+0.1g;v=max(0.99v,abs(g));w-=eta*m/(v+1e-8)", "w-=eta*inv(H+3I)*g"} {
		add("the rule `"+rule+"`", "f="+untuned[i]+"&def=mine:"+rule+"&run=mine,eta:0.02")
	}
	for _, formula := range []string{untuned[5], "abs(sin(7x)+cos(5y))^0.5+0.01x*y", "sin(40x)sin(37y)+x^2/50"} {
		add("`gd` on `"+formula+"`", "f="+formula+"&run=gd")
	}
	return all
}

// BenchmarkWideFiles is BenchmarkWide for what a user types or brings, and for the ways to take it home.
func BenchmarkWideFiles(b *testing.B) {
	t, u, folder := newTable("Way", "Size", "Links", "Median", "The worst"), &user{server: harness.Serve(b)}, b.TempDir()
	with := func(keys string, measure func(trial) float64) func(trial) float64 {
		return func(p trial) float64 {
			p.link += keys
			return measure(p)
		}
	}
	file := func(name string, lines []string) string {
		check(b, os.WriteFile(filepath.Join(folder, name), []byte(strings.Join(lines, "\n")), 0o600))
		return filepath.Join(folder, name)
	}
	compare := func(p trial) float64 {
		var iterates []string
		for _, step := range enginetest.Run(u.b, p.link).Steps {
			iterates = append(iterates, fmt.Sprint(step.W.X, ",", step.W.Y))
		}
		return u.execute("check", p.link, file("iterates.csv", iterates))
	}
	save := func(p trial) float64 { return u.execute("figure", p.link, "-o", filepath.Join(folder, "figure.html")) }
	for _, w := range []entryPoint{
		{"json", "`/api/run`", 1, u.get("run"), duration},
		{"svg", "`/api/figure.svg`, with its proof of the minima", 1, u.get("figure.svg"), duration},
		{"pdf", "`/api/figure.pdf`", 1, u.get("figure.pdf"), duration},
		{"gif", "`/api/figure.gif`", 2, u.get("figure.gif"), duration},
		{"chart", "A figure of a chart", 1, with("&stage=chart", u.get("figure.pdf")), duration},
		{"basins", "A figure of basins", 4, with("&map=basins&stage=map", u.get("figure.png")), duration},
		{"command", "`zigzag run`", 1, u.command, duration},
		{"check", "`zigzag check`", 1, compare, duration},
		{"html", "An interactive file", 2, save, duration},
	} {
		b.Run(w.name, func(b *testing.B) {
			u.b = b
			t.ranking(w, "usual", featureTrials(b, 1))
			t.ranking(w, "10×", featureTrials(b, 10))
		})
	}
	b.Run("table", func(b *testing.B) {
		u.b = b
		var tables []trial
		files := map[string]string{}
		for i, m := range measurements {
			tables = append(tables, trial{name: "`" + m.keys + "`", link: m.keys})
			files[m.keys] = file(fmt.Sprint(i, ".csv"), drawRows(i, 10_000))
		}
		for _, command := range [][]string{{"run"}, {"figure", "-o", filepath.Join(folder, "figure.svg")}} {
			fit := func(p trial) float64 { return u.execute(append(command, p.link, "-data", files[p.link])...) }
			t.ranking(entryPoint{about: "`zigzag " + command[0] + " -data`", every: 1, measure: fit, unit: duration}, "10,000 rows", tables)
		}
	})
	b.Run("site", func(b *testing.B) {
		u.b = b
		t.row("`zigzag site`", "built-in lessons", "1", duration(u.execute("site", "-o", filepath.Join(folder, "site"))), "")
	})
	fmt.Print("\n", t, "\n")
}

// execute times one command.
func (u *user) execute(args ...string) float64 {
	command := exec.Command(harness.Binary(u.b), args...)
	var complaint strings.Builder
	command.Stderr = &complaint
	return meanTime(1, func() {
		if err := command.Run(); err != nil {
			u.b.Fatalf("%.300s: %v: %s", strings.Join(args, " "), err, &complaint)
		}
	})
}
