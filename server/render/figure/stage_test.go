package figure

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/server/lang"
	"zigzag/server/render/canvas"
	"zigzag/server/render/chart"
	"zigzag/server/render/mathtext"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

func TestAMapsCellsAreTheRightWayUp(t *testing.T) {
	// On this surface momentum is stable for η < 1 + β, so of the top and the bottom at η = 1.35 only the bottom diverges.
	r, _ := record(t, "f=x^2+y^2&start=3,4&steps=2000&run=momentum&stage=map&map=sweep,x:eta,x.min:0,x.max:1.8,y:beta,y.min:0,y.max:0.9,n:2")
	cells := r.images[0]
	pale := func(row int) bool {
		return color.GrayModel.Convert(cells.At(cells.Rect.Dx()-1, row)).(color.Gray).Y > 190
	}
	isRed := func(row int) bool {
		red, green, _, _ := cells.At(cells.Rect.Dx()-1, row).RGBA()
		return red > green+0x2000 && pale(row)
	}
	if bottom := cells.Rect.Dy() - 1; isRed(0) || !isRed(bottom) {
		t.Errorf("the top is %v and the bottom %v", cells.At(cells.Rect.Dx()-1, 0), cells.At(cells.Rect.Dx()-1, bottom))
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

// The corpus has every method on every surface, and so nearly every equation.
func TestEveryEquationOfTheCorpusCanBeSet(t *testing.T) {
	corpus, err := os.ReadFile("../../../engine/methods/testdata/corpus.tsv")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for row := range strings.Lines(string(corpus)) {
		link, _, _ := strings.Cut(row, "\t")
		enginetest.RunWatched(t, link, &engine.Watch{Shows: enginetest.AllLayers, Detail: func(d *engine.Detail) bool {
			for _, equation := range d.Equations {
				if key := equation.Rule + equation.Worked; !seen[key] {
					seen[key] = true
					if _, err := mathtext.Set(equation.Rule+" "+equation.Filled(), 20, 1e6); err != nil {
						t.Errorf("%s: %v", link, err)
					}
				}
			}
			return d.K < 5
		}})
	}
	if len(seen) < 100 {
		t.Errorf("only %d equations were seen", len(seen))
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
	if family, _ := record(t, "surface=himmelblau&run=ga&at=2&stage=views:family"); !family.says("child") {
		t.Error("the view of the parents has no labels")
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

func TestAMapThatIsLeftOutIsNamed(t *testing.T) {
	for link, named := range map[string]bool{
		"run=gd&map=sweep,x:eta,n:4": true, "run=ga&steps=3&map=seeds,n:4": true, "run=gd&map=sweep,x:eta,n:4&stage=plot": false, "run=gd": false,
	} {
		if r, _ := record(t, link); r.says("stage=map") != named {
			t.Errorf("%s: the note is there: %v", link, !named)
		}
	}
}

func TestContoursCarryTheirCosts(t *testing.T) {
	r, _ := record(t, "surface=himmelblau&run=cg")
	labels := 0
	for _, text := range r.texts {
		if text.Font.Size == style.Marks.Contour.LabelSize && text.Halo.A > 0 {
			labels++
		}
	}
	if labels < 3 {
		t.Errorf("%d contours have labels", labels)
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
