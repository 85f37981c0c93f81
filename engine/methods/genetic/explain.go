package genetic

import (
	"fmt"
	"math/bits"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

// explain says what the phase did to the population, and works it through for one row.
func (v *phaseView) explain() {
	if v.followed >= 0 {
		v.Explain(v.fate())
	}
	switch v.phase {
	case evaluating:
		v.Explain(v.evaluation(), v.decoding()...)
		v.Explain(v.takeover(), v.fitness(v.row)...)
	case reproducing:
		v.explainSelection()
	case crossing:
		v.Explain(msg.Sentences(v.crossings(), v.origin()), v.crossover()...)
	case mutating:
		v.Explain(msg.Sentences(v.changes(), v.mutated()), v.mutation()...)
	case finished:
		v.Explain(msg.Sentences(v.summary(), v.origin(), v.mutated(), v.learning()), v.crossover()...)
		v.Explain(msg.Text{}, v.mutation()...)
		v.Explain(msg.Text{}, v.decoding()...)
		best := fittest(v.rows)
		v.Explain(msg.Text{}, draw.Eq(`w = \arg\min_i C(w_i)`, `w_{@} = @,\quad C = @`, best+1, v.rows[best].evaluatedAt, v.rows[best].cost))
	}
}

// fate says what became of the followed parent.
func (v *phaseView) fate() msg.Text {
	rows := v.followedRows()
	if len(rows) == 0 {
		return msg.T("Individual {parent} has no copy left, so row {row} is shown as an example.", "parent", v.followed+1, "row", v.row+1)
	}
	numbers := make([]msg.Text, min(len(rows), 10))
	for i := range numbers {
		numbers[i] = msg.Raw(fmt.Sprint(rows[i] + 1))
	}
	if len(rows) > len(numbers) {
		numbers = append(numbers, msg.Raw("…"))
	}
	return msg.T("Individual {parent} was copied to these rows: {rows}.", "parent", v.followed+1, "rows", numbers)
}

func (v *phaseView) summary() msg.Text {
	now := v.children[fittest(v.children)].cost
	if v.K == 0 {
		return msg.T("The first generation is {n} random individuals; the best costs {cost}.", "n", len(v.rows), "cost", now)
	}
	var warning msg.Text
	if v.spread() == 0 {
		warning = msg.T("All are alike, so crossover can make nothing new: only mutation or renewal can.")
	}
	switch before := v.parents[fittest(v.parents)].cost; {
	case now < before:
		return msg.Sentences(msg.T("The best cost fell from {before} to {now}.", "before", before, "now", now), warning)
	case now > before:
		return msg.Sentences(msg.T("The best individual was lost: the best cost rose from {before} to {now}.", "before", before, "now", now), warning)
	}
	return msg.Sentences(msg.T("The best cost stays at {now}.", "now", now), warning)
}

func (v *phaseView) evaluation() msg.Text {
	return msg.Sentences(msg.T("Each individual of generation {k} is decoded and costed, and that sets its share of the draw. Individual {row} costs {cost}.",
		"k", v.K-1, "row", v.row+1, "cost", v.rows[v.row].cost), v.learning())
}

// takeover warns of a super-individual: one with a quarter of the wheel, and five times the mean share.
func (v *phaseView) takeover() msg.Text {
	top := fittest(v.parents)
	if share := v.selector.share(top); share >= max(0.25, 5/float64(len(v.parents))) {
		return msg.T("Individual {row} is a super-individual: it holds {percent}% of the draw, and its copies will crowd out the rest.",
			"row", top+1, "percent", int(100*share+0.5))
	}
	return msg.Text{}
}

func (v *phaseView) explainSelection() {
	counts, _ := v.copies()
	lost := 0
	for _, count := range counts {
		if count == 0 {
			lost++
		}
	}
	parent := v.rows[v.row].parent
	source := msg.T("Row {row} is a copy of individual {parent}.", "row", v.row+1, "parent", parent+1)
	if v.row < v.elite {
		source = v.origin()
	}
	v.Explain(msg.Sentences(msg.T("The rows are drawn at random, the fitter more often. Individuals left without a copy: {lost} of {n}.", "lost", lost, "n", len(counts)),
		source, v.takeover()), v.fitness(parent)...)
	draws := len(counts) - v.elite
	v.Explain(msg.Text{}, draw.Eq(`\mathbb{E}[n_i] = N\,\term{share}{P_i}`, `@\cdot @ = @`, draws, v.selector.share(parent), float64(draws)*v.selector.share(parent)))
}

// fitness works out the share of one of the generation before.
func (v *phaseView) fitness(i int) []draw.Equation {
	cost, share, n := v.parents[i].cost, v.selector.share(i), len(v.parents)
	better, alike, sum := 0, 0, 0.0
	for _, other := range v.parents {
		if other.cost < cost {
			better++
		} else if other.cost == cost {
			alike++
		}
		sum += max(v.selector.worst-other.cost, 0)
	}
	switch {
	case v.selector.scheme == "rank":
		rank := float64(better) + float64(alike+1)/2
		return []draw.Equation{draw.Eq(`\term{share}{P_i} = \frac{N + 1 - r_i}{N(N+1)/2}`, `P_{@} = \frac{@ - @}{@} = @`, i+1, n+1, rank, n*(n+1)/2, share)}
	case v.selector.scheme == "tournament":
		k := int(v.selector.entrants)
		return []draw.Equation{draw.Eq(`\term{share}{P_i} = \frac{N_{\ge}^k - N_{>}^k}{N_{=}\,N^k}`, `P_{@} = \frac{@^{@} - @^{@}}{@\cdot @^{@}} = @`,
			i+1, n-better, k, n-better-alike, k, alike, n, k, share)}
	case sum > 0 && engine.Finite(cost):
		return []draw.Equation{
			draw.Eq(`f_i = C_{\max} - C_i`, `f_{@} = @ - @ = @`, i+1, v.selector.worst, cost, v.selector.worst-cost),
			draw.Eq(`\term{share}{P_i} = f_i \big/ \textstyle\sum_j f_j`, `P_{@} = @/@ = @`, i+1, v.selector.worst-cost, sum, share),
		}
	case share > 0:
		return []draw.Equation{draw.Eq(`C_i = C_{\max} = C_{\min} \ \Rightarrow\ \term{share}{P_i} = 1/N_{=}`, `P_{@} = 1/@ = @`, i+1, alike, share)}
	}
	return []draw.Equation{draw.Eq(`C_i = \infty \ \Rightarrow\ \term{share}{P_i} = 0`, `P_{@} = 0`, i+1)}
}

func (v *phaseView) crossings() msg.Text {
	crossed := 0
	for row := range v.rows {
		if v.rows[row].crossed {
			crossed++
		}
	}
	return msg.T("Neighbouring rows form pairs. Pairs crossed: {crossed} of {pairs}.", "crossed", crossed/2, "pairs", (len(v.rows)-v.elite)/2)
}

func (v *phaseView) changes() msg.Text {
	changed := 0
	for row := range v.rows {
		if v.mutations(row) != 0 {
			changed++
		}
	}
	text := msg.T("Each gene mutates with chance {pm}. Individuals changed: {changed} of {n}.", "pm", v.pm, "changed", changed, "n", len(v.rows))
	if v.renewed > 0 {
		text = msg.Sentences(text, msg.Count(v.renewed, "{n} is replaced by a random newcomer.", "{n} are replaced by random newcomers."))
	}
	return text
}

// origin says where the highlighted row comes from.
func (v *phaseView) origin() msg.Text {
	one, row := &v.rows[v.row], v.row+1
	switch {
	case v.K == 0:
		return msg.T("Individual {row} is decoded below.", "row", row)
	case !v.descended(v.row):
		return msg.T("Individual {row} is a random newcomer.", "row", row)
	case v.row < v.elite:
		return msg.T("Individual {row} is one of the elite: the old individual {a}, unchanged.", "row", row, "a", one.parent+1)
	case !one.crossed:
		return msg.T("Individual {row} was not crossed: it comes from A (no. {a}) alone.", "row", row, "a", one.parent+1)
	case v.coding.real:
		return msg.T("Individual {row} is a blend of A (no. {a}) and B (no. {b}).", "row", row, "a", one.parent+1, "b", one.mate+1)
	}
	return msg.T("Individual {row} takes its bits from A (no. {a}) up to the cut after bit {cut}, and the rest from B (no. {b}).",
		"row", row, "a", one.parent+1, "b", one.mate+1, "cut", one.cut)
}

func (v *phaseView) mutated() msg.Text {
	flips := v.mutations(v.row)
	switch {
	case flips == 0:
		return msg.Text{}
	case v.coding.real:
		return msg.T("Individual {row} mutated by a Gaussian step.", "row", v.row+1)
	}
	return msg.T("Bits flipped in individual {row}: {n}.", "row", v.row+1, "n", bits.OnesCount64(uint64(flips)))
}

func (v *phaseView) learning() msg.Text {
	one := &v.rows[v.row]
	switch mutant := v.place(one.mutant); {
	case mutant == one.evaluatedAt:
		return msg.Text{}
	case v.hybrid == "lamarck":
		return msg.T("It learnt its way from {born} to {found}, and its genes were rewritten to match.", "born", mutant, "found", one.evaluatedAt)
	default:
		return msg.T("It learnt its way from {born} to {found}, which sets its cost but leaves its genes alone.", "born", mutant, "found", one.evaluatedAt)
	}
}

func (v *phaseView) crossover() []draw.Equation {
	if !v.wasCrossed(v.row) {
		return nil
	}
	one := &v.rows[v.row]
	a, b := v.parents[one.parent].genes, v.parents[one.mate].genes
	if v.coding.real {
		return []draw.Equation{
			draw.Eq(`\term{A}{A},\ \term{B}{B}`, `A = @,\quad B = @`, v.place(a), v.place(b)),
			draw.Eq(`c = A + t \odot (B - A)`, `t = @,\quad c = @`, r2.Vec{X: one.mix[0], Y: one.mix[1]}, v.place(one.crossedGenes)),
		}
	}
	return []draw.Equation{draw.Eq(`c = \term{A}{A_{1 \ldots m}} \term{cut}{\mid} \term{B}{B_{m+1 \ldots L}}`,
		v.coding.table(one.cut, line{"A", a, 0}, line{"B", b, 0}, line{"c", one.crossedGenes, 0}))}
}

func (v *phaseView) mutation() []draw.Equation {
	one, flips := &v.rows[v.row], v.mutations(v.row)
	switch {
	case flips == 0:
		return nil
	case v.coding.real:
		from, to := v.place(one.crossedGenes), v.place(one.mutant)
		return []draw.Equation{draw.Eq(`c' = c + \term{mutation}{\delta}`, `@ + @ = @`, from, r2.Sub(to, from), to)}
	}
	return []draw.Equation{draw.Eq(`P(\term{mutation}{c'_j \ne c_j}) = p_m`,
		v.coding.table(0, line{"c", one.crossedGenes, flips}, line{"c'", one.mutant, flips}))}
}

// decoding turns the highlighted row from bits into a point.
func (v *phaseView) decoding() []draw.Equation {
	genes := v.genesOf(v.row)
	w, box := v.place(genes), v.Surface.Domain
	if v.coding.real {
		return []draw.Equation{draw.Eq(`\term{child}{w_i} = `+[]string{`x_i`, `(x_i,\ y_i)`}[v.coding.coordinates()-1], `w_{@} = @`, v.row+1, w)}
	}
	var equations []draw.Equation
	for i, axis := range [2]struct {
		name          string
		lo, hi, value float64
	}{{"x", box.Min.X, box.Max.X, w.X}, {"y", box.Min.Y, box.Max.Y, w.Y}} {
		half, base := v.coding.halves(genes)[i], "2"
		if v.coding.gray {
			base = `\mathrm{G}`
		}
		fold := ""
		if v.coding.bits > 20 {
			fold = `\\ &`
		}
		number := int(v.coding.number(half))
		equations = append(equations, draw.Eq(
			strings.ReplaceAll(`\term{child}{#} = #_{\min} + (#_{\max} - #_{\min})\,k/(2^b - 1)`, "#", axis.name),
			fmt.Sprintf(`\begin{aligned}k &= \mathtt{%0*b}_{%s} %s= @\\ %s &= @ + @\cdot\tfrac{@}{@} = @\end{aligned}`, v.coding.bits, half, base, fold, axis.name),
			number, axis.lo, axis.hi-axis.lo, number, int(v.coding.top()), axis.value))
	}
	return equations[:v.coding.coordinates()]
}

// line is one genome in a table of them, with the bits to underline.
type line struct {
	name          string
	genes, marked genome
}

// table typesets genomes one above another, with a bar after cut bits unless that is 0. Genomes
// too long for the column are folded, x above y.
func (c coding) table(cut int, lines ...line) string {
	width := c.length()
	if width > 32 {
		width = c.bits
	}
	var tex strings.Builder
	for first := 0; first < c.length(); first += width {
		for _, l := range lines {
			tex.WriteString(l.name + `&\ \mathtt{`)
			for position := first; position < first+width; position++ {
				digit := "0"
				if l.genes&c.bit(position) != 0 {
					digit = "1"
				}
				if l.marked&c.bit(position) != 0 {
					digit = `\underline{` + digit + `}`
				}
				if tex.WriteString(digit); position+1 == cut {
					tex.WriteString(`\,|\,`)
				}
			}
			tex.WriteString(`}\\`)
		}
	}
	return `\small\begin{aligned}` + strings.TrimSuffix(tex.String(), `\\`) + `\end{aligned}`
}
