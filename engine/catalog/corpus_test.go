package catalog_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"zigzag/engine/catalog"
	"zigzag/engine/enginetest"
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

// TestCorpusOfVersion1Links holds every release to the links that users have stored. If a change
// breaks a row, the change is wrong: give the new behaviour a new parameter.
func TestCorpusOfVersion1Links(t *testing.T) {
	text, err := os.ReadFile(corpusFile)
	if err != nil {
		t.Fatal(err)
	}
	frozen := map[string]bool{}
	for row := range strings.Lines(string(text)) {
		var link string
		var want result
		n := &want.numbers
		if _, err := fmt.Sscan(row, &link, &want.status, &want.steps, &want.evals, &n[0], &n[1], &n[2], &n[3]); err != nil {
			t.Fatalf("%s: %v", row, err)
		}
		run := enginetest.Run(t, link)
		frozen[run.Setup.Method.ID+" "+run.Problem.Surface.ID] = true
		got := resultOf(run)
		for i, x := range want.numbers {
			if math.Abs(got.numbers[i]-x) <= 1e-7*(1+math.Abs(x)) {
				got.numbers[i] = x
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s\n got %v\nwant %v", link, got, want)
		}
	}

	for _, m := range catalog.Methods() {
		grounds := map[string]string{}
		ids := catalog.SurfacesFor(m)
		for _, id := range ids {
			grounds[id] = "surface=" + id
		}
		if m.Needs == nil {
			ids, grounds[""] = append(ids, ""), "f=a(x-1)^2+y^4/4+sin(xy)&let=a:0.5"
		}
		for _, id := range ids {
			if frozen[m.ID+" "+id] {
				continue
			}
			link := enginetest.Parse(t, grounds[id]+"&steps=8&seed=7&run="+m.ID).Link()
			if !*extend {
				t.Errorf("the corpus lacks %s: run this test with -extend", link)
			}
			r := resultOf(enginetest.Run(t, link))
			text = fmt.Appendf(text, "%s\t%s\t%d\t%d\t%.10g\t%.10g\t%.10g\t%.10g\n", link, r.status, r.steps, r.evals, r.numbers[0], r.numbers[1], r.numbers[2], r.numbers[3])
		}
	}
	if *extend {
		if err := os.WriteFile(corpusFile, text, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
