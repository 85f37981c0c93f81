package surfaces

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/formula"
	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
)

// These interpreted entries serve only while the compiled library is empty.
func init() {
	if len(closedForms) > 0 {
		return
	}
	setting := func(key string, value, lo, hi float64) *param.Param {
		return &param.Param{Key: key, Label: msg.Raw(key), Help: msg.Raw(key), Default: value, Allowed: param.Any, Slider: param.Span{Min: lo, Max: hi}, Main: true}
	}
	var early []*Entry
	add := func(id, source string, n [6]float64, params ...*param.Param) {
		f, err := formula.Parse(source)
		if err != nil {
			panic(err)
		}
		early = append(early, &Entry{ID: id, Name: msg.Raw(id), About: msg.Raw(id), Params: params, Build: func(v param.Values) *Surface {
			var letters []Letter
			for i, p := range params {
				letters = append(letters, Letter{string(rune('a' + i)), v.Float(p.Key)})
			}
			s := Typed(f, letters)
			s.ID, s.Domain, s.Start = id, r2.NewBox(n[0], n[2], n[1], n[3]), r2.Vec{X: n[4], Y: n[5]}
			s.Known = map[string][]r2.Vec{"quadratic": {{}}, "rosenbrock": {{X: 1, Y: 1}}, "rastrigin": {{}}, "ackley": {{}}, "kink": {{}}, "himmelblau": {{X: 3, Y: 2}}}[id]
			return s
		}})
	}
	add("quadratic", "0.5*(a*(x*cos(c*pi/180)+y*sin(c*pi/180))^2+b*(y*cos(c*pi/180)-x*sin(c*pi/180))^2)", [6]float64{-5, 5, -5, 5, -4, 1},
		setting("l1", 1, -5, 20), setting("l2", 10, -5, 20), setting("angle", 30, -90, 90))
	add("rosenbrock", "(a-x)^2+b*(y-x^2)^2", [6]float64{-2, 2, -1, 3, -1.2, 1}, setting("a", 1, -2, 2), setting("b", 100, 1, 200))
	add("beale", "(1.5-x+x*y)^2+(2.25-x+x*y^2)^2+(2.625-x+x*y^3)^2", [6]float64{-4.5, 4.5, -4.5, 4.5, 1, 1})
	add("himmelblau", "(x^2+y-11)^2+(x+y^2-7)^2", [6]float64{-5, 5, -5, 5, 0, 0})
	add("camel", "(4-2.1*x^2+x^4/3)*x^2+x*y+(4*y^2-4)*y^2", [6]float64{-2, 2, -1.2, 1.2, -1, -1})
	add("goldstein", "(1+(x+y+1)^2*(19-14*x+3*x^2-14*y+6*x*y+3*y^2))*(30+(2*x-3*y)^2*(18-32*x+12*x^2+48*y-36*x*y+27*y^2))", [6]float64{-2, 2, -2, 2, 0.5, 0.5})
	add("styblinski", "(x^4-16*x^2+5*x+y^4-16*y^2+5*y)/2", [6]float64{-5, 5, -5, 5, 1, 4})
	add("rastrigin", "20+x^2-10*cos(2*pi*x)+y^2-10*cos(2*pi*y)", [6]float64{-5.12, 5.12, -5.12, 5.12, -3.3, 3.7})
	add("ackley", "20+e-20*exp(-0.2*sqrt(0.5*(x^2+y^2)))-exp(0.5*(cos(2*pi*x)+cos(2*pi*y)))", [6]float64{-5, 5, -5, 5, -3.3, 3.7})
	add("eggholder", "-(y+47)*sin(sqrt(abs(x/2+y+47)))-x*sin(sqrt(abs(x-(y+47))))", [6]float64{-512, 512, -512, 512, 100, 100})
	add("kink", "abs(x+y)+3*abs(x-y)", [6]float64{-3, 3, -3, 3, 2, 1})
	Library = append(early, Library...)
}
