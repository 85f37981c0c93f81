package genetic

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

var familyLayer = &draw.Layer{ID: "family", Label: msg.T("A child’s parents")}

// phase is one stage of making a generation, numbered as a Watch does.
type phase int

const (
	finished phase = iota
	evaluating
	reproducing
	crossing
	mutating
)

// phaseView is one phase of the watched generation, with one row highlighted.
type phaseView struct {
	*population
	phase phase
	// rows is the generation on show: the parents while they are evaluated, then their children.
	rows []individual
	// row is the one that is pointed at, or else an example.
	row int
	// followed is the parent whose copies are highlighted, or −1.
	followed int
}

func (g *population) show() {
	v := phaseView{population: g, rows: g.children, followed: -1}
	if asked := phase(g.Phase()); g.K > 0 && asked > finished && asked <= mutating {
		v.phase = asked
	}
	if v.phase == evaluating {
		v.rows = g.parents
	}
	v.row = v.example()
	if row, ok := g.Picked(); ok && row < len(v.rows) {
		if g.Follows() && v.phase >= reproducing {
			v.follow(row)
		} else {
			v.row = row
		}
	}
	v.drawPopulation()
	v.drawFamily()
	v.explain()
	if g.WantsPanels() {
		v.showPanels()
	}
}

// follow highlights the first copy of a parent. If it has none, the example stays.
func (v *phaseView) follow(parent int) {
	v.followed = parent
	if rows := v.followedRows(); len(rows) > 0 {
		v.row = rows[0]
	}
}

// followedRows lists the rows that began as copies of the followed parent.
func (v *phaseView) followedRows() (rows []int) {
	for row := range v.rows {
		if v.rows[row].parent == v.followed && v.descended(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// drawFollowed marks the followed parent's copies, or its old place if it has none. It reports whether it has any.
func (v *phaseView) drawFollowed() bool {
	copies := draw.New(draw.Points, draw.Active).Named(msg.T("followed, and its copies")).For("child")
	for _, row := range v.followedRows() {
		copies.At = append(copies.At, v.placeOf(row))
	}
	found := len(copies.At) > 0
	if !found {
		copies.At = append(copies.At, v.place(v.parents[v.followed].genes))
	}
	v.Draw(familyLayer, copies)
	return found
}

// example is the fittest row; but while children are bred, the fittest of those to which the most
// happens, so that there is a cut and a mutation to follow.
func (v *phaseView) example() (row int) {
	if v.phase < reproducing {
		return fittest(v.rows)
	}
	interest := func(row int) (points int) {
		one := &v.rows[row]
		if v.isNewcomer(row) {
			return -1
		}
		if one.crossedGenes != v.parents[one.parent].genes {
			points += 2
		}
		if one.mutant != one.crossedGenes {
			points++
		}
		return points
	}
	for i := range v.rows {
		if more := interest(i) - interest(row); more > 0 || more == 0 && v.rows[i].cost < v.rows[row].cost {
			row = i
		}
	}
	return row
}

// genesOf returns a row's genes as they stand in this phase.
func (v *phaseView) genesOf(row int) genome {
	switch one := &v.rows[row]; v.phase {
	case reproducing:
		return v.parents[one.parent].genes
	case crossing:
		return one.crossedGenes
	case mutating:
		return one.mutant
	default:
		return one.genes
	}
}

func (v *phaseView) placeOf(row int) r2.Vec { return v.place(v.genesOf(row)) }

// reached reports whether the generation has come as far as a phase of breeding.
func (v *phaseView) reached(p phase) bool { return v.K > 0 && (v.phase == finished || v.phase >= p) }

// descended reports whether a row, as it stands, comes from the generation before.
func (v *phaseView) descended(row int) bool {
	return v.reached(reproducing) && (!v.isNewcomer(row) || !v.reached(mutating))
}

func (v *phaseView) wasCrossed(row int) bool {
	return v.descended(row) && v.reached(crossing) && v.rows[row].crossed
}

// mutations selects the bits in which mutation has changed a row.
func (v *phaseView) mutations(row int) genome {
	if !v.descended(row) || !v.reached(mutating) {
		return 0
	}
	return v.rows[row].mutant ^ v.rows[row].crossedGenes
}

// copies counts how often each of the generation before was drawn, and says which was drawn most.
func (v *phaseView) copies() (counts []int, most int) {
	counts = make([]int, len(v.parents))
	for i := range v.children {
		parent := v.children[i].parent
		if counts[parent]++; counts[parent] > counts[most] {
			most = parent
		}
	}
	return counts, most
}

func (v *phaseView) drawPopulation() {
	members := draw.New(draw.Points, draw.Member).Named(msg.T("individuals"))
	members.Pickable = true
	for row := range v.rows {
		members.At = append(members.At, v.placeOf(row))
	}
	switch v.phase {
	case evaluating:
		top := v.selector.share(fittest(v.rows))
		for row := range v.rows {
			members.Opacity = append(members.Opacity, 0.15+0.85*v.selector.share(row)/top)
		}
		members.Name = msg.T("individuals, the fitter the darker")
		v.drawLearning()
	case reproducing:
		members.Role, members.Name = draw.Parent, msg.T("drawn to reproduce")
		v.drawSelection()
	case crossing:
		v.drawMoves(draw.Guide, msg.T("moved by crossover"), func(one *individual) genome { return v.parents[one.parent].genes })
	case mutating:
		v.drawMoves(draw.Uphill, msg.T("moved by mutation"), func(one *individual) genome { return one.crossedGenes })
	case finished:
		v.drawLearning()
	}
	v.Draw(draw.Population, members)
	if v.renewed > 0 && v.reached(mutating) {
		v.Draw(draw.Population, draw.New(draw.Points, draw.Probe, members.At[len(v.rows)-v.renewed:]...).Named(msg.T("newcomers")))
	}
	if v.phase == finished {
		v.DrawBest(draw.Population, "")
	}
}

// maxLines bounds the lines of one kind, which in a large population would hide it.
const maxLines = 150

// drawMoves joins each row's place before this phase to its place now.
func (v *phaseView) drawMoves(role draw.Role, name msg.Text, before func(*individual) genome) {
	moves := draw.New(draw.Segments, role).Named(name)
	for row := range min(len(v.rows), maxLines) {
		if was := before(&v.rows[row]); was != v.genesOf(row) && v.descended(row) {
			moves.At = append(moves.At, v.place(was), v.placeOf(row))
		}
	}
	v.Draw(draw.Population, moves)
}

func (v *phaseView) drawSelection() {
	counts, most := v.copies()
	lost := draw.New(draw.Points, draw.Rejected).Named(msg.T("not drawn"))
	for i, count := range counts {
		if count == 0 {
			lost.At = append(lost.At, v.place(v.parents[i].genes))
		}
	}
	v.Draw(draw.Population, lost,
		draw.New(draw.Label, draw.Parent, v.place(v.parents[most].genes)).Labelled(msg.Count(counts[most], "{n} copy", "{n} copies")))
}

func (v *phaseView) drawLearning() {
	if v.hybrid == "none" {
		return
	}
	segments := draw.New(draw.Segments, draw.Probe).Named(msg.T("learnt, and inherited"))
	if v.hybrid == "baldwin" {
		segments.Name = msg.T("learnt, but not inherited")
	}
	for _, one := range v.rows[:min(len(v.rows), maxLines)] {
		segments.At = append(segments.At, v.place(one.mutant), one.evaluatedAt)
	}
	v.Draw(draw.Population, segments)
}

// drawFamily follows the highlighted row from its parents, through its crossing and mutation.
func (v *phaseView) drawFamily() {
	if v.followed >= 0 && !v.drawFollowed() {
		return
	}
	one := &v.rows[v.row]
	if v.descended(v.row) && v.reached(crossing) {
		parents := []int{one.parent}
		if one.crossed {
			parents = append(parents, one.mate)
		}
		for i, parent := range parents {
			w, letter := v.place(v.parents[parent].genes), [2]string{"A", "B"}[i]
			v.Draw(familyLayer,
				draw.New(draw.Segments, draw.Parent, w, v.place(one.crossedGenes)).For(letter),
				draw.New(draw.Points, draw.Parent, w).Labelled(msg.Raw(letter)).Named(msg.T("its parents")).For(letter))
		}
	}
	if v.mutations(v.row) != 0 {
		v.Draw(familyLayer, draw.New(draw.Arrows, draw.Uphill, v.place(one.crossedGenes), v.place(one.mutant)).
			Named(msg.T("its mutation")).For("mutation"))
	}
	if v.followed < 0 {
		v.Draw(familyLayer, draw.New(draw.Points, draw.Active, v.placeOf(v.row)).Named(msg.T("explained")).For("child"))
	}
}
