package figure

import (
	stdmaps "maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/render/backdrop"
	"zigzag/server/render/mapview"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// plot is the picture of the runs on the surface's contours.
type plot struct {
	*figure
	tracks, ghosts []*track
	// times holds each frame's playhead. Time is that of the frame being drawn.
	times []int
	time  int

	stretch      surfaces.Sym
	scalesDiffer bool
	projection
	title   title
	key     key
	caption caption
	axes    axes

	backdrop      *backdrop.Backdrop
	contourLabels []backdrop.Label
	// drawing is a map of basins or of many seeds, or nil.
	drawing *mapview.Drawing
	trails  map[*track]*trail
}

func paintPlot(p pen) error {
	pl, err := p.newPlot(1)
	if err != nil {
		return err
	}
	pl.paintBackground(p)
	if !p.options.NoRuns {
		pl.paintRuns(p)
	}
	return nil
}

// newPlot makes the runs and lays out a plot of up to so many frames.
func (f *figure) newPlot(frames int) (*plot, error) {
	if f.View.ThreeD {
		return nil, experiment.Refuse("camera", msg.T("A figure cannot show the 3-D view. Leave “camera” out of the link for the view from above."))
	}
	pl := &plot{figure: f, stretch: surfaces.Identity, trails: map[*track]*trail{}}
	if stretch, ok := f.Problem.Stretch(); ok && f.View.Stretch {
		pl.stretch = stretch
	}
	pl.scalesDiffer = plane.Skewed(f.Surface.Domain) && pl.stretch == surfaces.Identity
	if err := pl.play(frames); err != nil {
		return nil, err
	}
	if err := pl.layOut(); err != nil {
		return nil, err
	}
	// An animation draws its trails in every frame, and a race has many.
	mostSpots := 30e3 / math.Sqrt(float64(len(pl.times)*len(pl.tracks)))
	for _, t := range pl.tracks {
		pl.trails[t] = newTrail(&pl.projection, t.steps, t.Method.TrailOn(pl.Surface), mostSpots)
	}
	for _, t := range pl.ghosts {
		pl.trails[t] = newTrail(&pl.projection, t.steps, engine.Joined, mostSpots)
	}
	return pl, f.err
}

// play makes the runs, chooses the frames, and makes the runs again for those frames' marks.
func (pl *plot) play(frames int) (err error) {
	// The runs' share of the progress is their work against a guess at the drawing's.
	share := pl.Work() / (pl.Work() + 5e7*math.Sqrt(float64(frames)))
	if hasMap(pl.Experiment) {
		share = 0
	}
	if pl.tracks, err = pl.recordAll(pl.Experiment, share/2); err != nil {
		return err
	}
	if pin := pl.View.Pin; pin != nil {
		if pl.ghosts, err = pl.recordAll(pin, 0); err != nil {
			return err
		}
	}
	pl.times = pl.frameTimes(pl.tracks, frames)
	pl.time = pl.times[len(pl.times)-1]
	for i, t := range pl.tracks {
		if pl.showsMarks(t) {
			if err := pl.watch(t, pl.times, false); err != nil {
				return err
			}
		}
		pl.report(share * (1 + float64(i+1)/float64(len(pl.tracks))) / 2)
	}
	return nil
}

// layOut places the plot's parts. The key lists what the contours and the map hold, and those need
// the area, so the parts are placed twice.
func (pl *plot) layOut() (err error) {
	pl.placeParts()
	first := pl.area
	if err := pl.traceContours(); err != nil {
		return err
	}
	if hasMap(pl.Experiment) {
		if pl.drawing, err = pl.drawMap(pl.sight(), pl.pixelsOf(pl.sight())); err != nil {
			return err
		}
	}
	if pl.placeParts(); pl.area != first {
		return pl.traceContours()
	}
	return nil
}

func (pl *plot) placeParts() {
	name, place := pl.surfaceName(), besideIf(isWide(pl.room()))
	if pl.stretch != surfaces.Identity {
		name = msg.T("{surface}, stretched by √H", "surface", name)
	}
	var notes []msg.Text
	xName, yName := pl.Surface.Axes()
	if pl.scalesDiffer {
		notes = append(notes, msg.T("{x} and {y} have different scales", "x", xName, "y", yName))
	}
	// Basins cover the area as it is first placed, so nothing that they add may change it.
	if hasMap(pl.Experiment) && mapKind(pl.Experiment) == maps.Basins {
		notes = append(notes, msg.T("The colours show where {run} goes from each start.", "run", pl.runName(pl.View.Focus)))
		if place == below {
			place = belowFixed
		}
	} else if pl.drawing != nil {
		notes = append(notes, msg.Raw(pl.drawing.Note))
	}
	if kind := mapKind(pl.Experiment); !pl.View.Stage.Named && (kind == maps.Sweep || kind == maps.Seeds) {
		notes = append(notes, msg.T("The link also has a map. Add “stage=map” to draw that, or “stage=plot” to remove this note."))
	}
	var room r2.Box
	pl.title, room = pl.placeTitle(pl.room(), titleFont, pl.translate(name), pl.clock(pl.time))
	pl.caption, room = pl.placeCaption(room, pl.joined(notes...))
	pl.key, room = pl.placeKey(room, pl.keyEntries(), place)
	pl.axes = pl.placeAxes(room, func(area r2.Box) (x, y axis) {
		if pl.projection = fitted(area, pl.View.Box, pl.stretch); pl.scalesDiffer || pl.Surface.IsCurve() {
			pl.projection = filled(area, pl.View.Box)
		}
		edges := pl.edges()
		return axis{name: xName, from: edges.Min.X, to: edges.Max.X}, axis{name: yName, from: edges.Min.Y, to: edges.Max.Y}
	})
}

// pixelsOf returns the width and the height of a box of the plane, as it is drawn.
func (pl *plot) pixelsOf(box r2.Box) r2.Vec {
	return xy(box.Size().X*r2.Norm(pl.perX), box.Size().Y*r2.Norm(pl.perY))
}

// keyEntries explains the runs, a map, and the named marks of the surface and of every frame.
func (pl *plot) keyEntries() []entry {
	var entries []entry
	if pl.drawing != nil && pl.drawing.Kind == maps.Basins {
		entries = mapEntries(pl.drawing)
	}
	if len(pl.starts()) > 0 {
		entries = append(entries, entry{name: pl.translate(msg.T("start")), sample: func(p pen, box r2.Box) { p.paintStart(box.Center()) }})
	}
	if pl.backdrop != nil {
		set := pl.surfaceMarks()
		if pl.backdrop.Validation > 0 {
			set.marks = append(slices.Clip(set.marks), draw.New(draw.Path, draw.Validation, r2.Vec{}).Named(engine.Validation.Label))
		}
		entries = append(entries, pl.entries(set)...)
	}
	entries = append(entries, pl.entries(pl.overlay())...)
	for _, t := range slices.Concat(pl.tracks[pl.View.Focus:], pl.tracks[:pl.View.Focus]) {
		for _, k := range slices.Sorted(stdmaps.Keys(t.details)) {
			entries = append(entries, pl.entries(pl.marksOf(t, k))...)
		}
	}
	return append(pl.runEntries(), distinct(entries)...)
}

// overlay marks where the runs of many seeds ended.
func (pl *plot) overlay() markSet {
	if pl.drawing == nil {
		return markSet{}
	}
	return markSet{marks: pl.drawing.Marks, opacity: 1}
}
