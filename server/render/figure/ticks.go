package figure

import (
	"math"
	"slices"
	"strings"

	"zigzag/surfaces/base/msg"
)

// axis is one side of a plotting area. On a log axis, from and to are logarithms to base 10.
type axis struct {
	name     string
	from, to float64
	log      bool
	// whole keeps the ticks to whole numbers. Choices, unless nil, names the values 0, 1, 2, …
	whole   bool
	choices []string
	// bare axes have no ticks.
	bare bool
}

type tick struct {
	// share is how far along the axis it lies.
	share float64
	label string
}

// ticks picks round values whose labels have room, along a side of so many pixels.
func (a axis) ticks(length float64, level bool) (ticks []tick) {
	if a.bare {
		return nil
	}
	for i, choice := range a.choices {
		ticks = append(ticks, tick{a.share(float64(i)), choice})
	}
	gap := 40.0
	if level {
		gap = 56
	}
	for fits := a.choices != nil; !fits; gap *= 1.3 {
		ticks, fits = a.spacedTicks(max(length/gap, 1)), true
		for i := 1; i < len(ticks) && level && gap < length; i++ {
			needed := (noteFont.Width(ticks[i-1].label)+noteFont.Width(ticks[i].label))/2 + margin
			fits = fits && (ticks[i].share-ticks[i-1].share)*length >= needed
		}
	}
	return ticks
}

func (a axis) share(position float64) float64 { return (position - a.from) / (a.to - a.from) }

// spacedTicks returns about so many ticks, or fewer.
func (a axis) spacedTicks(most float64) (ticks []tick) {
	switch decades := a.to - a.from; {
	case !a.log:
		values, labels := roundValues(a.from, a.to, most, a.whole)
		for i, value := range values {
			ticks = append(ticks, tick{a.share(value), labels[i]})
		}
	case decades < 0.9:
		values, labels := roundValues(math.Pow(10, a.from), math.Pow(10, a.to), most/2+1, a.whole)
		for i, value := range values {
			ticks = append(ticks, tick{a.share(math.Log10(value)), labels[i]})
		}
	default:
		stride, factors := roundStep(max(decades/most, 1)), []float64{1}
		if 3.2*decades <= most || decades < 1.5 {
			factors = []float64{1, 2, 5}
		}
		for power := stride * math.Floor(a.from/stride); power <= a.to+1e-9; power += stride {
			for _, factor := range factors {
				label := msg.Number(factor * math.Pow10(int(power)))
				if len(factors) == 1 && power != 0 && (a.from < -4 || a.to > 5) {
					label = powerOfTen(int(power))
				}
				ticks = append(ticks, tick{a.share(power + math.Log10(factor)), label})
			}
		}
	}
	return slices.DeleteFunc(ticks, func(t tick) bool { return !(t.share > -1e-6 && t.share < 1+1e-6) })
}

func powerOfTen(power int) string {
	return "10" + strings.Map(func(r rune) rune {
		return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[slices.Index([]rune("−0123456789"), r)]
	}, msg.Number(float64(power)))
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// roundValues returns about so many evenly spaced round values in a range, with their labels.
func roundValues(from, to, most float64, whole bool) (values []float64, labels []string) {
	step := roundStep((to - from) / max(most, 2.5)) // one number alone gives no scale
	if whole {
		step = max(step, 1)
	}
	digits := int(math.Log10(max(math.Abs(from), math.Abs(to))/step)) + 2
	first := math.Ceil(from/step - 1e-9)
	for i := 0.0; i <= most+3 && (first+i)*step <= to+1e-9*step; i++ {
		value := (first + i) * step
		values, labels = append(values, value), append(labels, msg.Digits(value, min(digits, 17)))
	}
	return values, labels
}

// opened widens a range that is too narrow to draw, such as that of a flat curve, round its value.
func opened(from, to float64) (float64, float64) {
	const largest = 1e300
	from, to = min(max(from, -largest), largest), min(max(to, -largest), largest)
	if to-from > max(1e-14*math.Abs(from), 1/largest) {
		return from, to
	}
	spread := math.Abs(from) / 10
	if spread < 1/largest {
		spread = 1
	}
	return from - spread, from + spread
}
