package formula

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

// The values at (0.7, −1.3) are from Python's math module, or are plain arithmetic.
func TestOperatorsThatAreDefinedByOthersHaveTheirValues(t *testing.T) {
	values := map[string]float64{
		"log(x)":                              -0.356674943938732,
		"ceil(y)":                             -1,
		"mod(y,2)":                            0.7,
		"step(y)+2step(x)+4step(0)":           4,
		"step(0,x)":                           0.7,
		"log10(x)":                            -0.154901959985743,
		"log2(x)":                             -0.514573172829758,
		"log1p(x)":                            0.53062825106217,
		"sec(x)":                              1.30745925973359,
		"csc(x)":                              1.5522703269571,
		"cot(x)":                              1.18724183212668,
		"coth(x)":                             1.65462163580263,
		"csch(x)":                             1.3182460914663,
		"square(y)":                           1.69,
		"hypot(x,y)":                          1.47648230602334,
		"relu(y)+relu(x)":                     0.7,
		"sigmoid(y)":                          0.214165016957441,
		"softplus(y)":                         0.241008453832992,
		"unitstep(0)+2unitstep(y)":            1,
		"exp2(y)":                             0.406126198178118,
		"expm1(x)":                            1.01375270747048,
		"erfc(x)":                             0.322198806162582,
		"logit(x)":                            0.847297860387203,
		"logaddexp(x,y)":                      0.826928011042973,
		"trunc(y)":                            -1,
		"rem(y,1)":                            -0.3,
		"sind(30)":                            0.5,
		"cosd(60)":                            0.5,
		"tand(45)":                            1,
		"sinpi(x)":                            0.809016994374947,
		"cospi(x)":                            -0.587785252292473,
		"radians(x)":                          0.0122173047639603,
		"boole(x>y)":                          1,
		"clip(y,-1,0.5)+10clip(x,-1,0.5)":     4,
		"nthroot(-32,5)":                      -2,
		"and(x>0,y>0)+2or(x>0,y>0)+4not(y>0)": 6,
		"transpose([3 2;1 6])[0,1]":           1,
		"dot([x,y],[2,3])":                    -2.5,
		"solve([3 2;1 6],[7;13])'*[1;10]":     21,
		"inv([3 2;1 6])[0,1]":                 -0.125,
		"norm([x,y],3)":                       1.36440898976259,
		"sum([x,y])":                          -0.6,
		"prod([x,y])":                         -0.91,
		"amin([x,y])":                         -1.3,
		"amax([x,y])":                         0.7,
		"mean([x,y])":                         -0.3,
		"sumsq(x,y)":                          2.18,
		"len([x,y])":                          2,
		"outer([x,y],[2,3])[0,1]":             2.1,
		"det([3 2;1 6])":                      16,
		"trace([3 2;1 6])":                    9,
		"prod(diag([3 2;1 6]))":               18,
		"sum(eye(2)*[x;y])":                   -0.6,
		"sum(zeros(2)+ones(2)+zeros_like([x,y]))": 2,
	}
	for typed, want := range values {
		if got := compile(t, "0x+0y+"+typed).Value(r2.Vec{X: 0.7, Y: -1.3}); !near(got, want) {
			t.Errorf("%s is %v, want %v", typed, got, want)
		}
	}
	tried := strings.Join(slices.Collect(maps.Keys(values)), " ")
	for _, op := range operators {
		if name, _, _ := strings.Cut(op.names, " "); name != "" && (op.means != "" || len(op.forms) > 0) && !strings.Contains(tried, name+"(") {
			t.Errorf("%s has no value to be checked against", name)
		}
	}
}

func TestStructuresAreTypesetAsTheyWereRead(t *testing.T) {
	for typed, want := range map[string]string{
		"x<0 ? 1 : y<=2 && y>x ? 2 : 3": `\begin{cases}1 & x < 0\\ 2 & (y \le 2) \land (y > x)\\ 3 & \text{else}\end{cases}`,
		"x'*[3 2;1 6]*x":                `x^{\top} \begin{pmatrix}3 & 2\\ 1 & 6\end{pmatrix} x`,
		`\sum_{i=0}^1 w_i^2-w_i`:        `\sum_{i=0}^{1} (w_{i}^{2} - w_{i})`,
		"norm(x,1)":                     `\left\|x\right\|_{1}`,
	} {
		if f, err := Parse(typed); err != nil || f.TeX() != want {
			t.Errorf("%s: %s (%v)", typed, f.TeX(), err)
		}
	}
	const want = `\begin{aligned}\text{init}\ B &= I \\ \hat{m} &\leftarrow \beta _{1} g {}+ \hat{m} \\ w &\leftarrow w {}- \mathit{lr} \cdot B g {}+ \hat{m} \end{aligned}`
	if r, err := ParseRule("init B = I; m_hat = beta1*g + m_hat; w -= lr*B*g - m_hat"); err != nil || r.TeX() != want {
		t.Errorf("%s (%v)", r.TeX(), err)
	}
}
