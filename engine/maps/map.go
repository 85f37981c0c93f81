// Package maps runs one method many times: from every start, over one or two settings, or with
// many seeds. Every cell of a map is a real run, the same as its own link would give.
package maps

import (
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Kind says what a map varies.
type Kind string

// The kinds.
const (
	Basins Kind = "basins"
	Sweep  Kind = "sweep"
	Seeds  Kind = "seeds"
)

// Map is a grid of runs, ready to be made. Its cells are numbered row by row from the least y.
type Map struct {
	Kind    Kind
	Problem *engine.Problem
	Setup   *engine.Setup
	// X and Y are what varies. A Y without a Key has one value, and changes nothing.
	X, Y Axis
	// Show is what a sweep's picture is coloured by.
	Show Measure

	experiment *experiment.Experiment
	n          int
	// defaultSteps says that each cell of a sweep takes the default steps of its own settings.
	defaultSteps bool
	// nGiven says that the link sets n; otherwise it is at most maxN. Fitted says that Fit has passed the map.
	nGiven, fitted bool
	maxN           int
}

// The limits of a map.
const (
	MaxSide  = 1024
	MaxSeeds = 10_000
)

// Parse reads the key "map" of an experiment, for the run in focus. Without one it gives the
// basins. Its error is an *experiment.InputError.
func Parse(e *experiment.Experiment) (*Map, error) {
	m := mapOfRun(e, e.View.Focus)
	if err := m.read(MaxSeeds); err != nil {
		return nil, err
	}
	return m, nil
}

// mapOfRun returns a map that varies nothing yet.
func mapOfRun(e *experiment.Experiment, run int) *Map {
	// The run's own start moves into the problem, where a map of basins can vary it.
	setup := e.Runs[run].Setup
	problem := setup.ProblemOf(&e.Problem)
	setup.OwnStart = engine.OwnStart{}
	return &Map{Problem: problem, Setup: &setup, experiment: e, Y: Axis{Values: []float64{0}}}
}

// read sets the map up from its link. An n that the link leaves out is at most maxN.
func (m *Map) read(maxN int) error {
	m.maxN = maxN
	id, settings, err := experiment.SplitSpec(m.experiment.View.Map)
	if err != nil {
		return experiment.Refuse("map", err)
	}
	switch m.Kind = Kind(id); m.Kind {
	case Basins, "":
		m.Kind, err = Basins, m.readBasins(settings)
	case Sweep:
		// Steps that a setting can turn off depend on the surface alone, and are costly to find.
		m.defaultSteps = m.Setup.Method.StepsUnlessGiven == "" && m.Setup.HasDefaultSteps(m.Problem)
		err = m.readSweep(settings)
	case Seeds:
		err = m.readSeeds(settings)
	default:
		err = msg.Sentences(msg.T("There is no map “{id}”.", "id", msg.Quote(id)),
			msg.Suggest(id, []string{string(Basins), string(Sweep), string(Seeds)}))
	}
	if err != nil {
		return experiment.Refuse("map", err)
	}
	return nil
}

// Suits says why a kind of map cannot be made of a run, or returns nil.
func (k Kind) Suits(u *engine.Setup) error {
	switch method := u.Method; {
	case k == Basins && method.Kind == engine.Global:
		return msg.T("Basins belong to local methods, and {method} searches the whole domain. Try a sweep or many seeds.", "method", method.Name)
	case k == Basins && method.IgnoresStart:
		return msg.T("{method} makes no use of the start, so it has no basins.", "method", method.Name)
	case k == Seeds && u.Kind() == engine.Sampled && u.Values.Find("order") != nil && u.Values.Or("batch", 1) > 0 && !method.Random(u.Values):
		return msg.T("{method} takes its samples in turn, so every seed gives the same run. Set the order of samples to shuffled or at random.", "method", method.Name)
	case k == Seeds && (method.Random == nil || !method.Random(u.Values)):
		return msg.T("With these settings {method} draws no random numbers, so every seed gives the same run. Try a sweep.", "method", method.Name)
	}
	return nil
}

func countParam(usual, most float64) *param.Param {
	return &param.Param{Key: "n", Default: usual, Allowed: param.Between(1, most), Integer: true}
}

func readSettings(params []*param.Param, settings []experiment.Setting) (param.Values, error) {
	values := param.Defaults(params)
	return values, experiment.SetAll(values, "map", settings)
}

// count returns the setting n. One that was left out is halved until n^power runs are within the
// cap on work.
func (m *Map) count(values param.Values, power int) int {
	n := values.Int("n")
	runs := func() float64 { return float64([]int{1, n, n * n}[power]) }
	m.nGiven = values.Given("n")
	for !m.nGiven && n > 1 && (n > m.maxN || runs()*m.Setup.Work(m.Problem) > experiment.MaxWork) {
		n /= 2
	}
	return n
}

func (m *Map) readBasins(settings []experiment.Setting) error {
	values, err := readSettings([]*param.Param{countParam(256, MaxSide)}, settings)
	if err != nil {
		return err
	}
	m.n = m.count(values, m.Problem.Variables())
	m.Cover(m.experiment.View.Box, m.n, m.n)
	return Basins.Suits(m.Setup)
}

// Cover lays the starts of a map of basins over another box.
func (m *Map) Cover(box r2.Box, columns, rows int) {
	m.X = Axis{Key: "start.x", Min: box.Min.X, Max: box.Max.X, set: func(t *trial, _ int, x float64) { t.problem.Start.X = x }}
	m.Y = Axis{Key: "start.y", Min: box.Min.Y, Max: box.Max.Y, set: func(t *trial, _ int, y float64) { t.problem.Start.Y = y }}
	m.X.divide(columns)
	if m.Y.divide(rows); m.Problem.OnCurve() { // one row of starts fills the picture's height
		m.Y.Values = []float64{0}
	}
}

func (m *Map) readSeeds(settings []experiment.Setting) error {
	values, err := readSettings([]*param.Param{countParam(200, MaxSeeds)}, settings)
	if err != nil {
		return err
	}
	m.overSeeds(m.count(values, 1))
	return Seeds.Suits(m.Setup)
}

// overSeeds makes a map of the seeds 1 to n. They do not start from the link's, so that opening
// one of them leaves the map as it is.
func (m *Map) overSeeds(n int) {
	m.Kind, m.n = Seeds, n
	m.X = Axis{Key: "seed", Min: 0.5, Max: float64(m.n) + 0.5, set: func(t *trial, _ int, seed float64) { t.problem.Seed = uint64(seed) }}
	m.X.divide(m.n)
}

// Size is the number of runs.
func (m *Map) Size() int { return len(m.X.Values) * len(m.Y.Values) }

// Axes lists what varies: X, and Y if there is one.
func (m *Map) Axes() []*Axis {
	if m.Y.Key == "" {
		return []*Axis{&m.X}
	}
	return []*Axis{&m.X, &m.Y}
}

// Keys returns the part of a link that describes the map, with every setting spelled out.
func (m *Map) Keys() string {
	keys := "&map=" + string(m.Kind)
	switch m.Kind {
	case Sweep:
		keys += m.X.formatKeys("x") + m.Y.formatKeys("y") + ",show:" + string(m.Show)
	case Basins:
		keys = "&view=" + m.X.Format(m.X.Min) + "," + m.X.Format(m.X.Max) + "," + m.Y.Format(m.Y.Min) + "," + m.Y.Format(m.Y.Max) + keys
	}
	return keys + ",n:" + strconv.Itoa(m.n)
}

// End returns the point that stands for a run's result: a global method's best, or else the last.
func (m *Map) End(cell *Cell) engine.Point {
	if m.Setup.Method.Kind == engine.Global || cell.Status == engine.Stopped {
		return cell.Best
	}
	return cell.Last.Point
}
