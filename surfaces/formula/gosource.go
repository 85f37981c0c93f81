package formula

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// GoSource writes the formula in Go: a struct with the methods Value, Gradient, Evaluate, Descend,
// Hessian and Row, and a method "with" that sets its letters, in order. The struct embeds base.
func (f *Formula) GoSource(name, base string) (string, error) {
	g := newGraph()
	root := f.build(g, func(i int, _ string) ref { return g.unknown(i) })
	gradient, hessian := g.gradient(root), g.hessian(root)
	w := goWriter{graph: g, held: map[ref]int{}}

	var methods strings.Builder
	method := func(signature, body string) {
		fmt.Fprintf(&methods, "\nfunc (c *%s) %s {\n%s\n}\n", name, signature, body)
	}
	once, perX, out := w.body("w.X", "w.Y", root)
	method("Value(w r2.Vec) float64", once+perX+"return "+out[0])
	once, perX, out = w.body("w.X", "w.Y", gradient[:]...)
	method("Gradient(w r2.Vec) (float64, r2.Vec)", fmt.Sprintf("%sreturn %s, r2.Vec{X: %s, Y: %s}", once+perX, out[0], out[1], out[2]))
	method("Evaluate(states []plane.State)", fmt.Sprintf("for i := range states {\np := &states[i]\nw := p.W\n%sp.Cost, p.Grad.X, p.Grad.Y = %s\n}",
		once+perX, strings.Join(out, ", ")))
	method(descendSignature, fmt.Sprintf(descendBody, once+perX, out[0], out[1], out[2]))
	once, perX, out = w.body("w.X", "w.Y", hessian[:]...)
	method("Hessian(w r2.Vec) Sym", once+perX+"return Sym{XX: "+out[0]+", XY: "+out[1]+", YY: "+out[2]+"}")
	once, perX, out = w.body("x", "y", root)
	method("Row(dst, xs []float64, y float64)", once+"for i, x := range xs {\n"+perX+"dst[i] = "+out[0]+"\n}")

	constants := ""
	for i, r := range w.constants {
		constants += fmt.Sprintf("c.k[%d] = %s\n", i, w.constant(r))
	}
	method("with(base "+base+", letters []float64) Cost", "c."+base+" = base\n"+constants+"return c")
	return fmt.Sprintf("type %s struct {\nk [%d]float64\n%s\n}\n%s", name, len(w.constants), base, &methods), w.err
}

// The method of an objective.Descender. Its gaps are the statements, the cost and the two slopes.
const (
	descendSignature = "Descend(places, next []r2.Vec, lowest []float64, eta float64, margins plane.Margins, failed *plane.Point) int"
	descendBody      = `next, lowest = next[:len(places)], lowest[:len(places)]
for i := range places {
w := places[i]
%scost, grad := %s, r2.Vec{X: %s, Y: %s}
next[i] = r2.Vec{X: w.X - eta*grad.X, Y: w.Y - eta*grad.Y}
if !(cost < lowest[i] && margins.Allow(w, grad)) {
failed.W, failed.Cost, failed.Grad = places[i], cost, grad
return i
}
lowest[i] = cost
}
return len(places)`
)

type goWriter struct {
	*graph
	// constants lists what depends on the letters alone, and held gives each one's place there.
	constants []ref
	held      map[ref]int
	err       error
}

// body returns the statements that do not depend on x, those that do, and the outputs' expressions.
func (w *goWriter) body(x, y string, outputs ...ref) (once, perX string, results []string) {
	uses := w.uses(outputs...)
	written := map[ref]string{refX: x, refY: y}
	var expression func(r ref, named bool) string
	expression = func(r ref, named bool) string {
		n := &w.nodes[r]
		switch {
		case written[r] != "":
			return written[r]
		case n.op == opNumber:
			return w.constant(r)
		case n.fixed():
			return w.hold(r)
		}
		// What depends on y alone gets a name, so that a row computes it once.
		operand := func(a ref) string { return expression(a, n.hasX() && !w.nodes[a].hasX()) }
		text := w.call(n.op, operand(n.a), operand(n.b))
		if written[r] = text; named || uses[r] > 1 {
			written[r] = "t" + strconv.Itoa(int(r))
			if n.hasX() {
				perX += written[r] + " := " + text + "\n"
			} else {
				once += written[r] + " := " + text + "\n"
			}
		}
		return written[r]
	}
	for _, r := range outputs {
		results = append(results, expression(r, false))
	}
	return once, perX, results
}

func (w *goWriter) hold(r ref) string {
	if _, ok := w.held[r]; !ok {
		w.held[r] = len(w.constants)
		w.constants = append(w.constants, r)
	}
	return fmt.Sprintf("c.k[%d]", w.held[r])
}

func (w *goWriter) constant(r ref) string {
	switch n := &w.nodes[r]; n.op {
	case opNumber:
		if math.Signbit(n.number()) {
			return fmt.Sprintf("(%v)", n.number())
		}
		return fmt.Sprint(n.number())
	case opName:
		return fmt.Sprintf("letters[%d]", n.bits)
	default:
		return w.call(n.op, w.constant(n.a), w.constant(n.b))
	}
}

func (w *goWriter) call(op opcode, a, b string) string {
	if operators[op].code == "" {
		w.err = fmt.Errorf("the table of operators gives no Go code for %q", operators[op].names)
	}
	return fill(operators[op].code, a, b)
}
