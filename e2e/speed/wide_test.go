package speed

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"zigzag/e2e/harness"
	"zigzag/engine"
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

// trial is a method on a surface.
type trial struct {
	name string
	link string
	*experiment.Experiment
}

// surfaceLinks lists the library's surfaces and the untuned formulas, as parts of a link.
func surfaceLinks() (usual, moreSamples []string) {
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

// trials lists every method on each of the surfaces that it takes, with so many times its usual steps,
// or as many as the limits allow.
func trials(b *testing.B, surfaceLinks []string, times int) (all []trial) {
	for _, landscape := range surfaceLinks {
		key, value, _ := strings.Cut(landscape, "=")
		landscape = key + "=" + url.PathEscape(value)
		for _, method := range methods.Methods() {
			if method.RunsOn(enginetest.Parse(b, landscape).Surface) != nil {
				continue
			}
			link := landscape + "&run=" + method.ID
			usual := enginetest.Parse(b, link)
			allowed := min(engine.MaxSteps, int(float64(usual.Runs[0].Steps)*experiment.MaxWork/usual.Work()/2))
			link += fmt.Sprint(",steps:", min(times*usual.Runs[0].Steps, allowed))
			all = append(all, trial{"`" + method.ID + "` on `" + value + "`", link, enginetest.Parse(b, link)})
		}
	}
	return all
}

// entryPoint is one way of using the product.
type entryPoint struct {
	name, about string
	// every says that only one trial in so many is tried, for entry points that take long or ignore the method.
	every int
	// measure gives a figure, of which less is better.
	measure func(p trial) float64
	unit    func(float64) string
}

// BenchmarkWide tries every entry point on every trial, and lists the worst.
func BenchmarkWide(b *testing.B) {
	t := newTable("Way", "Size", "Links", "Median", "The worst")
	u := &user{server: harness.Serve(b), tab: tabWithoutDebugger(b)}
	usual, moreSamples := surfaceLinks()
	sizes := []struct {
		name   string
		trials []trial
	}{{"usual", trials(b, usual, 1)}, {"10× steps", trials(b, usual, 10)}, {"10× samples", trials(b, moreSamples, 1)}}
	for _, w := range u.entryPoints() {
		b.Run(w.name, func(b *testing.B) {
			u.begin(b)
			for _, size := range sizes {
				t.ranking(w, size.name, size.trials)
			}
		})
	}
	fmt.Print("\n", t, "\n")
}

// ranking adds a row with the median and the worst of the trials.
func (t *table) ranking(w entryPoint, size string, trials []trial) {
	scores := w.rank(trials)
	var worst []string
	for _, s := range scores[:listed] {
		worst = append(worst, s.name+" "+w.unit(s.figure))
	}
	t.row(w.about, size, fmt.Sprint(len(scores)), w.unit(scores[len(scores)/2].figure), strings.Join(worst, "; "))
}

const (
	listed, triesOfTheWorst = 3, 4
	// beyondNoise is a time that noise cannot explain, so that it is not measured again.
	beyondNoise = 5e8
)

type score struct {
	trial
	figure float64
	tries  int
}

// rank measures the trials, worst first. Those that head the list are tried again, so that noise cannot put one there.
func (w entryPoint) rank(all []trial) (scores []score) {
	for i := 0; i < len(all); i += w.every {
		scores = append(scores, score{all[i], w.measure(all[i]), 1})
	}
	for {
		slices.SortFunc(scores, func(a, b score) int { return cmp.Compare(b.figure, a.figure) })
		i := slices.IndexFunc(scores[:listed], func(s score) bool { return s.tries < triesOfTheWorst && s.figure < beyondNoise })
		if i < 0 {
			return scores
		}
		scores[i].figure = min(scores[i].figure, w.measure(scores[i].trial))
		scores[i].tries++
	}
}
