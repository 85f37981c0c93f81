package mathtext

import "strings"

// class is TeX's kind of an atom, which decides the space on either side of it.
type class int

const (
	ordinary class = iota
	operator       // a named function, or a sum
	binary
	relation
	opening
	closing
	punctuation
	space
)

type symbol struct {
	sign  string
	class class
}

// symbols holds the commands and characters that stand for one sign or one word.
var symbols = func() map[string]symbol {
	table := map[string]symbol{}
	for kind, list := range map[class]string{
		ordinary: `\alpha α \beta β \gamma γ \delta δ \varepsilon ε \epsilon ε \zeta ζ \eta η \theta θ \kappa κ \lambda λ \mu μ \nu ν
			\xi ξ \pi π \rho ρ \sigma σ \tau τ \varphi φ \phi φ \chi χ \psi ψ \omega ω \ell ℓ \Gamma Γ \Delta Δ \Theta Θ \Lambda Λ
			\Pi Π \Sigma Σ \Phi Φ \Psi Ψ \Omega Ω \top ⊤ \nabla ∇ \partial ∂ \infty ∞ \ldots … \dots … \cdots ⋯ \| ‖ \% % ' ′ \lnot ¬`,
		binary:      `+ + - − * ∗ \cdot · \times × \odot ⊙ \oslash ⊘ \pm ± \setminus ∖ \circ ∘ \land ∧ \lor ∨`,
		relation:    `= = < < > > : : \le ≤ \leq ≤ \ge ≥ \geq ≥ \ne ≠ \approx ≈ \sim ∼ \propto ∝ \in ∈ \notin ∉ \mid | \perp ⊥ \leftarrow ← \gets ← \to → \Rightarrow ⇒ \iff ⇔`,
		opening:     `( ( [ [ \{ { \lVert ‖ \lvert | \langle ⟨ \lfloor ⌊ \lceil ⌈`,
		closing:     `) ) ] ] \} } \rVert ‖ \rvert | \rangle ⟩ \rfloor ⌋ \rceil ⌉`,
		punctuation: `, , ; ;`,
		operator:    `\sum ∑ \prod ∏ \int ∫`,
	} {
		fields := strings.Fields(list)
		for i := 0; i < len(fields); i += 2 {
			table[fields[i]] = symbol{fields[i+1], kind}
		}
	}
	for name := range strings.FieldsSeq("arccos arcsin arctan arg cos cosh cot coth csc det exp lim ln log max min sec sin sinh tan tanh") {
		table[`\`+name] = symbol{name, operator}
	}
	return table
}()

// spaces holds the widths of the spacing commands, as shares of the type size.
var spaces = map[string]float64{
	`\,`: 3.0 / 18, `\:`: 4.0 / 18, `\;`: 5.0 / 18, `\!`: -3.0 / 18, "~": 0.25, `\quad`: 1, `\qquad`: 2,
	`\ `: 0.25, //nolint:gocritic // the space is part of the command
}

// environment describes a kind of table.
type environment struct {
	open, shut string
	align      []float64
	columnGap  float64
}

var environments = map[string]environment{
	"pmatrix": {"(", ")", []float64{0.5}, 0.9}, "bmatrix": {"[", "]", []float64{0.5}, 0.9}, "matrix": {"", "", []float64{0.5}, 0.9},
	"cases": {"{", "", []float64{0}, 1}, "aligned": {"", "", []float64{1, 0}, 5.0 / 18}, "gathered": {"", "", []float64{0.5}, 0},
	"array": {"", "", []float64{0}, 0.9},
}

// gap is the space between two atoms, as a share of the type size (The TeXbook, chapter 18).
func gap(before, after class, script bool) float64 {
	switch {
	case before == space || after == space || before == opening || after == closing || after == punctuation:
		return 0
	case before == operator && after != opening && after != relation, after == operator && before != relation && before != binary:
		return 3.0 / 18
	case script || before == relation && after == relation:
		return 0
	case before == relation || after == relation:
		return 5.0 / 18
	case before == binary || after == binary:
		return 4.0 / 18
	case before == punctuation:
		return 3.0 / 18
	}
	return 0
}
