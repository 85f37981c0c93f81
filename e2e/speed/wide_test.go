package speed

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"zigzag/e2e/harness"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/surfaces"
	"zigzag/surfaces/base/param"
)

// untuned are formulas that nothing in the code was fitted to.
var untuned = []string{
	"sin(3x)cos(2y)+0.1(x^2+y^2)+tanh(x*y)", "log(1+(y-sin(x))^2)+0.05abs(x)^1.5", "max(x^2,abs(y))+min(x,y)/4",
	"sqrt(9-x^2-y^2/2)*cos(x+y)", "1/(x^2+y^2)+atan(x-2y)^2+exp(x/3)", "sin(x^2+y^2)/(1+0.1x^2)+tan(x*y/9)",
}

// pairing is a method on a surface.
type pairing struct {
	name string
	link string
	*experiment.Experiment
}

// grounds lists the library's surfaces and the untuned formulas, as a link spells them.
func grounds() (usual, moreSamples []string) {
	for _, entry := range surfaces.Library {
		usual = append(usual, "surface="+entry.ID)
		if values := param.Defaults(entry.Params); entry.Build(values).Samples != nil {
			moreSamples = append(moreSamples, fmt.Sprint("surface=", entry.ID, ",n:", 10*values.Int("n")))
		}
	}
	for _, formula := range untuned {
		usual = append(usual, "f="+formula)
	}
	return usual, moreSamples
}

// pairings lists every method on each of the grounds that it takes, with so many times its usual steps.
func pairings(b *testing.B, grounds []string, times int) (all []pairing) {
	for _, ground := range grounds {
		key, value, _ := strings.Cut(ground, "=")
		ground = key + "=" + url.PathEscape(value)
		for _, method := range methods.Methods() {
			if method.RunsOn(enginetest.Parse(b, ground).Surface) != nil {
				continue
			}
			link := ground + "&run=" + method.ID
			link += fmt.Sprint(",steps:", times*enginetest.Parse(b, link).Runs[0].Steps)
			all = append(all, pairing{"`" + method.ID + "` on `" + value + "`", link, enginetest.Parse(b, link)})
		}
	}
	return all
}

// way is one way of using the product.
type way struct {
	name, about string
	// every says that only one pairing in so many is tried, for ways that take long or ignore the method.
	every int
	// measure gives a figure, of which less is better.
	measure func(p pairing) float64
	unit    func(float64) string
}

// BenchmarkWide tries every way of using the product on every pairing, and lists the worst.
func BenchmarkWide(b *testing.B) {
	t := newTable("Way", "Size", "Links", "Median", "The worst")
	u := &user{server: harness.Serve(b), tab: unwatched(b)}
	usual, moreSamples := grounds()
	sizes := []struct {
		name     string
		pairings []pairing
	}{{"usual", pairings(b, usual, 1)}, {"10× steps", pairings(b, usual, 10)}, {"10× samples", pairings(b, moreSamples, 1)}}
	for _, w := range u.ways() {
		b.Run(w.name, func(b *testing.B) {
			u.begin(b)
			for _, size := range sizes {
				scores := w.rank(size.pairings)
				var worst []string
				for _, s := range scores[:listed] {
					worst = append(worst, s.name+" "+w.unit(s.figure))
				}
				t.row(w.about, size.name, fmt.Sprint(len(scores)), w.unit(scores[len(scores)/2].figure), strings.Join(worst, "; "))
			}
		})
	}
	fmt.Print("\n", t, "\n")
}

const listed, triesOfTheWorst = 3, 4

type score struct {
	pairing
	figure float64
	tries  int
}

// rank measures the pairings, worst first. Those that head the list are tried again, so that noise cannot put one there.
func (w way) rank(all []pairing) (scores []score) {
	for i := 0; i < len(all); i += w.every {
		scores = append(scores, score{all[i], w.measure(all[i]), 1})
	}
	for {
		slices.SortFunc(scores, func(a, b score) int { return cmp.Compare(b.figure, a.figure) })
		i := slices.IndexFunc(scores[:listed], func(s score) bool { return s.tries < triesOfTheWorst })
		if i < 0 {
			return scores
		}
		scores[i].figure = min(scores[i].figure, w.measure(scores[i].pairing))
		scores[i].tries++
	}
}
