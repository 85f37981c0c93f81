package lessons

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	runmaps "zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/server/question"
)

// claims holds a check for each step of a lesson.
type claims map[string][]func(step)

func TestEveryStepSaysWhatItsRunDoes(t *testing.T) {
	all := claims{}
	for _, part := range []claims{
		descentClaims, curveClaims, curvatureClaims, wolfeClaims, sampleClaims, trainingClaims, constraintClaims,
		annealingClaims, auxiliaryClaims, populationClaims, gradientFreeClaims,
	} {
		maps.Copy(all, part)
	}
	if len(all) != len(BuiltIn()) {
		t.Errorf("%d lessons have checks, of %d", len(all), len(BuiltIn()))
	}
	course, _ := builtInReader().read() // unlike BuiltIn, it tries each "check" line
	for _, lesson := range course {
		checks := all[lesson.Slug]
		if len(checks) != len(lesson.Steps) {
			t.Errorf("%s has %d steps and %d checks", lesson.Slug, len(lesson.Steps), len(checks))
			continue
		}
		for i, check := range checks {
			t.Run(fmt.Sprint(lesson.Slug, "/", i+1), func(t *testing.T) {
				t.Parallel()
				own, text := lesson.Steps[i], lesson.In("en").Steps[i]
				s := step{t, own.Link, text.Body.Plain + " " + text.Why.Plain, new(int), own.Question, text.Choices, &own.Checked}
				if check(s); *s.checked == 0 {
					t.Error("nothing is checked")
				}
				if own.Question != nil && !own.Checked {
					t.Error("the answer needs a true “check:” line, or a call of rightChoice or answerIs")
				}
			})
		}
	}
}

// step is a step under test. Its checks quote its words, so that neither changes without the other.
type step struct {
	*testing.T
	link, text string
	checked    *int

	question      *protocol.Question
	choices       []Passage
	answerChecked *bool
}

// rightChoice checks a choice that no "check" line can state: the marked one has these words, and is true.
func (s step) rightChoice(words string, holds bool, evidence ...any) {
	s.Helper()
	*s.answerChecked = true
	if right := s.question.Right; len(right) != 1 || !strings.Contains(s.choices[right[0]].Plain, words) || !holds {
		s.Errorf("the marked choice is not %q, or it is not so: %v", words, evidence)
	}
}

// answerIs checks a number that no "check" line can measure.
func (s step) answerIs(value float64) {
	s.Helper()
	*s.answerChecked = true
	q, _ := question.Read(*s.question, enginetest.Parse(s, s.link)) // the lesson has read it
	solution, err := q.Solve(question.Runner{Context: s.Context()})
	if right := question.IsRight(protocol.Response{Number: &value}, solution); err != nil || right == nil || !*right {
		s.Errorf("the answer is %v, not %s (%v)", value, s.question.Answer, err)
	}
}

// says checks that the step has these words, and that they are true.
func (s step) says(words string, holds bool, evidence ...any) {
	s.Helper()
	*s.checked++
	if !strings.Contains(s.text, words) {
		s.Errorf("the step no longer says %q", words)
	}
	if !holds {
		s.Errorf("%q is not so: %v", words, evidence)
	}
}

// gives checks a number of the step, to the digits that it is written with.
func (s step) gives(number string, value float64) {
	s.Helper()
	_, decimals, _ := strings.Cut(strings.TrimSuffix(number, "%"), ".")
	written := strings.NewReplacer("−", "-", "%", "").Replace(number)
	if strings.HasSuffix(number, "%") {
		value *= 100
	}
	s.says(number, strconv.FormatFloat(value, 'f', len(decimals), 64) == written, value)
}

// takes checks that a run converges, in the number of steps that is written.
func (s step) takes(number string, r result) {
	s.Helper()
	s.says(number, r.converged() && strconv.Itoa(r.steps()) == number, r.Outcome.Status, r.steps())
}

// with is the link with only its nth run, from 1, and with what a reader might change:
// "eta:0.1" in the run, "surface.l2:5" in the surface, or a key such as "start=1,2".
func (s step) with(n int, changes ...string) string {
	var pairs []string
	runs := 0
	for pair := range strings.SplitSeq(s.link, "&") {
		key, _, _ := strings.Cut(pair, "=")
		if key == "run" {
			runs++
		}
		if key == "run" && runs != n || key == "focus" || slices.ContainsFunc(changes, hasPrefix(key+"=")) {
			continue
		}
		for _, change := range changes {
			setting, ofSurface := strings.CutPrefix(change, "surface.")
			if name, _, _ := strings.Cut(setting, ":"); !strings.Contains(change, "=") && key == map[bool]string{true: "surface", false: "run"}[ofSurface] {
				pair = strings.Join(append(slices.DeleteFunc(strings.Split(pair, ","), hasPrefix(name+":")), setting), ",")
			}
		}
		pairs = append(pairs, pair)
	}
	for _, change := range changes {
		if strings.Contains(change, "=") {
			pairs = append(pairs, change)
		}
	}
	return strings.Join(pairs, "&")
}

func hasPrefix(prefix string) func(string) bool {
	return func(s string) bool { return strings.HasPrefix(s, prefix) }
}

func (s step) run(n int, changes ...string) result {
	s.Helper()
	return result{enginetest.Run(s, s.with(n, changes...))}
}

// at is the step of the run that the link shows.
func (s step) at() int { return enginetest.Parse(s, s.link).View.At }

// shown is what the first run draws at the link's own step and phase.
func (s step) shown(changes ...string) *engine.Detail {
	view := enginetest.Parse(s, s.link).View
	return enginetest.Detail(s, s.with(1, changes...), engine.Watch{From: max(view.At, 0), Phase: view.Phase})
}

// staged is the view that the link puts on the stage, with what a reader might change.
func (s step) staged(changes ...string) draw.Panel {
	s.Helper()
	id := strings.TrimPrefix(experiment.Lookup(s.link, "stage"), "views:")
	for _, panel := range s.shown(changes...).Panels {
		if panel.ID == id {
			return panel
		}
	}
	s.Fatalf("the step has no view %q", id)
	return draw.Panel{}
}

// named gives the points of the marks that have a name in the key.
func named(d *engine.Detail, name string) (points []r2.Vec) {
	for _, mark := range d.Marks {
		if mark.Name.English == name && mark.Shape != draw.Cells {
			points = append(points, mark.At...)
		}
	}
	return points
}

const seeds = 100

// mean averages a measure of a run over many seeds.
func (s step) mean(n int, measure func(result) float64, changes ...string) float64 {
	sum := 0.0
	for seed := range seeds {
		sum += measure(s.run(n, append(changes, fmt.Sprint("seed=", seed))...))
	}
	return sum / seeds
}

// often is the share of many seeds for which something holds of a run.
func (s step) often(n int, holds func(result) bool, changes ...string) float64 {
	return s.mean(n, func(r result) float64 { return one(holds(r)) }, changes...)
}

// usually checks what the step says of the run on screen, which must not depend on its seed.
func (s step) usually(words string, n int, holds func(result) bool, changes ...string) {
	s.Helper()
	share := s.often(n, holds, changes...)
	s.says(words, holds(s.run(n, changes...)) && share >= 0.8, share)
}

// scan makes the link's map.
func (s step) scan(n int, changes ...string) ([]runmaps.Cell, runmaps.Findings) {
	s.Helper()
	m, err := runmaps.Parse(enginetest.Parse(s, s.with(n, changes...)))
	if err != nil {
		s.Fatal(err)
	}
	var all []runmaps.Cell
	findings, err := m.Scan(s.Context(), nil, func(cells []runmaps.Cell, _ runmaps.Findings) error {
		all = append(all, cells...)
		return nil
	})
	if err != nil {
		s.Fatal(err)
	}
	return all, findings
}

// found is the share of 200 seeds that find the global minimum, as the map of seeds counts it.
func (s step) found(n int, changes ...string) float64 {
	_, findings := s.scan(n, append(changes, "map=seeds,n:200")...)
	share, _, _ := findings.SeedStats.Share()
	return share
}

type result struct{ enginetest.Result }

func (r result) is(status engine.Status) bool { return r.Outcome.Status == status }
func (r result) converged() bool              { return r.is(engine.Converged) }
func (r result) steps() int                   { return r.Outcome.Steps }
func (r result) end() r2.Vec                  { return r.Outcome.Last.W }
func (r result) best() float64                { return r.Outcome.Best.Cost }
func (r result) last(reading string) float64  { return r.Reading(r.steps(), reading) }
func (r result) move(k int) r2.Vec            { return r2.Sub(r.Steps[k].W, r.Steps[k-1].W) }

// away is how far step k is from the surface's first known minimum.
func (r result) away(k int) float64 { return r2.Norm(r2.Sub(r.Steps[k].W, r.Problem.Surface.Known[0])) }

// count is at how many steps, from 1, something holds.
func (r result) count(holds func(k int) bool) (n int) {
	for k := 1; k <= r.steps(); k++ {
		n += int(one(holds(k)))
	}
	return n
}

// first is the first step, from 1, at which something holds, or one past the last.
func (r result) first(holds func(k int) bool) int {
	k := 1
	for k <= r.steps() && !holds(k) {
		k++
	}
	return k
}

func (r result) neverRises() bool {
	return r.count(func(k int) bool { return r.Steps[k].Cost > r.Steps[k-1].Cost+1e-14 }) == 0
}

// settled averages a reading over the later half of the run.
func (r result) settled(reading string) float64 {
	sum := 0.0
	for k := r.steps()/2 + 1; k <= r.steps(); k++ {
		sum += r.Reading(k, reading)
	}
	return sum / float64(r.steps()-r.steps()/2)
}

func one(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

func near(a, b r2.Vec, within float64) bool { return r2.Norm(r2.Sub(a, b)) <= within }

// about allows a share of the wanted value either way.
func about(got, want, share float64) bool { return math.Abs(got-want) <= share*math.Abs(want) }

func degrees(a, b r2.Vec) float64 { return math.Acos(min(1, r2.Cos(a, b))) * 180 / math.Pi }

func samePath(a, b result, within float64) bool {
	return a.steps() == b.steps() && a.count(func(k int) bool { return !near(a.Steps[k].W, b.Steps[k].W, within) }) == 0
}

var origin r2.Vec
