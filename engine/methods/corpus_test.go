package methods_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
)

var extend = flag.Bool("extend", false, "add to the corpus the pairings that it lacks; rows that are there never change")

const corpusFile = "testdata/corpus.tsv"

// result is what the corpus keeps of a run. Its steps are few, so that rounding on another
// processor is not amplified, and the path's sum stands for every step on the way.
type result struct {
	status       string
	steps, evals int
	numbers      [4]float64 // the last x, y and cost, and the sum of x + y
}

func resultOf(r enginetest.Result) result {
	last, sum := r.Outcome.Last, 0.0
	for _, step := range r.Steps {
		sum += step.W.X + step.W.Y
	}
	return result{string(r.Outcome.Status), r.Outcome.Steps, last.Evals, [4]float64{last.W.X, last.W.Y, last.Cost, sum}}
}

// cases lists each method on each surface and on a typed formula, and with each of its choices.
func cases() (links []string) {
	for _, m := range methods.Methods() {
		run := "&seed=7&steps=8&run=" + m.ID
		for _, p := range m.Params {
			if p.Key == "search" || p.Key == "mode" || p.Key == "local" {
				run = "&seed=7&steps=2&run=" + m.ID // later searches work at the limit of rounding, where processors differ
			}
		}
		var surfaces []string
		for _, id := range methods.SurfacesFor(m) {
			surfaces = append(surfaces, "surface="+id)
		}
		if m.Needs == nil && m.Variables != 1 {
			surfaces = append(surfaces, "f=a(x-1)^2+y^4/4+sin(xy)&let=a:0.5")
		}
		if curve := "f=x^4-3x^2+x&domain=-2,2.5"; opens(curve + run) {
			surfaces = slices.Insert(surfaces, 0, curve)
		}
		for _, surface := range surfaces {
			links = append(links, surface+run)
		}
		for _, p := range m.Params {
			for _, choice := range p.Choices {
				if link := surfaces[len(surfaces)-1] + run + "," + p.Key + ":" + choice.ID; opens(link) {
					links = append(links, link)
				}
			}
		}
	}
	return links
}

func opens(link string) bool {
	_, err := experiment.Parse(link)
	return err == nil
}

// TestCorpusOfVersion1Links holds every release to the links that users have stored. If a change
// breaks a row, the change is wrong: give the new behaviour a new parameter.
//
// The rows that cases does not list are for keys and settings, such as def, st, data and warmup.
// Their points and costs come from PyTorch or from loops in NumPy, and not from Zigzag. The
// exceptions are for aspect, Boltzmann's scale and c2: testdata/settings.py checks those by invariants.
func TestCorpusOfVersion1Links(t *testing.T) {
	text, err := os.ReadFile(corpusFile)
	if err != nil {
		t.Fatal(err)
	}
	frozen := map[string]bool{}
	for row := range strings.Lines(string(text)) {
		var name, link string
		var want result
		n := &want.numbers
		if _, err := fmt.Sscan(row, &name, &link, &want.status, &want.steps, &want.evals, &n[0], &n[1], &n[2], &n[3]); err != nil {
			t.Fatalf("%s: %v", row, err)
		}
		frozen[name] = true
		got := resultOf(enginetest.Run(t, link))
		for i, x := range want.numbers {
			if math.Abs(got.numbers[i]-x) <= 1e-7*(1+math.Abs(x)) {
				got.numbers[i] = x
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s\n got %v\nwant %v", link, got, want)
		}
	}

	for _, name := range cases() {
		if frozen[name] {
			continue
		}
		if !*extend {
			t.Errorf("the corpus lacks %s: run this test with -extend", name)
		}
		link := enginetest.Shared(t, name).Link()
		r := resultOf(enginetest.Run(t, link))
		n := r.numbers
		text = fmt.Appendf(text, "%s\t%s\t%s\t%d\t%d\t%.10g\t%.10g\t%.10g\t%.10g\n", name, link, r.status, r.steps, r.evals, n[0], n[1], n[2], n[3])
	}
	if *extend {
		if err := os.WriteFile(corpusFile, text, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
