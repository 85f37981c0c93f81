package figure

import (
	"bytes"
	"image/gif"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
	"zigzag/server/render/style"
)

func TestEveryMethodsMarksAreWhereItPutThem(t *testing.T) {
	checked := map[draw.Shape]int{}
	for _, m := range methods.Methods() {
		r, f := record(t, firstSteps(m))
		pl, err := f.newPlot(1)
		if err != nil {
			t.Fatal(err)
		}
		run := pl.tracks[0]
		for _, mark := range run.details[pl.stepAt(run, 2)].Marks {
			l, role := f.lookOfMark(mark, f.theme.Runs[0])
			if !r.says(mark.Name.In(nil)) && len(mark.At) > 0 {
				t.Errorf("%s: the key lacks “%v”", m.ID, mark.Name)
			}
			if len(mark.At) < mark.ItemSize() || len(mark.Opacity) > 0 && mark.Opacity[0] == 0 {
				continue
			}
			// One point that the first item's ink must reach.
			w, within := mark.At[mark.ItemSize()-1], 1.5
			switch mark.Shape {
			case draw.Label, draw.Lines, draw.Cells:
				continue
			case draw.Points:
				within = 1.5 * role.Radius
			case draw.Arrows:
				within = style.Marks.Arrow.Least + 1
			case draw.Ellipses:
				w = r2.Add(mark.At[0], mark.At[1])
			case draw.Corners:
				w, within = mark.At[1], style.Marks.Corner.Side+1
			}
			pr := pl.along(mark.Edge)
			at, first := pr.place(w), pr.place(mark.At[0])
			if visible := mark.Shape == draw.Points || distance(first, at) > 3*style.Marks.Corner.Least; !visible || !inside(pl.area, at) {
				continue
			}
			if checked[mark.Shape]++; !r.has(l.colour, at, within) {
				t.Errorf("%s: no %s of the role %s at %v", m.ID, mark.Shape, mark.Role, w)
			}
		}
	}
	for _, shape := range []draw.Shape{draw.Points, draw.Path, draw.Area, draw.Segments, draw.Arrows, draw.Boxes, draw.Ellipses} {
		if checked[shape] == 0 {
			t.Errorf("no %s were checked", shape)
		}
	}
}

func TestThePlotHasItsContoursAndEveryStep(t *testing.T) {
	const link = "f=x^2+y^2&domain=-5,5,-5,5&start=4,2&run=gd,eta:0.25&steps=4&layers=no-moves"
	r, f := record(t, link)
	pl, err := f.newPlot(1)
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range []r2.Vec{xy(4, 2), xy(2, 1), xy(1, 0.5), xy(0.5, 0.25)} {
		if !r.has(f.theme.Runs[0], pl.place(w), 0.01) {
			t.Errorf("the path misses %v", w)
		}
	}
	// Each level of this surface is a circle round the origin.
	for _, level := range pl.backdrop.Levels {
		radius := distance(pl.place(xy(math.Sqrt(level), 0)), pl.place(r2.Vec{}))
		onIt := func(at r2.Vec) bool { return math.Abs(distance(at, pl.place(r2.Vec{}))-radius) < 0.5 }
		if level < 25 && !slices.ContainsFunc(r.points[f.theme.Contour], onIt) {
			t.Errorf("there is no contour at the cost %v", level)
		}
	}
	if len(pl.backdrop.Levels) < 5 {
		t.Errorf("the levels are %v", pl.backdrop.Levels)
	}
}

func TestLabelsAreWrittenUnlessTheyWouldPileUp(t *testing.T) {
	const link = "start=-4,1&run=momentum,eta:0.15,beta:0.7"
	detail := enginetest.Detail(t, link, engine.Watch{From: 2})
	labels := slices.DeleteFunc(detail.Marks, func(m draw.Mark) bool { return m.Label.IsZero() })
	early, _ := record(t, link+"&at=2")
	late, _ := record(t, link+"&at=60")
	for _, m := range labels {
		if words := m.Label.In(nil); !early.says(words) || late.says(words) {
			t.Errorf("“%s” is written at step 2: %v; at the minimum: %v", words, early.says(words), late.says(words))
		}
	}
	if len(labels) < 2 || !late.says("λmax = 10") {
		t.Errorf("%d labels; the surface's: %v", len(labels), late.says("λmax = 10"))
	}
}

func TestOtherRunsShowWhatThePageShowsOfThem(t *testing.T) {
	violet := style.Default.Light.Colours["violet"]
	for link, shown := range map[string]bool{"run=momentum&run=gd&at=3": true, "run=momentum&run=gd&at=3&focus=2": false} {
		if r, _ := record(t, link); len(r.points[violet]) > 0 != shown {
			t.Errorf("%s: momentum's arrow is shown: %v", link, !shown)
		}
	}
	for link, shown := range map[string]bool{"run=gd&run=newton&at=1": true, "run=gd&run=newton&run=gd&run=gd&at=1": false} {
		if r, _ := record(t, link); r.says("quadratic model") != shown {
			t.Errorf("%s: Newton's model is shown: %v", link, !shown)
		}
	}
}

func TestAnAnimationFromTheStartPlaysTheWholeRun(t *testing.T) {
	for keys, frames := range map[string]int{"&at=0": 6, "&at=2": 3, "&by=evals&at=1": 7} {
		film, err := gif.DecodeAll(bytes.NewReader(write(t, "run=gd&steps=5"+keys, "gif", Options{Width: 64, Height: 64})))
		if err != nil || len(film.Image) != frames {
			t.Errorf("%s: %v, %d frames", keys, err, len(film.Image))
		}
	}
}

func TestRunsKeepTheirLabelsAndStarts(t *testing.T) {
	r, f := record(t, "start=-4,1&run=gd,label:Slow, but sure&run=gd,start.x:3,label:速い&at=0")
	pl, err := f.newPlot(1)
	if err != nil || !r.says("Slow, but sure") || !r.says("速い") || !r.has(f.theme.Ink, pl.place(xy(3, 1)), 6) || !r.has(f.theme.Ink, pl.place(xy(-4, 1)), 6) {
		t.Errorf("%v: %v", err, r.texts)
	}
}

func TestATypedRuleKeepsItsLabel(t *testing.T) {
	if r, _ := record(t, "def=m:w-=eta*g&run=m,label:My try"); !r.says("My try") {
		t.Error(r.texts)
	}
}

func TestACrowdedKeyKeepsEveryName(t *testing.T) {
	const link = "surface=rosenbrock&run=gd&run=momentum&run=adam&run=bfgs&run=cg&run=nelder-mead&run=pso&run=cmaes&at=3&focus=8&lang=es"
	r, f := record(t, link)
	checkText(t, link, r, f)
}

func TestASkewedDomainFillsThePlotAndMarksNoRightAngle(t *testing.T) {
	r, f := record(t, "f=(x-500)^2/1e4+100*y^2&domain=0,1000,-1,1&run=steepest&at=2")
	pl, err := f.newPlot(1)
	if err != nil || distance(pl.place(xy(1000, 1)), xy(pl.area.Max.X, pl.area.Min.Y)) > 1e-6 || !r.says("x and y have different scales") {
		t.Fatal(err, r.texts)
	}
	isCorner := func(m draw.Mark) bool { return m.Shape == draw.Corners }
	if run := pl.tracks[0]; !slices.ContainsFunc(run.details[2].Marks, isCorner) || slices.ContainsFunc(pl.marksOf(run, 2).marks, isCorner) {
		t.Error("the method's right angle is drawn, or it has none")
	}
}
