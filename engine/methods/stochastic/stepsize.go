package stochastic

import (
	"math"

	"zigzag/engine"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/samples"
)

var etaParam = &param.Param{
	Key: "eta", Symbol: "η", Label: msg.T("step size"),
	Help:    msg.T("A larger step learns faster, and jitters more about the minimum."),
	Default: 0.05, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 0.001, Max: 3, Log: true}, Main: true,
}

func trace(m surfaces.Sym) float64 { return m.XX + m.YY }

func suggestEta(p *engine.Problem, v param.Values) {
	switch data := p.Surface.Samples; data.Model {
	case samples.LinearModel:
		v.Suggest("eta", 0.06/trace(p.Surface.Hessian(p.Start)))
	case samples.FittedModel:
		v.Suggest("eta", fittedEta(p))
	case samples.NeuronModel: // its flat regions need longer steps
		v.Suggest("eta", 0.2/(1+2*data.Ridge))
	}
}

// fittedEta is safe where the model is most sensitive, at the start or at the minimum. The absolute
// loss has no curvature to go by, so its first step is a small share of the domain.
func fittedEta(p *engine.Problem) float64 {
	fit := p.Surface.Samples.Fit
	best, _ := p.Reference()
	if fit.Loss.Kind == samples.Absolute {
		size := p.Surface.Domain.Size()
		return 0.01 * min(size.X, size.Y) / math.Sqrt(fit.Sensitivity(p.Start))
	}
	eta := 0.06 / max(fit.Sensitivity(p.Start), fit.Sensitivity(best))
	if fit.Loss.Kind == samples.Logistic { // its curvature is at most ¼
		return 4 * eta
	}
	return eta
}

// etaHints marks the limits of η. Those that rest on tr R hold for one sample a step on a linear model.
func etaHints(p *engine.Problem, single bool) []engine.Hint {
	data := p.Surface.Samples
	if data.Model == samples.MedianModel { // its gradient is bounded, so no η diverges
		return nil
	}
	w, _ := p.Reference()
	hessian := p.Surface.Hessian(w)
	limit := 2 / hessian.Eigen().Max
	if !(limit > 0) || !engine.Finite(limit) {
		return nil
	}
	hint := engine.Hint{Key: "eta", Span: param.Span{Min: limit / 2000, Max: 1.5 * limit, Log: true}, Note: p.TheoryNote()}
	if single && data.Model == samples.LinearModel {
		if data.Ridge == 0 {
			hint.Ticks = append(hint.Ticks, engine.Tick{
				Value: 0.1 / trace(hessian), Label: "0.1/tr R", Help: msg.T("The formula η·tr(R)/2 gives a misadjustment of 5% here."),
			})
		} else {
			hint.Note = msg.T("With a ridge, R stands for R + ρI.")
		}
		hint.Ticks = append(hint.Ticks, engine.Tick{
			Value: 2 / (3 * trace(hessian)), Label: "2/(3 tr R)", Help: msg.T("Below this, the jitter stays bounded for Gaussian inputs."),
		})
	}
	hint.Ticks = append(hint.Ticks, engine.Tick{
		Value: limit, Label: "2/λmax", Help: msg.T("Above this, even the true gradient would overshoot more at every step."),
	})
	return []engine.Hint{hint}
}

// smallerEta says what to try once a run on a linear model has diverged.
func smallerEta(p *engine.Problem, _ param.Values, o *engine.Outcome) msg.Text {
	if o.Status != engine.Diverged || p.Surface.Samples.Model != samples.LinearModel {
		return msg.Text{}
	}
	return msg.T("The step size must suit the power of the inputs: try η below {safe}, or NLMS, which adjusts it by itself.",
		"safe", 2/(3*trace(p.Surface.Hessian(p.Start))))
}
