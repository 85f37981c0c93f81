package figure

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/experiment"
)

// story is what the runs did.
type story struct {
	tracks, ghosts []*track
	// times holds each frame's playhead, in steps or in evaluations.
	times []int
	// running is the share of the progress that the runs take.
	running float64
}

// track is one run, whole.
type track struct {
	*experiment.Run
	// place is the run's place in the style's colours, glyphs and dashes.
	place   int
	steps   []step
	outcome engine.Outcome
	// marks holds those of the steps that some frame shows.
	marks map[int][]draw.Mark
	trail trail
}

type step struct {
	w     r2.Vec
	cost  float64
	evals int
}

// play makes the runs, chooses up to so many frames, and runs again for those frames' marks.
func (f *figure) play(frames int) error {
	work := f.Work()
	f.running = work / (work + 5e7*math.Sqrt(float64(frames)))
	for i := range f.Runs {
		t, err := f.record(f.Experiment, i)
		if err != nil {
			return err
		}
		f.tracks = append(f.tracks, t)
	}
	if pin := f.View.Pin; pin != nil {
		for i := range pin.Runs {
			t, err := f.record(pin, i)
			if err != nil {
				return err
			}
			f.ghosts = append(f.ghosts, t)
		}
	}
	f.times = schedule(f.playhead(), frames)
	for i, t := range f.tracks {
		if err := f.watch(t); err != nil {
			return err
		}
		f.report(f.running * (1 + float64(i+1)/float64(len(f.tracks))) / 2)
	}
	return nil
}

func (f *figure) record(e *experiment.Experiment, i int) (_ *track, err error) {
	t := &track{Run: e.Runs[i], place: i, steps: make([]step, 0, e.Runs[i].Steps+1)}
	t.outcome, err = engine.Run(f.ctx, &e.Problem, &t.Setup, engine.Observer{
		Yield: f.pace, Terse: true,
		Steps: func(b *engine.Batch) error {
			for _, s := range b.Steps {
				t.steps = append(t.steps, step{s.W, s.Cost, s.Evals})
			}
			if e == f.Experiment {
				f.report(f.running / 2 * (float64(i) + float64(len(t.steps))/float64(t.Steps+1)) / float64(len(e.Runs)))
			}
			return nil
		},
	})
	return t, err
}

// playhead is the time of the last frame: the link's, unless every run has ended by then.
func (f *figure) playhead() int {
	end := 0
	for _, t := range f.tracks {
		last := len(t.steps) - 1
		if f.View.ByEvals {
			last = t.steps[last].evals
		}
		end = max(end, last)
	}
	if f.View.At < 0 {
		return end
	}
	return min(f.View.At, end)
}

// schedule spreads frames from 0 to the end. The first steps say the most, so it starts slowly.
func schedule(end, frames int) []int {
	last := min(frames-1, end)
	times := make([]int, last+1)
	for i := range last {
		times[i] = i + int(float64(end-last)*math.Pow(float64(i)/float64(last), 3))
	}
	times[last] = end
	return times
}

// stepAt gives the step of a run that is on show at a time.
func (f *figure) stepAt(t *track, time int) int {
	if f.View.ByEvals {
		return max(sort.Search(len(t.steps), func(k int) bool { return t.steps[k].evals > time })-1, 0)
	}
	return min(time, len(t.steps)-1)
}

func (f *figure) watch(t *track) error {
	var wanted []int
	for _, time := range f.times {
		wanted = append(wanted, f.stepAt(t, time))
	}
	wanted = slices.Compact(wanted)
	t.marks = map[int][]draw.Mark{}
	w := &engine.Watch{From: wanted[0], Shows: f.View.Shows}
	if t.place == f.View.Focus {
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
		t.marks[d.K], wanted = d.Marks, wanted[1:]
		planStride()
		return len(wanted) > 0
	}
	_, err := engine.Run(f.ctx, &f.Problem, &t.Setup, engine.Observer{Yield: f.pace, Terse: true, Watch: w})
	return err
}
