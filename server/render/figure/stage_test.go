package figure

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/experiment/screen"
	"zigzag/engine/methods"
	"zigzag/server/lang"
	"zigzag/server/render/canvas"
	"zigzag/server/render/chart"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// recorder is a canvas that keeps what is drawn.
type recorder struct {
	// points holds the vertices and centres by their colour, whatever its opacity.
	points map[string][]r2.Vec
	texts  []canvas.Text
	images []*image.Paletted
}

func (r *recorder) Fill(c color.NRGBA, polygons ...[]r2.Vec) {
	r.points[style.Hex(c)] = append(r.points[style.Hex(c)], slices.Concat(polygons...)...)
}
func (r *recorder) Stroke(pen canvas.Pen, lines ...[]r2.Vec)          { r.Fill(pen.Ink, lines...) }
func (r *recorder) Discs(c color.NRGBA, _ float64, centres ...r2.Vec) { r.Fill(c, centres) }
func (r *recorder) Image(picture *image.Paletted, _ r2.Box)           { r.images = append(r.images, picture) }
func (r *recorder) Text(t canvas.Text)                                { r.texts = append(r.texts, t) }

func (r *recorder) has(colour string, at r2.Vec, within float64) bool {
	return slices.ContainsFunc(r.points[colour], func(p r2.Vec) bool { return distance(p, at) <= within })
}

// says reports whether the text holds some words, wherever its lines break.
func (r *recorder) says(words string) bool {
	var all strings.Builder
	for _, text := range r.texts {
		all.WriteString(text.Line)
	}
	return strings.Contains(strings.ReplaceAll(all.String(), " ", ""), strings.ReplaceAll(words, " ", ""))
}

func record(t *testing.T, link string) (*recorder, *figure) {
	t.Helper()
	e := enginetest.Parse(t, link)
	r, f := &recorder{points: map[string][]r2.Vec{}}, newFigure(t.Context(), e, Options{Width: 900, Height: 600, Dictionary: lang.Match(e.Lang).Words})
	if err := f.paintStill(r); err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return r, f
}

func boxOf(text canvas.Text) r2.Box {
	width, height := text.Font.Width(text.Line), canvas.CapHeight*text.Font.Size
	if text.Turned {
		return r2.NewBox(text.At.X-height, text.At.Y+text.Align*width, text.At.X, text.At.Y-(1-text.Align)*width)
	}
	return r2.NewBox(text.At.X-text.Align*width, text.At.Y-height, text.At.X+(1-text.Align)*width, text.At.Y)
}

// checkText fails if any text is cut short, leaves the sheet or covers other text.
func checkText(t *testing.T, link string, r *recorder, f *figure) {
	t.Helper()
	for i, text := range r.texts {
		if box := boxOf(text); !inside(f.sheet, box.Min) || !inside(f.sheet, box.Max) || strings.HasSuffix(text.Line, "…") && len(text.Line) > len("…") {
			t.Errorf("%s: “%s” does not fit", link, text.Line)
		}
		for _, other := range r.texts[:i] {
			// The signs of an equation may reach over one another.
			if f.View.Stage.Picture != screen.Why && overlap(grown(boxOf(text), -0.1), boxOf(other)) {
				t.Errorf("%s: “%s” covers “%s”", link, text.Line, other.Line)
			}
		}
	}
}

func firstSteps(m *engine.Method) string {
	return "surface=" + methods.SurfacesFor(m)[0] + "&steps=3&at=2&run=" + m.ID
}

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

func TestEveryPictureOfEveryMethodIsDrawnAndItsTextFits(t *testing.T) {
	for i, m := range methods.Methods() {
		language := experiment.Languages[i%len(experiment.Languages)]
		link, words := firstSteps(m)+"&lang="+language, lang.Match(language).Words
		titles := map[string]msg.Text{"plot": m.Name, "why": m.Name}
		charts, err := chart.All(t.Context(), enginetest.Parse(t, link), &style.Default.Light, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range charts {
			titles["chart:"+c.ID] = c.Title
		}
		_, f := record(t, link)
		detail, err := f.focusedDetail(true)
		if err != nil {
			t.Fatal(err)
		}
		for _, panel := range detail.Panels {
			titles["views"], titles["views:"+panel.ID] = panel.Title, panel.Title
		}
		for stage, title := range titles {
			r, f := record(t, link+"&stage="+stage)
			if checkText(t, link+"&stage="+stage, r, f); !r.says(title.In(words)) {
				t.Errorf("%s&stage=%s does not say “%s”", link, stage, title.In(words))
			}
		}
	}
}

// tickAt returns the middle of a tick's label.
func (r *recorder) tickAt(t *testing.T, label string, align float64) r2.Vec {
	t.Helper()
	i := slices.IndexFunc(r.texts, func(text canvas.Text) bool { return text.Line == label && text.Align == align })
	if i < 0 {
		t.Fatalf("there is no tick %s among %v", label, r.texts)
	}
	return boxOf(r.texts[i]).Center()
}

func TestACurveLiesWhereAChartsAxesSay(t *testing.T) {
	// Each step leaves a tenth of the distance, so the costs are 100, 1, 0.01, …
	const link = "f=x^2+y^2&start=10,0&run=gd,eta:0.45&steps=3&stage=chart"
	for _, keys := range []string{"", "&xscale=log", "&span=1,2"} {
		r, _ := record(t, link+keys)
		for step, cost := range map[string]string{"1": "1", "2": "0.01"} {
			if at := xy(r.tickAt(t, step, centred).X, r.tickAt(t, cost, right).Y); !r.has(style.Default.Light.Runs[0], at, 0.1) {
				t.Errorf("%s: step %s is not at the cost %s", keys, step, cost)
			}
		}
	}
}

func TestWhyHoldsTheStepsSentenceAndNumbers(t *testing.T) {
	const link = "f=x^2+y^2&start=10,6&run=gd,eta:0.375&at=1"
	r, _ := record(t, link+"&stage=why")
	for _, words := range []string{enginetest.Detail(t, link, engine.Watch{From: 1}).Sentence.In(nil), "w←w−", "0.375", "2.5", "1.5"} {
		if !r.says(words) {
			t.Errorf("“%s” is not in %v", words, r.texts)
		}
	}
}

func TestAViewShowsItsMarks(t *testing.T) {
	r, f := record(t, "surface=himmelblau&run=ga,pop:10,bits:8,pm:0&at=0&stage=views:genes")
	ones, zeros := 0, 0
	for _, panel := range enginetest.Detail(t, f.Core(), engine.Watch{}).Panels {
		for _, m := range enginetest.Select(panel.Marks, draw.Cells, draw.Bits) {
			if panel.ID == "genes" {
				ones, zeros = bytes.Count(m.Cells, []byte{draw.BitSet}), bytes.Count(m.Cells, []byte{0})
			}
		}
	}
	squares := func(flags byte) int {
		return len(r.points[style.Hex(f.bitColour(flags, look{colour: f.theme.Ink}))]) / 4
	}
	if ones+zeros != 160 || squares(draw.BitSet) != ones || squares(0) != zeros {
		t.Errorf("%d ones and %d zeros are drawn as %d and %d squares", ones, zeros, squares(draw.BitSet), squares(0))
	}
}

func TestMapsAreDrawnWithTheirKeys(t *testing.T) {
	const wells = "f=(x^2-1)^2+y^2&domain=-2,2,-2,2&run=newton&steps=8"
	for link, wanted := range map[string][]string{
		wells + "&map=basins":                                   {"minimum at (1, 0)", "steps taken", "from each start"},
		wells + "&stage=map":                                    {"minimum at (−1, 0)"},
		"run=momentum&map=sweep,x:eta,y:beta,n:8&stage=map":     {"momentum β", "limit of stability", "diverged"},
		"run=gd&map=sweep,x:eta,n:8&stage=map":                  {"steps to converge", "2/λmax"},
		"run=cg&map=sweep,x:rule&stage=map&lang=ja":             {"pr"},
		"surface=wells&run=pso&steps=5&map=seeds,n:9&stage=map": {"of 9 seeds", "quartiles"},
		"surface=wells&run=pso&steps=5&map=seeds,n:9":           {"of 9 seeds", "ended elsewhere"},
	} {
		r, f := record(t, link)
		checkText(t, link, r, f)
		for _, words := range wanted {
			if !r.says(words) {
				t.Errorf("%s does not say “%s”", link, words)
			}
		}
		if strings.Contains(link, "seeds") {
			continue
		}
		// The cells fill their area: none of its corners is clear.
		if len(r.images) != 1 || r.images[0].Pix[0] == 0 || r.images[0].Pix[len(r.images[0].Pix)-1] == 0 {
			t.Errorf("%s has %d images, or one with a gap", link, len(r.images))
		}
	}
}

func TestWhatAFormatCannotShowIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"svg", "camera=0,30,4", "3-D"}, {"gif", "camera=0,30,4", "3-D"}, {"gif", "stage=chart", "SVG, a PDF or a PNG"},
		{"pdf", "stage=chart:nothing", "convergence"}, {"png", "run=newton&stage=views", "no views"},
		{"svg", "run=ga&stage=views:nothing", "genes"}, {"svg", "run=ga&map=basins", "local methods"},
	} {
		var file bytes.Buffer
		err := Write(t.Context(), &file, enginetest.Parse(t, c[1]), c[0], Options{})
		if _, refused := errors.AsType[*experiment.InputError](err); !refused || !strings.Contains(err.Error(), c[2]) || file.Len() > 0 {
			t.Errorf("%s as %s: %v", c[1], c[0], err)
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

func TestEveryStageSurvivesWildRunsAtAnySize(t *testing.T) {
	for _, link := range []string{
		"surface=rosenbrock&run=gd,eta:1e300&scale=linear", "f=sqrt(-1-x^2)&run=cg", "f=0*x*y&run=steepest", "f=-exp(x^2+y^2)&run=bfgs",
		"run=cg&span=999999999999,1e12&xscale=log", "surface=himmelblau&steps=2&run=ga,pop:1000&present=1",
	} {
		for _, stage := range []string{"chart", "views", "why", "map&map=sweep,n:2"} {
			for _, size := range []image.Point{{64, 64}, {420, 280}, {430, 900}, {1500, 280}} {
				err := Write(t.Context(), io.Discard, enginetest.Parse(t, link+"&stage="+stage), "png", Options{Width: size.X, Height: size.Y})
				if _, refused := errors.AsType[*experiment.InputError](err); err != nil && !refused {
					t.Errorf("%s, %s, %v: %v", link, stage, size, err)
				}
			}
		}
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
