package lessons

import (
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/render/figure"
)

func eachStep(visit func(address string, step Step, text StepText)) {
	for _, lesson := range BuiltIn() {
		for i, step := range lesson.Steps {
			visit(lesson.Slug+"/"+strconv.Itoa(i+1), step, lesson.In("en").Steps[i])
		}
	}
}

func TestEveryMethodRunsInSomeLesson(t *testing.T) {
	taught := map[string]bool{}
	eachStep(func(_ string, step Step, _ StepText) {
		for _, run := range enginetest.Parse(t, step.Link).Runs {
			taught[run.Method.ID] = true
		}
	})
	for _, m := range methods.Methods() {
		if !taught[m.ID] {
			t.Errorf("no lesson runs %s", m.ID)
		}
	}
}

// Addresses of steps are in people's slides, so a lesson may gain steps only at its end.
func TestReleasedAddressesOpenTheSameStep(t *testing.T) {
	released, err := os.ReadFile("testdata/released-steps.tsv")
	if err != nil {
		t.Fatal(err)
	}
	headings := map[string]string{}
	eachStep(func(address string, _ Step, text StepText) { headings[address] = text.Heading.Plain })
	for line := range strings.Lines(string(released)) {
		if address, heading, _ := strings.Cut(strings.TrimSpace(line), "\t"); headings[address] != heading {
			t.Errorf("%s opens %q, not %q", address, headings[address], heading)
		}
	}
}

func TestWhatAStepAsksForCanBeDone(t *testing.T) {
	eachStep(func(address string, step Step, text StepText) {
		if asks := step.Predict || strings.Contains(text.Body.Plain, "Find a"); asks && step.Question == nil {
			t.Errorf("%s takes no answer", address)
		}
		if strings.Contains(text.Body.Plain, "Advance the run") && (step.Advance == 0 || experiment.Lookup(step.Link, "at") == "") {
			t.Errorf("a clicker cannot advance %s", address)
		}
	})
}

// The page falls back quietly from a chart or a view that a run lacks, but a figure refuses it.
func TestEveryPictureOnTheStageExists(t *testing.T) {
	eachStep(func(address string, step Step, _ StepText) {
		if !strings.Contains(experiment.Lookup(step.Link, "stage"), ":") {
			return
		}
		if err := figure.Write(t.Context(), io.Discard, enginetest.Parse(t, step.Link), "svg", figure.Options{}); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	})
}

var goalLines = regexp.MustCompile(`(?m)^link: (.*)\ngoal: .*\ncheck: (.*)$`)

func TestEveryGoalIsWithinReachOfItsSliders(t *testing.T) {
	files := builtInReader().files
	names, _ := fs.Glob(files, "*.md")
	moved := 0
	for _, name := range names {
		text, _ := fs.ReadFile(files, name)
		for _, found := range goalLines.FindAllStringSubmatch(string(text), -1) {
			link, solved := found[1], found[1]
			for pair := range strings.SplitSeq(found[2], "&") {
				key, _, _ := strings.Cut(pair, "=")
				_, solved = experiment.Take(solved, key)
			}
			sliders, after := strings.Split(experiment.Lookup(link, "sliders"), ","), controlsOf(t, solved+"&"+found[2])
			for key, c := range controlsOf(t, link) {
				value, isNumber := after[key].Value.(float64)
				if c.Idle || c.Key == "steps" || after[key].Value == c.Value {
					continue
				}
				moved++
				if !slices.Contains(sliders, key) && !slices.Contains(sliders, c.Key) || isNumber && (value < c.Min || value > c.Max) {
					t.Errorf("%s: no slider reaches %s = %v; its span is %v to %v", name, key, after[key].Value, c.Min, c.Max)
				}
			}
		}
	}
	if moved == 0 {
		t.Error("no goal was found")
	}
}

// controlsOf gives a link's controls by their names in "sliders".
func controlsOf(t *testing.T, link string) map[string]protocol.Control {
	scene, controls := protocol.NewScene(enginetest.Parse(t, link), lang.Match("en")), map[string]protocol.Control{}
	for _, c := range scene.Surface.Controls {
		controls[c.Key] = c
	}
	for i, run := range scene.Runs {
		for _, c := range run.Controls {
			controls[strconv.Itoa(i+1)+"."+c.Key] = c
		}
	}
	return controls
}
