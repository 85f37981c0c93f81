package firstorder

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// Move is one finished step.
type Move struct {
	// From and To hold the surface's own cost and gradient.
	From, To State
	// Eta and Grad are the step size and the gradient that the rule was given.
	Eta  float64
	Grad r2.Vec
	// Rows are the training rows of the step's batch. It is empty if the step used all of them.
	Rows []int

	loop *loop
	// If Grad is Estimated: where it was taken, its value before decay and noise, and the noise's draw.
	at, measured, z r2.Vec
}

var (
	etaReading      = &engine.Reading{Key: "eta", Symbol: "η", Label: msg.T("step size"), Only: isScheduled}
	estimateReading = &engine.Reading{Key: "estimate", Symbol: "‖ĝ‖", Label: msg.T("size of the gradient used"), Only: isNoisy}
	exactReading    = &engine.Reading{Key: "exact", Symbol: "‖g‖", Label: msg.T("size of the true gradient"), Only: isNoisy}

	etaChart      = engine.Chart{ID: "eta", Title: msg.T("Step size η"), Lines: []engine.Line{{Reading: etaReading}}}
	estimateChart = engine.Chart{
		ID: "estimate", Title: msg.T("The gradient used, beside the true one"), Log: true,
		Lines: []engine.Line{{Reading: estimateReading}, {Reading: exactReading}},
	}
)

// Estimated reports whether Grad is not the true gradient g, but ĝ: a batch's, or with noise or decay.
func (m *Move) Estimated() bool { return len(m.Rows) > 0 || m.loop.noise > 0 || m.loop.decay > 0 }

// Eq is draw.Eq for a rule in which # stands for Grad's symbol, g or ĝ.
func (m *Move) Eq(rule, worked string, numbers ...any) draw.Equation {
	symbol := "g"
	if m.Estimated() {
		symbol = `{\hat g}`
	}
	return draw.Eq(strings.ReplaceAll(rule, "#", symbol), worked, numbers...)
}

// Label returns a label on the plot: the prefix, and then Grad's symbol.
func (m *Move) Label(prefix string) msg.Text {
	if m.Estimated() {
		return msg.Raw(prefix + "ĝ")
	}
	return msg.Raw(prefix + "g")
}

// exact is the true gradient at the point where an Estimated one was taken.
func (m *Move) exact(s *engine.Search) r2.Vec {
	switch {
	case len(m.Rows) == 0:
		return m.measured
	case m.at == m.From.W:
		return m.From.Grad
	}
	return s.Peek(m.at).Grad
}

// report records and explains what the loop did before the rule's step.
func (m *Move) report(s *engine.Search) {
	l := m.loop
	if l.scheduled {
		s.Record(etaReading, m.Eta)
	}
	if len(m.Rows) > 0 || l.noise > 0 {
		s.Record(estimateReading, r2.Norm(m.Grad))
		s.Record(exactReading, r2.Norm(m.exact(s)))
	}
	if !s.Watched() {
		return
	}
	if l.scheduled {
		s.Explain(msg.T("The schedule sets η to {eta}.", "eta", m.Eta), l.schedule.equation(s.K-1))
	}
	// A method that always takes one row explains that row itself.
	batched := len(m.Rows) > 0 && s.Find("batch") != nil
	if batched {
		m.explainBatch(s)
	}
	if l.noise > 0 || l.decay > 0 {
		m.explainSum(s, batched)
	}
	if (batched || l.noise > 0 || l.decay > 0) && s.WantsPanels() && !s.OnCurve() {
		s.Panel(m.panel(s))
	}
}

func (m *Move) explainBatch(s *engine.Search) {
	s.Use(m.Rows...)
	what := DescribeBatch(m.Rows)
	rule := `\term{estimate}{\hat g} = \nabla \term{sample}{C_i}`
	if len(m.Rows) > 1 {
		rule = `\term{estimate}{\hat g} = \operatorname{mean}_{i \in B} \nabla \term{sample}{C_i}`
	}
	exact := m.exact(s)
	if r2.Dot(m.measured, exact) < 0 {
		what = msg.Sentences(what, msg.T("This time that points uphill on the whole cost."))
	}
	s.Explain(what, draw.Eq(rule, `\hat g = @,\quad \term{true}{g} = @`, m.measured, exact))
}

// explainSum adds decay and noise to the gradient.
func (m *Move) explainSum(s *engine.Search, batched bool) {
	eq := draw.Eq(`\term{estimate}{\hat g} = \term{true}{g}`, `\begin{aligned}&@`, m.measured)
	if batched {
		eq.Rule = `\term{estimate}{\hat g} \leftarrow \hat g`
	} else if len(m.Rows) > 0 {
		eq.Rule = `\term{estimate}{\hat g} = \nabla \term{sample}{C_i}`
	}
	add := func(sentence msg.Text, term, rule string, factor float64, v r2.Vec) {
		s.Explain(sentence)
		eq.Rule += ` + \term{` + term + `}{` + rule + `}`
		eq.Worked, eq.Numbers = eq.Worked+` + \term{`+term+`}{@ @}\\ &`, append(eq.Numbers, factor, v)
	}
	if decay := m.loop.decay; decay > 0 {
		add(msg.T("Weight decay adds a pull towards the origin."), "decay", `\delta\,w`, decay, m.at)
	}
	if noise := m.loop.noise; noise > 0 {
		add(msg.T("Gaussian noise is added to the gradient."), "noise", `\sigma z`, noise, m.z)
	}
	eq.Worked, eq.Numbers = eq.Worked+`= @\end{aligned}`, append(eq.Numbers, m.Grad)
	s.Explain(msg.Text{}, eq)
}

// DrawParts draws what an Estimated gradient is made of, beside the rule's own arrow from origin
// to origin − scale·Grad. The prefix is that of the arrow's Label.
func (m *Move) DrawParts(s *engine.Search, origin r2.Vec, scale float64, prefix string) {
	if m.Estimated() {
		s.Draw(draw.Moves, m.parts(s, origin, -scale, prefix)...)
	}
}

// parts marks the true gradient and the decay head to tail, times a factor, and around their sum
// the ellipse in which the noise and the batch put the estimate 86 times in 100.
func (m *Move) parts(s *engine.Search, origin r2.Vec, factor float64, prefix string) []draw.Mark {
	tip := plane.Along(origin, factor, m.exact(s))
	marks := []draw.Mark{
		draw.New(draw.Arrows, draw.Theory, origin, tip).Labelled(msg.Raw(prefix + "g")).Named(msg.T("the true gradient")).For("true"),
	}
	if decay := m.loop.decay; decay > 0 {
		end := plane.Along(tip, factor*decay, m.at)
		marks, tip = append(marks, draw.New(draw.Arrows, draw.Model, tip, end).Named(msg.T("weight decay")).For("decay")), end
	}
	if e := m.covariance(s).Eigen(); e.Max > 0 && engine.Finite(e.Max) {
		long, short := 2*factor*math.Sqrt(e.Max), 2*factor*math.Sqrt(max(e.Min, 0))
		marks = append(marks, draw.New(draw.Ellipses, draw.Guide, tip, r2.Scale(long, e.MaxAxis), r2.Scale(short, e.MinAxis)).
			Named(msg.T("spread of the noise (2σ)")).For("noise"))
	}
	return marks
}

// covariance is that of the estimate. Rows that come in turn or shuffled count as drawn without
// replacement, so a batch of all the rows has none.
func (m *Move) covariance(s *engine.Search) plane.Sym {
	sum := plane.Identity.Scale(m.loop.noise * m.loop.noise)
	if len(m.Rows) == 0 {
		return sum
	}
	data, mean := s.Now.Samples, m.exact(s)
	n, batch := float64(len(data.Train)), float64(len(m.Rows))
	weight := 1 / (n * batch)
	if s.Choice(Order.Key) != "draw" {
		rest := math.Mod(batch, n) // whole passes add nothing
		weight *= rest / batch * (n - rest) / max(n-1, 1)
	}
	for row := range data.Train {
		_, grad := data.One(row, m.at)
		sum = sum.Add(plane.Outer(r2.Sub(grad, mean)).Scale(weight))
	}
	return sum
}

// panel shows the gradient and its parts, at a scale that the plot cannot give them.
func (m *Move) panel(s *engine.Search) draw.Panel {
	x, y := s.Surface.Axes()
	panel := draw.Panel{ID: "gradients", Title: estimateChart.Title, X: msg.Raw("∂C/∂" + x), Y: msg.Raw("∂C/∂" + y), Square: true}
	exact := m.exact(s)
	sum := plane.Along(exact, m.loop.decay, m.at)
	extent := []r2.Vec{m.Grad, exact, {X: r2.Norm(sum) + 2*m.loop.noise}}
	if len(m.Rows) > 0 {
		tips := draw.New(draw.Points, draw.Train).Named(msg.T("each sample’s gradient"))
		for row := range draw.Shown(s.Now.Samples.Train) {
			_, grad := s.Now.Samples.One(row, m.at)
			tips.At = append(tips.At, grad)
		}
		tips.Opacity = slices.Repeat([]float64{0.35}, len(tips.At))
		// The largest tenth are left outside the picture, or they would make the arrows too small to see.
		bySize := slices.SortedFunc(slices.Values(tips.At), func(a, b r2.Vec) int { return cmp.Compare(r2.Norm2(a), r2.Norm2(b)) })
		panel.Marks, extent = append(panel.Marks, tips), append(extent, bySize[len(bySize)*9/10])
		panel.Note = msg.T("The true gradient g is the mean of the samples’ gradients. At the minimum it vanishes, but they need not.")
	}
	if m.loop.decay > 0 {
		panel.Note = msg.Sentences(panel.Note, msg.T("The run can rest where the decay cancels g, which is not where g vanishes."))
	}
	panel.Marks = append(append(panel.Marks, m.parts(s, r2.Vec{}, 1, "")...),
		draw.New(draw.Arrows, draw.Step, r2.Vec{}, m.Grad).Labelled(msg.Raw("ĝ")).For("estimate"))
	panel.Box = SquareAround(extent)
	return panel
}

// SquareAround is a box centred on the origin that holds the points.
func SquareAround(points []r2.Vec) r2.Box {
	half := 1e-300
	for _, point := range points {
		if size := 1.1 * r2.Norm(point); size > half && size < 1e300 {
			half = size
		}
	}
	return plane.Square(r2.Vec{}, half)
}
