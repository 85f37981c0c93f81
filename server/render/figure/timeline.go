package figure

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
)

// track is one run, whole.
type track struct {
	*experiment.Run
	problem *engine.Problem
	// index is the run's place in its link, which chooses its colour, glyph and dash.
	index   int
	steps   []step
	outcome engine.Outcome
	// details holds those of the steps that some frame shows.
	details map[int]*engine.Detail
}

type step struct {
	w     r2.Vec
	cost  float64
	evals int
}

// recordAll makes every run of an experiment, and reports progress up to a share.
func (f *figure) recordAll(e *experiment.Experiment, share float64) (tracks []*track, err error) {
	for i, run := range e.Runs {
		t := &track{Run: run, problem: run.ProblemOf(&e.Problem), index: i, steps: make([]step, 0, run.Steps+1)}
		keep := func(b *engine.Batch) error {
			for _, s := range b.Steps {
				t.steps = append(t.steps, step{s.W, s.Cost, s.Evals})
			}
			f.report(share * (float64(i) + float64(len(t.steps))/float64(run.Steps+1)) / float64(len(e.Runs)))
			return nil
		}
		if t.outcome, err = engine.Run(f.ctx, t.problem, &run.Setup, engine.Observer{Steps: t.problem.ForPicture(keep), Yield: f.yield, Terse: true}); err != nil {
			return nil, err
		}
		tracks = append(tracks, t)
	}
	return tracks, nil
}

// frameTimes chooses the playhead of each of up to so many frames, in steps or in evaluations. The
// last is the link's, unless every run has ended by then. An animation that would end at its first
// step plays to the end instead.
func (f *figure) frameTimes(tracks []*track, frames int) []int {
	end, moved := 0, false
	for _, t := range tracks {
		last := len(t.steps) - 1
		if f.View.ByEvals {
			last = t.steps[last].evals
		}
		end, moved = max(end, last), moved || f.View.At > 0 && f.stepAt(t, f.View.At) > 0
	}
	if f.View.At >= 0 && (frames == 1 || moved) {
		end = min(f.View.At, end)
	}
	// The first steps say the most, so an animation starts slowly.
	last := min(frames-1, end)
	times := make([]int, last+1)
	for i := range last {
		times[i] = i + int(float64(end-last)*math.Pow(float64(i)/float64(last), 3))
	}
	times[last] = end
	return times
}

// stepAt returns the step of a run that is on show at a time.
func (f *figure) stepAt(t *track, time int) int {
	if f.View.ByEvals {
		return max(sort.Search(len(t.steps), func(k int) bool { return t.steps[k].evals > time })-1, 0)
	}
	return min(time, len(t.steps)-1)
}

// watch makes a run again, to keep the details of the steps that are on show at some times.
func (f *figure) watch(t *track, times []int, panels bool) error {
	var wanted []int
	for _, time := range times {
		wanted = append(wanted, f.stepAt(t, time))
	}
	wanted = slices.Compact(wanted)
	t.details = map[int]*engine.Detail{}
	w := &engine.Watch{From: wanted[0], Shows: f.View.Shows, Panels: panels}
	if t.index == f.View.Focus {
		w.Phase = f.View.Phase
	}
	// The runner has read the stride to the next step by the time that it hands over a detail.
	planStride := func() {
		if len(wanted) > 1 {
			w.Stride = wanted[1] - wanted[0]
		}
	}
	planStride()
	w.Detail = func(d *engine.Detail) bool {
		t.details[d.K], wanted = d, wanted[1:]
		planStride()
		return len(wanted) > 0
	}
	_, err := engine.Run(f.ctx, t.problem, &t.Setup, engine.Observer{Yield: f.yield, Terse: true, Watch: w})
	return err
}

// focusedDetail returns the detail of the step that the run in focus has on show.
func (f *figure) focusedDetail(panels bool) (*engine.Detail, error) {
	tracks, err := f.recordAll(f.Experiment, 0.5)
	if err != nil {
		return nil, err
	}
	t, times := tracks[f.View.Focus], f.frameTimes(tracks, 1)
	k := f.stepAt(t, times[0])
	if err := f.watch(t, times, panels); err != nil || t.details[k] == nil {
		return &engine.Detail{K: k}, err
	}
	return t.details[k], nil
}
