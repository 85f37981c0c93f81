package surfaces

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Library lists every built-in surface, in teaching order.
var Library = slices.Concat(closedForms, sampled)

// Find returns the library's entry with that id, or nil.
func Find(id string) *Entry {
	if i := slices.IndexFunc(Library, func(e *Entry) bool { return e.ID == id }); i >= 0 {
		return Library[i]
	}
	return nil
}

var closedForms = entries(
	closedForm{
		id: "quadratic", name: msg.T("Quadratic bowl"),
		about:  msg.T("An ellipse with curvatures and a tilt of your choosing, on which the theory is exact."),
		source: "a/2*(x cos(t°) + y sin(t°))^2 + b/2*(y cos(t°) - x sin(t°))^2",
		tex:    `\tfrac12\,\mathbf{w}^{\mathsf T} H \mathbf{w}`,
		settings: []setting{
			{"a", &param.Param{Key: "l1", Symbol: "λ₁", Label: msg.T("first curvature"),
				Help:    msg.T("The eigenvalue along the tilted axis; a negative one makes a saddle."),
				Default: 1, Allowed: param.Any, Slider: param.Span{Min: -2, Max: 20}, Main: true}},
			{"b", &param.Param{Key: "l2", Symbol: "λ₂", Label: msg.T("second curvature"),
				Help:    msg.T("The eigenvalue across the tilted axis; a negative one makes a saddle."),
				Default: 10, Allowed: param.Any, Slider: param.Span{Min: -2, Max: 20}, Main: true}},
			{"t", &param.Param{Key: "angle", Symbol: "θ", Label: msg.T("tilt"),
				Help:    msg.T("The angle of the first axis, in degrees anticlockwise from x."),
				Default: 30, Allowed: param.Any, Slider: param.Span{Min: -90, Max: 90}, Main: true}},
		},
		domain: square(5), start: r2.Vec{X: -4, Y: 1},
		known: func(v param.Values) []r2.Vec {
			if v.Float("l1") <= 0 || v.Float("l2") <= 0 {
				return nil
			}
			return []r2.Vec{{}}
		},
	},
	closedForm{
		id: "rosenbrock", name: msg.T("Rosenbrock’s valley"),
		about:  msg.T("A curved valley: easy to fall into, slow to follow."),
		source: "(a - x)^2 + b(y - x^2)^2",
		settings: []setting{
			{"a", &param.Param{Key: "a", Symbol: "a", Label: msg.T("place of minimum"),
				Help:    msg.T("The minimum lies at (a, a²)."),
				Default: 1, Allowed: param.Any, Slider: param.Span{Min: -1.5, Max: 1.5}, Main: true}},
			{"b", &param.Param{Key: "b", Symbol: "b", Label: msg.T("wall steepness"),
				Help:    msg.T("The larger it is, the narrower the valley."),
				Default: 100, Allowed: param.NonNegative, Slider: param.Span{Min: 1, Max: 1000, Log: true}, Main: true}},
		},
		domain: r2.NewBox(-2, -1, 2, 3), start: r2.Vec{X: -1.2, Y: 1},
		known: func(v param.Values) []r2.Vec {
			if v.Float("b") == 0 {
				return nil
			}
			a := v.Float("a")
			return []r2.Vec{{X: a, Y: a * a}}
		},
	},
	closedForm{
		id: "wells", name: msg.T("Two wells"),
		about:  msg.T("A broad shallow basin beside a narrow deep one: most starts find the wrong minimum."),
		source: "(x^2 + y^2)/50 - a exp(-((x + 1.5)^2 + (y + 0.5)^2)/5) - b exp(-2((x - 2.5)^2 + (y - 1.5)^2))",
		tex:    `\tfrac{x^2+y^2}{50} - a\,e^{-((x+1.5)^2+(y+0.5)^2)/5} - b\,e^{-2((x-2.5)^2+(y-1.5)^2)}`,
		settings: []setting{
			{"a", &param.Param{Key: "broad", Symbol: "a", Label: msg.T("broad well’s depth"),
				Help:    msg.T("The depth of the broad basin, on the left."),
				Default: 1, Allowed: param.NonNegative, Slider: param.Span{Max: 4}, Main: true}},
			{"b", &param.Param{Key: "narrow", Symbol: "b", Label: msg.T("narrow well’s depth"),
				Help:    msg.T("The depth of the narrow well, on the right."),
				Default: 2, Allowed: param.NonNegative, Slider: param.Span{Max: 4}, Main: true}},
		},
		domain: square(5), start: r2.Vec{X: 0.5, Y: 3},
	},
	closedForm{
		id: "plateau", name: msg.T("Plateau"),
		about:  msg.T("A hill, a long flat, then the basin: momentum coasts across, and plain descent crawls."),
		source: "2 - tanh(x + 4) - exp(-(x - 3)^2) + s(x - 3)^2 + y^2/8",
		settings: []setting{
			{"s", &param.Param{Key: "tilt", Symbol: "s", Label: msg.T("tilt of the flat"),
				Help:    msg.T("How much the flat slopes towards the basin."),
				Default: 0.001, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-4, Max: 0.05, Log: true}, Main: true}},
		},
		domain: r2.NewBox(-5, -3.5, 5, 3.5), start: r2.Vec{X: -4.3, Y: 2},
	},
	closedForm{
		id: "saddle", name: msg.T("Saddle"),
		about:  msg.T("A saddle between two minima: descent lingers there, and Newton’s method runs to it."),
		source: "(x^2 - 1)^2 + y^2",
		domain: square(2), start: r2.Vec{X: 0.02, Y: 1.6},
		known: at(mirrored(r2.Vec{X: 1})),
	},
	closedForm{
		id: "kink", name: msg.T("Kink"),
		about:  msg.T("A crease along the diagonal, where no move along one axis goes down."),
		source: "|x + y| + 3|x - y|",
		domain: square(4), start: r2.Vec{X: -3, Y: 2},
		known: at([]r2.Vec{{}}),
	},
	closedForm{
		id: "himmelblau", name: msg.T("Himmelblau’s function"),
		about:  msg.T("Four equally good minima: the start decides which is found."),
		source: "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
		domain: square(5), start: r2.Vec{X: -0.5, Y: -0.5},
		known: at([]r2.Vec{
			{X: 3, Y: 2}, {X: -2.805118086952745, Y: 3.131312518250573},
			{X: -3.779310253377747, Y: -3.2831859912861696}, {X: 3.5844283403304917, Y: -1.8481265269644036},
		}),
	},
	closedForm{
		id: "beale", name: msg.T("Beale’s function"),
		about:  msg.T("Flat valleys between very steep corners: no one step size suits both."),
		source: "(1.5 - x + x y)^2 + (2.25 - x + x y^2)^2 + (2.625 - x + x y^3)^2",
		domain: square(4.5), start: r2.Vec{X: 1, Y: 1.5},
		known: at([]r2.Vec{{X: 3, Y: 0.5}}),
	},
	closedForm{
		id: "camel", name: msg.T("Six-hump camel"),
		about:  msg.T("Six minima in three pairs, of which one pair is global."),
		source: "(4 - 2.1x^2 + x^4/3)x^2 + x y + (4y^2 - 4)y^2",
		domain: r2.NewBox(-2, -1.2, 2, 1.2), start: r2.Vec{X: -1.3, Y: 0.2},
		known: at(mirrored(
			r2.Vec{X: 0.08984201310031806, Y: -0.7126564030207396},
			r2.Vec{X: 1.703606714969981, Y: -0.7960835686726251},
			r2.Vec{X: 1.6071047529201972, Y: 0.5686514548841314},
		)),
	},
	closedForm{
		id: "goldstein", name: msg.T("Goldstein–Price function"),
		about: msg.T("Four minima, on a surface whose cost runs from 3 to a million."),
		source: "(1 + (x + y + 1)^2 (19 - 14x + 3x^2 - 14y + 6x y + 3y^2))" +
			" (30 + (2x - 3y)^2 (18 - 32x + 12x^2 + 48y - 36x y + 27y^2))",
		tex: `\begin{aligned}&\big[1+(x+y+1)^2(19-14x\\&\quad+3x^2-14y+6xy+3y^2)\big]\\` +
			`&\times\big[30+(2x-3y)^2(18-32x\\&\quad+12x^2+48y-36xy+27y^2)\big]\end{aligned}`,
		domain: square(2), start: r2.Vec{X: 0.5, Y: -1.2},
		known: at([]r2.Vec{{Y: -1}, {X: -0.6, Y: -0.4}, {X: 1.8, Y: 0.2}, {X: 1.2, Y: 0.8}}),
	},
	closedForm{
		id: "styblinski", name: msg.T("Styblinski–Tang function"),
		about:  msg.T("Four basins of unequal depth; each coordinate can be solved alone."),
		source: "(x^4 - 16x^2 + 5x + y^4 - 16y^2 + 5y)/2",
		tex:    `\tfrac12(x^4-16x^2+5x) + \tfrac12(y^4-16y^2+5y)`,
		domain: square(5), start: r2.Vec{X: 0.5, Y: -0.5},
		known: at(lattice(-2.903534027771177, 2.746802770990837)),
	},
	closedForm{
		id: "rastrigin", name: msg.T("Rastrigin’s function"),
		about:  msg.T("A bowl with a dimple at every whole number: each one traps a local method."),
		source: "20 + x^2 - 10cos(2πx) + (y^2 - 10cos(2πy))",
		tex:    `20 + x^2 + y^2 - 10\cos 2\pi x - 10\cos 2\pi y`,
		domain: square(5.12), start: r2.Vec{X: -3.35, Y: 2.8},
		// Every well curves much as this one does, so it serves the theory for them all.
		known: at([]r2.Vec{{}}),
	},
	closedForm{
		id: "ackley", name: msg.T("Ackley’s function"),
		about:  msg.T("A rippled funnel with a sharp tip: the ripples hide the way down."),
		source: "20 - 20exp(-0.2sqrt((x^2 + y^2)/2)) + (e - exp((cos(2πx) + cos(2πy))/2))",
		tex:    `20 + e - 20\,e^{-0.2\sqrt{(x^2+y^2)/2}} - e^{(\cos 2\pi x+\cos 2\pi y)/2}`,
		domain: square(5), start: r2.Vec{X: -3.3, Y: 2.8},
		// The tip has no Hessian; its smooth neighbours give the theory one.
		known: at(append(mirrored(
			r2.Vec{X: 0.9521665459501717}, r2.Vec{Y: 0.9521665459501717},
		), r2.Vec{})),
	},
	closedForm{
		id: "eggholder", name: msg.T("Eggholder function"),
		about:  msg.T("Deep pits far apart, and the deepest on the very edge: hard for every method."),
		source: "-(y + 47)sin(sqrt(|x/2 + y + 47|)) - x sin(sqrt(|x - y - 47|))",
		tex:    `-(y+47)\sin\sqrt{\left|\tfrac x2+y+47\right|} - x\sin\sqrt{|x-y-47|}`,
		domain: square(512), start: r2.Vec{X: -380, Y: 300},
		// The least point of the usual domain, then a deep pit in each quarter.
		known: at([]r2.Vec{
			{X: 512, Y: 404.2318051137578},
			{X: -465.6941515451357, Y: 385.71669978348035},
			{X: -456.8858069167769, Y: -382.62337342139966},
			{X: 283.0759109222846, Y: -487.1256581476733},
			{X: 439.48099726945344, Y: 453.97743475400256},
		}),
	},
)
