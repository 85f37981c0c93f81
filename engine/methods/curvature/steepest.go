package curvature

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Steepest is steepest descent with a line search (Cauchy, 1847).
var Steepest = &engine.Method{
	ID: "steepest", Name: msg.T("Steepest descent"),
	About:   msg.T("Goes straight downhill as far as the cost falls. Each move ends where its line touches a contour, so the next sets off at a right angle."),
	Rule:    `d = -g,\quad w \leftarrow w + \alpha d`,
	Symbols: []engine.Symbol{symbol.W, symbol.G, symbol.Direction, symbol.Alpha},
	Origin:  "A. Cauchy (1847), Méthode générale pour la résolution des systèmes d’équations simultanées",
	Kind:    engine.Local, Gradient: true,
	Search:   func(s *engine.Search) { runWithLineSearch(s, &steepest{s: s}) },
	Params:   searchParams(0.1),
	Check:    checkSearch,
	Work:     searchWork,
	Readings: []*engine.Reading{alphaReading, turnReading},
	Layers:   []*draw.Layer{draw.Moves, draw.Probes, tangents},
	Advice: func(_ *engine.Problem, _ param.Values, o *engine.Outcome) msg.Text {
		if o.Symptom != verdict.Slow {
			return msg.Text{}
		}
		return msg.T("Steepest descent zig-zags in a narrow valley: try more steps, or conjugate gradient.")
	},
}

var (
	turnReading = &engine.Reading{Key: "turn", Label: msg.T("turn in degrees"), On: engine.InPlane}
	tangents    = &draw.Layer{ID: "tangents", Label: msg.T("Tangents and right angles"), NeedsPlane: true}
)

const shownCorners = 60

type steepest struct {
	s       *engine.Search
	before  r2.Vec   // where the previous move began
	corners []r2.Vec // the latest right angles of the path, as triples
}

func (*steepest) direction(p *engine.Point) r2.Vec { return downhill(p) }

func (*steepest) scaled() bool { return false }

func (*steepest) reset() bool { return false }

func (c *steepest) update(move *linesearch.Ray) {
	if c.s.K > 1 && c.s.Recording() {
		previous := r2.Sub(move.From.W, c.before)
		c.s.Record(turnReading, degreesBetween(previous, move.D))
		if c.s.Observed() && perpendicular(previous, move.D) {
			c.corners = append(c.corners[max(0, len(c.corners)-3*shownCorners):], c.before, move.From.W, move.To.W)
		}
	}
	c.before = move.From.W
}

func (c *steepest) showDirection(move *linesearch.Ray) {
	c.s.Explain(msg.T("The direction is straight downhill."), draw.Eq(`d = -g`, `d = @`, move.D))
}

func (c *steepest) showResult(move *linesearch.Ray) {
	if len(c.corners) > 0 {
		c.s.Draw(tangents, draw.New(draw.Corners, draw.Guide, c.corners...))
	}
	showTangent(c.s, move)
}

// showTangent draws the line of a move that ended at a smooth minimum along it, and the contour
// that it touches there.
func showTangent(s *engine.Search, move *linesearch.Ray) {
	if !s.Shows(tangents) || !perpendicular(move.D, move.To.Grad) {
		return
	}
	s.Draw(tangents, draw.New(draw.Lines, draw.Guide, move.From.W, move.To.W).Named(msg.T("search line")))
	if contour := contourThrough(s.Now, move.To.W, r2.Norm(r2.Sub(move.To.W, move.From.W))); len(contour) > 2 {
		s.Draw(tangents, draw.New(draw.Path, draw.Theory, contour...).Named(msg.T("the contour that it touches")))
	}
}

func degreesBetween(u, v r2.Vec) float64 {
	u, v = r2.Unit(u), r2.Unit(v)
	return math.Atan2(math.Abs(r2.Cross(u, v)), r2.Dot(u, v)) * 180 / math.Pi
}

func perpendicular(u, v r2.Vec) bool { return math.Abs(degreesBetween(u, v)-90) < 0.05 }
