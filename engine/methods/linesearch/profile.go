package linesearch

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

const (
	curvePoints = 160
	shownProbes = 120
)

// Profile is the cost along a line, with the points at which it was tried. Each point is a pair:
// the position along the line, and the cost there.
type Profile struct {
	Title, Axis msg.Text
	// At gives the point of the plane at a position.
	At func(position float64) r2.Vec
	// Lo and Hi are the ends of the stretch to show, and MaxCost the highest cost worth showing.
	Lo, Hi, MaxCost float64
	From, To        r2.Vec
	Tried           []r2.Vec
	// TriedRole is how the points that were tried look.
	TriedRole draw.Role
	// Accepts, unless nil, says which positions a search may end at. They are shaded.
	Accepts func(position float64) bool
	// Note follows the count of the points tried.
	Note msg.Text
}

// Show draws the tried points on the plot, and adds the profile as a panel with any further marks.
func (p *Profile) Show(s *engine.Search, more ...draw.Mark) {
	var onPlot, onCurve []r2.Vec
	for _, probe := range p.Tried[max(0, len(p.Tried)-shownProbes):] {
		if w := p.At(probe.X); probe != p.To && engine.Finite(w.X+w.Y) {
			onPlot, onCurve = append(onPlot, w), append(onCurve, probe)
		}
	}
	if len(onPlot) > 0 {
		s.Draw(draw.Probes, draw.New(draw.Points, p.TriedRole, onPlot...).Named(msg.T("points tried")))
	}
	if !s.WantsPanels() {
		return
	}
	curve, box := p.sample(s)
	if size := box.Size(); !(size.X > 0 && engine.Finite(size.X+size.Y)) {
		return
	}
	inside := onCurve[:0]
	for _, probe := range onCurve {
		if box.Contains(probe) {
			inside = append(inside, probe)
		}
	}
	var note msg.Text
	if len(p.Tried) > 0 {
		note = msg.Count(len(p.Tried), "{n} point was tried.", "{n} points were tried.")
	}
	if outside := len(onCurve) - len(inside); outside > 0 {
		note = msg.Sentences(note, msg.Count(outside, "{n} is outside this picture or has no value.", "{n} are outside this picture or have no value."))
	}
	marks := append(append(p.acceptable(box), draw.New(draw.Path, draw.Curve, curve...)), more...)
	if len(inside) > 0 {
		marks = append(marks, draw.New(draw.Points, p.TriedRole, inside...))
	}
	marks = append(marks, draw.New(draw.Points, draw.Member, p.From).Named(msg.T("before the step")),
		draw.New(draw.Points, draw.Active, p.To).Named(msg.T("after the step")))
	s.Panel(draw.Panel{ID: "profile", Title: p.Title, X: p.Axis, Y: msg.T("cost"), Box: box, Marks: marks, Note: msg.Sentences(note, p.Note)})
}

func (p *Profile) sample(s *engine.Search) ([]r2.Vec, r2.Box) {
	curve := make([]r2.Vec, curvePoints+1)
	low, high := min(p.From.Y, p.To.Y), max(p.From.Y, p.To.Y)
	for i := range curve {
		x := p.Lo + (p.Hi-p.Lo)*float64(i)/curvePoints
		cost := s.Now.Value(p.At(x))
		if !engine.Finite(cost) {
			curve[i] = draw.PenUp
			continue
		}
		curve[i] = r2.Vec{X: x, Y: cost}
		low, high = min(low, cost), max(high, min(cost, p.MaxCost))
	}
	pad := max(0.08*(high-low), costRounding*math.Abs(high), math.SmallestNonzeroFloat64)
	for i := range curve {
		curve[i].Y = min(curve[i].Y, high+1e3*pad) // far enough out of the box to leave it at the true angle
	}
	return curve, r2.Box{Min: r2.Vec{X: p.Lo, Y: low - pad}, Max: r2.Vec{X: p.Hi, Y: high + pad}}
}

// Show draws the search just made. Symbol names the step length, role is that of the probes, and
// conditions are those that the search went by.
func (r *Ray) Show(symbol string, role draw.Role, conditions Conditions) {
	from, to := r2.Vec{Y: r.From.Cost}, r2.Vec{X: r.Alpha(&r.To), Y: r.To.Cost}
	profile := Profile{
		Title: msg.T("Cost along the line"), Axis: msg.Raw(symbol),
		At: func(alpha float64) r2.Vec { return r.at(alpha * r.unit) },
		Hi: 1.8 * to.X, From: from, To: to, TriedRole: role,
	}
	fall := math.Abs(from.Y - to.Y)
	profile.MaxCost = max(from.Y, to.Y) + fall
	for i := range r.tried {
		probe := r2.Vec{X: r.Alpha(&r.tried[i]), Y: r.tried[i].Cost}
		profile.Tried = append(profile.Tried, probe)
		if probe.X < 8*to.X && probe.Y < from.Y+12*fall { // farther probes would make the step too small to see
			profile.Hi, profile.MaxCost = max(profile.Hi, 1.08*probe.X), max(profile.MaxCost, probe.Y)
		}
	}
	for conditions != NoConditions && profile.Hi < 8*to.X && r.accepts(conditions, profile.Hi/1.1) {
		profile.Hi *= 1.2 // to show where the acceptable steps end
	}
	profile.Lo = -0.04 * profile.Hi
	if conditions == NoConditions {
		profile.Show(r.s, draw.New(draw.Segments, draw.Guide, from, r2.Vec{X: profile.Hi, Y: from.Y}))
		return
	}
	profile.Accepts, profile.Note = func(alpha float64) bool { return r.accepts(conditions, alpha) }, conditions.note()
	profile.Show(r.s, r.conditionMarks(conditions, profile.Hi)...)
}
