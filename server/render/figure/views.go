package figure

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/experiment"
	"zigzag/server/render/canvas"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

var panelTitleFont = canvas.Font{Style: canvas.Bold, Size: 14}

// paintViews draws one view of the step on show, or all of them in a grid.
func paintViews(p pen) error {
	detail, err := p.focusedDetail(true)
	if err != nil {
		return err
	}
	panels, err := p.choosePanels(detail.Panels, detail.K)
	if err != nil {
		return err
	}
	run, when := p.runName(p.View.Focus), msg.T("step {k}", "k", detail.K)
	if len(panels) == 1 {
		p.paintPanel(p.paintTitle(p.room(), titleFont, p.translate(panels[0].Title), p.joined(run, when)), panels[0])
		return nil
	}
	room := p.paintTitle(p.room(), titleFont, p.translate(run), p.joined(p.surfaceName(), when))
	// A view that is only a note needs no cell of its own.
	var notes []msg.Text
	panels = slices.DeleteFunc(panels, func(panel draw.Panel) bool {
		if len(panel.Marks) == 0 {
			notes = append(notes, msg.T("{title}: {note}", "title", panel.Title, "note", panel.Note))
		}
		return len(panel.Marks) == 0
	})
	room = p.paintCaption(room, p.translate(msg.Sentences(notes...)))
	for i, cell := range gridOf(room, len(panels)) {
		p.paintPanel(p.paintTitle(cell, panelTitleFont, p.translate(panels[i].Title), ""), panels[i])
	}
	return nil
}

// choosePanels picks those of step k's panels that the stage names.
func (f *figure) choosePanels(panels []draw.Panel, k int) ([]draw.Panel, error) {
	if len(panels) == 0 {
		return nil, experiment.Refuse("stage", msg.T("{run} has no views at step {k}.", "run", f.Label(f.View.Focus), "k", k))
	}
	id := f.View.Stage.ID
	if id == "" {
		return panels, nil
	}
	var ids []string
	for _, panel := range panels {
		ids = append(ids, panel.ID)
	}
	if i := slices.Index(ids, id); i >= 0 {
		return panels[i : i+1], nil
	}
	return nil, experiment.Refuse("stage", msg.T("Step {k} has no view “{id}”. It has: {ids}.", "k", k, "id", msg.Quote(id), "ids", strings.Join(ids, ", ")))
}

// gridOf cuts a box into so many cells, column by column. If they do not come out even, the first
// column has fewer and taller ones, since a method's first view is its main one.
func gridOf(room r2.Box, count int) (cells []r2.Box) {
	const gap = 1.5 * margin
	size := r2.Add(room.Size(), xy(gap, gap))
	columns := min(max(int(math.Round(math.Sqrt(float64(count)*size.X/size.Y))), 1), count)
	for column := range columns {
		rows := (count - len(cells)) / (columns - column)
		cell := xy(size.X/float64(columns), size.Y/float64(rows))
		for row := range rows {
			corner := r2.Add(room.Min, xy(float64(column)*cell.X, float64(row)*cell.Y))
			cells = append(cells, r2.Box{Min: corner, Max: r2.Add(corner, r2.Sub(cell, xy(gap, gap)))})
		}
	}
	return cells
}

// paintPanel draws a panel with its key and its note, but not its title.
func (p pen) paintPanel(room r2.Box, panel draw.Panel) {
	note := p.translate(panel.Note)
	if len(panel.Marks) == 0 {
		if !p.thumbnail {
			p.writeLines(nameFont.Wrap(note, room.Size().X, int(room.Size().Y/lineHeight(nameFont))), nameFont, p.theme.Ink, room.Min)
		}
		return
	}
	set := markSet{marks: panel.Marks, runColour: p.theme.Runs[p.View.Focus], opacity: 1, labelled: true}
	room = p.paintCaption(room, note)
	room = p.paintKey(room, distinct(p.entries(set)), besideIf(panel.Square && isWide(room) && room.Size().X > leastWidth))
	var view r2.Box
	view.Min.X, view.Max.X = opened(panel.Box.Min.X, panel.Box.Max.X)
	view.Min.Y, view.Max.Y = opened(panel.Box.Min.Y, panel.Box.Max.Y)
	var pr projection
	a := p.placeAxes(room, func(area r2.Box) (x, y axis) {
		if pr = filled(area, view); panel.Square {
			pr = fitted(area, view, surfaces.Identity)
		}
		edges := pr.edges()
		return axis{name: p.translate(panel.X), from: edges.Min.X, to: edges.Max.X, bare: panel.X.IsZero()},
			axis{name: p.translate(panel.Y), from: edges.Min.Y, to: edges.Max.Y, bare: panel.Y.IsZero()}
	})
	a.paint(p)
	inner := p.labelling(a.area)
	inner.paintMarks(&pr, set)
	inner.paintLabels()
}
