package maps

import (
	"context"
	"math"

	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// The sample of cells that prices a map's verdicts. It ends early once it has taken sampleWork.
const (
	sampleSize  = 256
	sampleBatch = 8
	sampleWork  = 2e8
)

// Fit holds a map to the cap on work. It refuses one whose steps alone could pass the cap. What
// verdicts take depends on where the runs end, so it then makes a sample of the cells. If the whole
// would pass the cap, it refuses an n that was given, and halves one that was left out.
func (m *Map) Fit(ctx context.Context, turns Turns) error {
	if m.fitted {
		return nil
	}
	steps := m.stepsWork()
	if steps > experiment.MaxWork {
		return m.tooMuchWork(steps)
	}
	if steps+float64(m.Size())*m.Setup.VerdictWork(m.Problem) > experiment.MaxWork {
		price, err := m.samplePrice(ctx, turns)
		if err != nil {
			return err
		}
		for work := price * float64(m.Size()); work > experiment.MaxWork; work = price * float64(m.Size()) {
			if m.nGiven || m.n == 1 {
				return m.tooMuchWork(work)
			}
			if err := m.read(m.n / 2); err != nil {
				return err
			}
		}
	}
	m.fitted = true
	return nil
}

// stepsWork is the work of the map's steps, if every run took all of them.
func (m *Map) stepsWork() (work float64) {
	if m.Kind != Sweep { // its runs all have one price
		return float64(m.Size()) * m.Setup.Work(m.Problem)
	}
	t := m.newTrial()
	for cell := range m.Size() {
		if t.prepare(cell) == nil {
			work += t.setup.Work(&t.problem)
		}
	}
	return work
}

// samplePrice is the mean real work of cells spread evenly over the map. They are the same each time.
func (m *Map) samplePrice(ctx context.Context, turns Turns) (float64, error) {
	pool, columns, rows := m.newWorkerPool(ctx, turns), len(m.X.Values), len(m.Y.Values)
	for pool.made < min(sampleSize, m.Size()/16+1) && pool.spent < sampleWork {
		batch := make([]int, min(sampleBatch, m.Size()/16+1))
		for i := range batch {
			// Multiples of two unrelated irrational numbers cover a square evenly, however few are taken.
			k := float64(pool.made + i + 1)
			_, u := math.Modf(k * math.Phi)
			_, v := math.Modf(k * math.Sqrt2)
			batch[i] = int(v*float64(rows))*columns + int(u*float64(columns))
		}
		if _, err := pool.run(batch); err != nil {
			return 0, err
		}
	}
	return pool.price(), nil
}

func (m *Map) tooMuchWork(work float64) error {
	return experiment.Refuse("map", msg.T("A map of {n} such runs is {work} operations, and the limit on one request’s work is {limit}. Use a smaller n or fewer steps.",
		"n", m.Size(), "work", param.Round(work, 3), "limit", float64(experiment.MaxWork)))
}
