package speed

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"zigzag/e2e/harness"
)

// openInPlace opens a link as Back does, which takes a fraction of the time of loading the page again.
func openInPlace(b *testing.B, tab *harness.Tab, link string) {
	tab.Run(`(history.replaceState(null, "", location.pathname + "#" + %q), dispatchEvent(new PopStateEvent("popstate")))`, link)
	harness.Eval[float64](tab, `new Promise(requestAnimationFrame)`)
	tab.Await(`document.querySelector("[data-notice=error]") ||
		"settled" in document.documentElement.dataset && ![...document.querySelectorAll(".stale")].some((e) => e.checkVisibility())`)
	if refusal := harness.Eval[string](tab, `document.querySelector("[data-notice=error]")?.textContent ?? ""`); refusal != "" {
		b.Fatalf("%.300s: %s", link, refusal)
	}
}

// onPage returns a measure of the page at an address: the median time from a slider's move to its painted path.
func (u *user) onPage(address func() string) func(trial) float64 {
	loaded := false
	return func(p trial) float64 {
		if !loaded {
			openAtRest(u.tab, address(), "at=0")
			loaded = true
		}
		openInPlace(u.b, u.tab, fmt.Sprint(p.link, "&at=", u.run(p).Steps))
		return quantile(0.5, timesOf(slide(u.b, u.tab, 8)))
	}
}

// pastedPath is a spiral of so many iterates.
func pastedPath(iterates int) string {
	points := make([]string, iterates)
	for i := range points {
		k := float64(i)
		points[i] = fmt.Sprintf("%.3f,%.3f", 3*math.Cos(k)*math.Pow(0.997, k), 2*math.Sin(1.1*k)*math.Pow(0.997, k))
	}
	return "path=mine:" + strings.Join(points, ";")
}

// BenchmarkWideFeatures times the page's other ways of changing a picture, served and in a site. Each
// is tried at its usual size, and at ten times that or as much as a link holds.
func BenchmarkWideFeatures(b *testing.B) {
	type action func(*testing.B, *harness.Tab) []float64
	typing := func(box string) action {
		return func(b *testing.B, tab *harness.Tab) []float64 { return typeDigits(b, tab, box, 5) }
	}
	sliding := func(slider string) action {
		return func(b *testing.B, tab *harness.Tab) []float64 {
			tab.Run(`document.querySelector(%q).focus()`, slider)
			return timesOf(slide(b, tab, 20))
		}
	}
	const stepSize, constant = `[data-slider^="1."]`, ".surface [data-slider]"
	steps := func(link string, usual int) [2]string {
		return [2]string{fmt.Sprint(link, "&steps=", usual), fmt.Sprint(link, "&steps=", 10*usual)}
	}
	rows := func(link string) [2]string {
		return [2]string{link + "&data=" + decay(120), link + "&data=" + decay(1200)}
	}
	features := []struct {
		name, larger string
		links        [2]string
		act          action
	}{
		{"A key in the formula box", "3,000 steps of three runs", steps(typedFormula+"&run=gd&run=adam&run=anneal", 300), typing("[data-formula]")},
		{"A key in the rule box", "10,000 steps", steps(valley+"&"+typedRule+"&run=mine", 1000), typing("[data-rule]")},
		{"A key in the model box", "1,200 rows", rows("model=a*exp(-b*x)+0.1&run=lm"), typing("[data-model]")},
		{"A frame of scrubbing back", "100,000 noisy steps", steps("surface=himmelblau&run=gd,noise:30", 10_000), scrubBack},
		{"The same, with Why open", "100,000 noisy steps", steps("surface=himmelblau&run=adam,noise:30&panel=why", 10_000), scrubBack},
		{"Slider, with views on the stage", "600 generations", steps("surface=himmelblau&run=ga&stage=views", 60), sliding(stepSize)},
		{"Slider, beside pasted iterates", "1,000 iterates", [2]string{pastedPath(100) + "&run=gd&run=mine", pastedPath(1000) + "&run=gd&run=mine"}, sliding(stepSize)},
		{"Slider, with data and `a+b*x`", "1,200 rows", rows("model=a+b*x&run=gd"), sliding(stepSize)},
		{"Slider, with data and `a*exp(-b*x)`", "1,200 rows", rows("model=a*exp(-b*x)&run=gd"), sliding(stepSize)},
		{"Slider of a constraint’s constant", "3,000 steps", steps(bentValley+eightConstraints+"&run=projected&run=barrier", 300), sliding(constant)},
		{"Slider of the lasso", "1,200 rows", rows("model=a+b*x&lasso=0.1&run=ista&run=fista"), sliding("[data-slider=lasso]")},
	}
	b.Run("features", func(b *testing.B) {
		t := newTable("On the page: median / worst", "Served", "Site", "Ten times the size", "Served", "Site")
		times := make([][2][]string, len(features))
		for _, address := range []string{harness.Serve(b).URL, harness.ServeSite(b)} {
			tab := tabWithoutDebugger(b)
			openAtRest(tab, address, "at=0")
			for i, f := range features {
				for size, link := range f.links {
					openInPlace(b, tab, link)
					took := f.act(b, tab)
					times[i][size] = append(times[i][size], duration(quantile(0.5, took))+" / "+duration(quantile(1, took)))
				}
			}
		}
		for i, f := range features {
			t.row(f.name, times[i][0][0], times[i][0][1], f.larger, times[i][1][0], times[i][1][1])
		}
		fmt.Print("\n", t, "\n")
	})
}
