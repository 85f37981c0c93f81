package descent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// spectrum returns the Hessian's eigenvalues at the problem's reference point, and whether there
// is any upward curvature for the theory to speak of.
func spectrum(p *engine.Problem) (e surfaces.Eigen, ok bool) {
	w, _ := p.Reference()
	e = p.Surface.Hessian(w).Eigen()
	return e, e.Max > 0 && engine.Finite(e.Max) && engine.Finite(1/e.Max)
}

// isBowl reports whether the cost curves upwards in every direction.
func isBowl(e surfaces.Eigen) bool { return e.Min > 1e-12*e.Max }

// stability gives, for a momentum β, the greatest ηλ at which a mode does not grow.
type stability func(beta float64) float64

// border traces η = limit(β)/λmax in the plane of η and any other setting.
func (limit stability) border(p *engine.Problem, v param.Values, xKey, yKey string, within r2.Box) []r2.Vec {
	const pieces = 48
	e, ok := spectrum(p)
	if !ok || xKey != "eta" && yKey != "eta" {
		return nil
	}
	key, lo, hi := yKey, within.Min.Y, within.Max.Y
	if yKey == "eta" {
		key, lo, hi = xKey, within.Min.X, within.Max.X
	}
	curve := make([]r2.Vec, pieces+1)
	for i := range curve {
		other, beta := lo+(hi-lo)*float64(i)/pieces, momentumOf(v)
		if key == "beta" {
			beta = other
		}
		if curve[i] = (r2.Vec{X: limit(beta) / e.Max, Y: other}); yKey == "eta" {
			curve[i].X, curve[i].Y = curve[i].Y, curve[i].X
		}
	}
	return curve
}

func momentumOf(v param.Values) float64 {
	if v.Find("beta") == nil {
		return 0
	}
	return v.Float("beta")
}

// advice explains a run that did not settle by where its η stands to the limit, whose formula is given.
func (limit stability) advice(formula string) func(*engine.Problem, param.Values, *engine.Outcome) msg.Text {
	return func(p *engine.Problem, v param.Values, o *engine.Outcome) msg.Text {
		if o.Symptom == verdict.WrongTarget || o.Steps == 0 {
			return msg.Text{}
		}
		e, curved := spectrum(p)
		eta, bound := v.Float("eta"), limit(momentumOf(v))/e.Max
		atStart := limit(momentumOf(v)) / p.Surface.Hessian(p.Start).Eigen().Max
		escaped := o.Symptom == verdict.Unstable || o.Symptom == verdict.IntoHole
		atLimit := math.Abs(eta-bound) <= 1e-9*bound
		switch {
		case momentumOf(v) > 1 || momentumOf(v) == 1 && !escaped:
			return msg.T("With β = {beta} nothing damps the motion: try a β below 1.", "beta", momentumOf(v))
		case curved && atLimit && !escaped:
			return msg.Sentences(msg.T("η = {eta} is exactly {formula}, where the steepest mode neither shrinks nor grows: try a smaller η.",
				"eta", eta, "formula", formula), p.TheoryNote())
		case curved && eta > bound && !atLimit:
			return msg.Sentences(msg.T("η = {eta} is past {formula} = {bound}: try a smaller η.",
				"eta", eta, "formula", formula, "bound", bound), p.TheoryNote())
		case escaped && atStart > 0 && eta > atStart:
			return msg.T("With the Hessian at the start, η = {eta} is past {formula} = {bound}: try a smaller η.",
				"eta", eta, "formula", formula, "bound", atStart)
		case escaped:
			return msg.T("Try a smaller η.")
		case o.Symptom == verdict.Slow && curved && eta < bound/20:
			return msg.T("η is far below {formula} = {bound}: try a larger η, or more steps.", "formula", formula, "bound", bound)
		}
		return overshooting(p, v, o)
	}
}

// overshooting is the advice of any method with a step size η, when the steps run out.
func overshooting(_ *engine.Problem, _ param.Values, o *engine.Outcome) msg.Text {
	if o.Symptom != verdict.Overshoots {
		return msg.Text{}
	}
	return msg.T("It is still overshooting: try more steps, or a smaller η.")
}

// etaHint fits the slider of η to the problem: from far too small to a little past stability.
func etaHint(p *engine.Problem, bound float64, ticks ...engine.Tick) engine.Hint {
	usual := StepSize(p)
	if !(usual > 0 && engine.Finite(usual)) {
		return engine.Hint{Key: "eta"}
	}
	// At the tip of a cone the Hessian is huge, and says nothing of the steps that lead there.
	if len(ticks) == 0 || bound < usual/20 {
		return engine.Hint{Key: "eta", Span: logSpan(usual/100, usual*20)}
	}
	// A tick far past the limit would squeeze the others together.
	ticks = slices.DeleteFunc(ticks, func(tick engine.Tick) bool { return tick.Value > 10*bound })
	top := 1.5 * bound
	for _, tick := range ticks {
		top = max(top, 1.2*tick.Value)
	}
	return engine.Hint{Key: "eta", Span: logSpan(min(usual, bound)/10, max(top, 2*usual)), Ticks: ticks, Note: p.TheoryNote()}
}

func logSpan(lo, hi float64) param.Span {
	return param.Span{Min: param.Round(lo, 1), Max: param.Round(hi, 2), Log: true}
}
