package maps

import (
	"math"
	"net/url"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Axis is one thing that a map varies, cut into cells of equal width.
type Axis struct {
	// Key names it as a link does.
	Key string
	// Param is nil for a coordinate of the start and for the seed.
	Param    *param.Param
	Min, Max float64
	Log      bool
	// Current is the value that the link gives a setting, outside the map.
	Current float64
	// Values holds what each cell runs with: its middle, in no more digits than tell it from the next.
	Values []float64

	set func(t *trial, index int, value float64)
	// rebuilds says that the axis is a setting of the surface.
	rebuilds bool
	whole    bool
}

// divide cuts the axis into n cells, or into one for each choice or whole number if those are fewer.
func (a *Axis) divide(n int) {
	whole := a.Key == "seed" || a.Param != nil && (a.Param.Integer || a.IsChoice())
	if first, last := math.Ceil(a.Min), math.Floor(a.Max); whole && (last-first < float64(n) || a.IsChoice()) {
		a.Values, a.Log, a.whole = nil, false, true
		for value := first; value <= last; value++ {
			a.Values = append(a.Values, value)
		}
		return
	}
	a.Values = make([]float64, n)
	for i := range a.Values {
		middle, width := a.at((float64(i)+0.5)/float64(n)), a.at(float64(i+1)/float64(n))-a.at(float64(i)/float64(n))
		switch digits := math.Ceil(math.Log10(math.Abs(middle)/width)) + 2; {
		case whole:
			a.Values[i] = math.Round(middle)
		case digits > 0 || a.Log: // otherwise the middle is 0, but for rounding
			a.Values[i] = min(max(param.Round(middle, int(min(max(digits, 1), 17))), a.Min), a.Max)
		}
	}
}

// at returns the value a share of the way along.
func (a *Axis) at(share float64) float64 {
	if a.Log {
		return math.Exp(math.Log(a.Min)*(1-share) + math.Log(a.Max)*share)
	}
	return a.Min*(1-share) + a.Max*share
}

// Share returns how far along the axis a value lies, from 0 at Min to 1 at Max.
func (a *Axis) Share(value float64) float64 {
	if a.Log {
		return math.Log(value/a.Min) / math.Log(a.Max/a.Min)
	}
	return (value - a.Min) / (a.Max - a.Min)
}

// Extent returns the outer edges of the first cell and the last.
func (a *Axis) Extent() (lo, hi float64) {
	if a.whole {
		return a.Values[0] - 0.5, a.Values[len(a.Values)-1] + 0.5
	}
	return a.Min, a.Max
}

// Whole reports whether the axis has one cell for each whole number.
func (a *Axis) Whole() bool { return a.whole }

// IsChoice reports whether the values are the indices of named choices.
func (a *Axis) IsChoice() bool { return a.Param != nil && len(a.Param.Choices) > 0 }

// Format writes a value as a link holds it.
func (a *Axis) Format(value float64) string {
	if a.Param == nil {
		return param.Format(value)
	}
	return a.Param.Format(value)
}

// Label names the axis for people.
func (a *Axis) Label() msg.Text {
	switch {
	case a.Param == nil:
		return msg.Raw(a.Key)
	case a.Param.Symbol == "":
		return a.Param.Label
	}
	return msg.T("{label} {symbol}", "label", a.Param.Label, "symbol", a.Param.Symbol)
}

// escaped returns the key as a link holds it: a formula's letter may be Greek.
func (a *Axis) escaped() string { return url.PathEscape(a.Key) }

func (a *Axis) formatKeys(name string) string {
	switch {
	case a.Key == "":
		return ""
	case a.IsChoice():
		return "," + name + ":" + a.escaped()
	}
	scale := "linear"
	if a.Log {
		scale = "log"
	}
	return "," + name + ":" + a.escaped() + "," + name + ".min:" + param.Format(a.Min) + "," + name + ".max:" + param.Format(a.Max) +
		"," + name + ".scale:" + scale
}
