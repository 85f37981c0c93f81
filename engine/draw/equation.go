package draw

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// Equation is one line of a step's explanation: a rule, and the same with this step's numbers.
// In both, \term{name}{…} ties a part to the marks with that Term. Neither holds words, which
// could not be translated.
type Equation struct {
	Rule string
	// Worked has an @ for each of Numbers: an int, a float64, an r2.Vec or a surfaces.Sym.
	Worked  string
	Numbers []any
}

// Eq makes an equation.
func Eq(rule, worked string, numbers ...any) Equation { return Equation{rule, worked, numbers} }

// Filled returns the worked line as TeX, with its numbers to five significant digits.
func (e Equation) Filled() string {
	var tex strings.Builder
	rest := e.Worked
	for _, number := range e.Numbers {
		before, after, _ := strings.Cut(rest, "@")
		tex.WriteString(before)
		text := texOf(number)
		if x, ok := number.(scalar); ok && x.needsBrackets(tex.String()) || needsBrackets(before, text, after) {
			text = "(" + text + ")"
		}
		tex.WriteString("{" + text + "}")
		rest = after
	}
	return tex.String() + rest
}

// needsBrackets keeps "1 − −2" and "−2²" from being printed.
func needsBrackets(before, number, after string) bool {
	if strings.HasPrefix(number, `\begin`) {
		return false
	}
	negative := number[0] == '-'
	if strings.HasPrefix(after, "^") {
		return negative || strings.Contains(number, "^")
	}
	before = strings.TrimSpace(before)
	return negative && (strings.HasSuffix(before, "-") || strings.HasSuffix(before, "+") || strings.HasSuffix(before, `\cdot`))
}

func texOf(number any) string {
	switch v := number.(type) {
	case float64:
		return texNumber(v)
	case scalar:
		return texNumber(float64(v))
	case r2.Vec:
		return `\begin{pmatrix}` + texNumber(v.X) + `\\` + texNumber(v.Y) + `\end{pmatrix}`
	case surfaces.Sym:
		xy := texNumber(v.XY)
		return `\begin{pmatrix}` + texNumber(v.XX) + `&` + xy + `\\` + xy + `&` + texNumber(v.YY) + `\end{pmatrix}`
	}
	return fmt.Sprint(number)
}

func texNumber(x float64) string {
	switch {
	case math.IsNaN(x):
		return `\text{—}`
	case math.IsInf(x, 1):
		return `\infty`
	case math.IsInf(x, -1):
		return `-\infty`
	}
	mantissa, exponent := msg.Scientific(x, 5)
	if exponent == 0 {
		return mantissa
	}
	return mantissa + `{\times}10^{` + strconv.Itoa(exponent) + `}`
}
