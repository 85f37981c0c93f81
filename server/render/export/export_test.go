package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/engine/maps"
	"zigzag/engine/methods"
	"zigzag/server/lang"
	"zigzag/surfaces"
)

// halving takes (4, 2) to (2, 1) and then to (1, 0.5), so every number is known exactly.
const halving = "f=x^2+y^2&domain=-5,5,-5,5&start=4,2&steps=2&run=gd,eta:0.25"

func runsAs(t *testing.T, format, link string) string {
	t.Helper()
	var out bytes.Buffer
	if err := Formats[format].Write(t.Context(), &out, enginetest.Parse(t, link), Options{Language: lang.Match("en")}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func mapAs(t *testing.T, format, link string) string {
	t.Helper()
	e := enginetest.Parse(t, link)
	m, err := maps.Parse(e)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := MapFormats[format].Write(t.Context(), &out, e, m, MapOptions{Options: Options{Language: lang.Match("en")}}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// columns reads a CSV file, whose rows must be of one length, into its columns by their headings.
func columns(t *testing.T, file string) map[string]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	joined := map[string]string{}
	for c, heading := range rows[0] {
		var cells []string
		for _, row := range rows[1:] {
			cells = append(cells, row[c])
		}
		joined[heading] = strings.Join(cells, "|")
	}
	return joined
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

func TestCSVHoldsEveryStep(t *testing.T) {
	got := columns(t, runsAs(t, "csv", halving))
	for heading, want := range map[string]string{
		"run": "1|1|1", "method": "gd|gd|gd", "k": "0|1|2", "x": "4|2|1", "y": "2|1|0.5",
		"cost": "20|5|1.25", "grad_x": "8|4|2", "grad_y": "4|2|1", "evals": "1|2|3",
	} {
		if got[heading] != want {
			t.Errorf("%s is %s, not %s", heading, got[heading], want)
		}
	}
}

func TestCSVLeavesEmptyWhatARunLacks(t *testing.T) {
	got := columns(t, runsAs(t, "csv", halving+"&run=anneal,t0:7,schedule:constant"))
	if got["run"] != "1|1|1|2|2|2" || got["grad_x"] != "8|4|2|||" {
		t.Errorf("got %v", got)
	}
	found := false
	for _, cells := range got {
		found = found || strings.HasPrefix(cells, "|||") && strings.HasSuffix(cells, "|7|7")
	}
	if !found {
		t.Errorf("no column has the temperature of the second run alone: %v", got)
	}
	if cost := columns(t, runsAs(t, "csv", "f=ln(x)+y^2&start=-1,0&run=gd"))["cost"]; cost != "" {
		t.Errorf("a cost with no value is written %q", cost)
	}
}

func TestJSONHoldsStepsAndVerdicts(t *testing.T) {
	type point struct {
		K, Evals int
		W, Grad  []float64
		Cost     float64
	}
	text := runsAs(t, "json", halving+"&run=newton&colour=red")
	got := decode[struct {
		Link     string
		Warnings []string
		Surface  struct{ Domain []float64 }
		Runs     []struct {
			Method, Status, Reason string
			Steps                  []point
			Best                   point
		}
	}](t, text)
	if len(got.Runs) != 2 || len(got.Warnings) != 1 || !slices.Equal(got.Surface.Domain, []float64{-5, 5, -5, 5}) || !strings.Contains(text, "&start=4,2&") {
		t.Fatalf("got %s", text)
	}
	gd, step := got.Runs[0], got.Runs[0].Steps[1]
	if gd.Method != "gd" || gd.Status != "budget" || gd.Reason == "" || gd.Best.Cost != 1.25 || got.Runs[1].Status != "converged" {
		t.Errorf("got %+v", got.Runs)
	}
	if step.K != 1 || step.Evals != 2 || step.Cost != 5 || !slices.Equal(step.W, []float64{2, 1}) || !slices.Equal(step.Grad, []float64{4, 2}) {
		t.Errorf("step 1 is %+v", step)
	}
}

func TestLabelsStayTextInEveryFormat(t *testing.T) {
	const link = `steps=0&run=gd,label:=SUM("a", 1)&run=cg`
	if got := columns(t, runsAs(t, "csv", link))["label"]; got != `'=SUM("a", 1)|` {
		t.Errorf("CSV: %s", got)
	}
	if got := decode[struct{ Runs []struct{ Label string } }](t, runsAs(t, "json", link)).Runs; got[0].Label != `=SUM("a", 1)` || got[1].Label != "" {
		t.Errorf("JSON: %v", got)
	}
}

func TestAMapOfBasinsVariesARunsOwnStart(t *testing.T) {
	if got := columns(t, mapAs(t, "csv", strings.Replace(twoWells, "newton", "newton,start.x:1.5", 1)))["last_x"]; got != "-1|1|-1|1" {
		t.Errorf("the runs end at %s", got)
	}
	if got := columns(t, mapAs(t, "csv", "steps=0&start=1,2&run=gd,start.x:3&map=sweep,n:2")); got["last_x"] != "3|3" || got["last_y"] != "2|2" {
		t.Errorf("a sweep gives %v", got)
	}
}

func TestTheTableEndsWithTheVerdict(t *testing.T) {
	table := strings.Join(strings.Fields(runsAs(t, "table", halving)), " ")
	for _, want := range []string{"Gradient descent k evals x y cost |g|", " 1 2 2 1 5 4.47214 ", "budget: ", "Best: cost 1.25 at (1, 0.5)."} {
		if !strings.Contains(table, want) {
			t.Errorf("%q is not in %s", want, table)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteIsReported(t *testing.T) {
	for name, format := range Formats {
		if err := format.Write(t.Context(), fullDisk{}, enginetest.Parse(t, halving), Options{Language: lang.Match("en")}); !errors.Is(err, errFull) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// In each half of this surface, Newton's method goes to the minimum on that side.
const twoWells = "f=(x^2-1)^2+y^2&domain=-2,2,-1,1&run=newton&map=basins,n:2"

func TestAMapListsItsCellsRowByRow(t *testing.T) {
	got := columns(t, mapAs(t, "csv", twoWells))
	if got["start.x"] != "-1|1|-1|1" || got["start.y"] != "-0.5|-0.5|0.5|0.5" || got["last_x"] != "-1|1|-1|1" || got["steps"] != "1|1|1|1" {
		t.Errorf("CSV: %v", got)
	}
	basins := decode[struct {
		Columns, Rows int
		Cells         []struct {
			At      map[string]float64
			Minimum int
		}
		Minima []struct{ W []float64 }
	}](t, mapAs(t, "json", twoWells))
	if basins.Columns != 2 || basins.Rows != 2 || len(basins.Cells) != 4 {
		t.Fatalf("JSON: %+v", basins)
	}
	for _, cell := range basins.Cells {
		if basins.Minima[cell.Minimum].W[0]*cell.At["start.x"] < 0.99 {
			t.Errorf("%+v leads to %v", cell, basins.Minima[cell.Minimum])
		}
	}
	if table := mapAs(t, "table", twoWells); strings.Count(table, "2   50.0%  converged") != 2 || !strings.Contains(table, "(−1, 0)") {
		t.Errorf("table: %s", table)
	}
}

func TestASweepNamesItsBestSetting(t *testing.T) {
	if table := mapAs(t, "table", "f=x^2+y^2&run=gd&map=sweep,x:eta,x.min:0,x.max:1,n:5"); !strings.Contains(table, "Best: eta:0.5 ") {
		t.Error(table)
	}
}

func TestSeedsAreCounted(t *testing.T) {
	const link = "surface=himmelblau&run=pso&steps=15&map=seeds,n:8"
	got := decode[struct {
		Found struct{ Count int }
		Band  struct{ Lower, Upper []float64 }
	}](t, mapAs(t, "json", link))
	if want := strings.Count(columns(t, mapAs(t, "csv", link))["found"], "true"); want == 0 || got.Found.Count != want {
		t.Errorf("JSON counts %d, and CSV %d", got.Found.Count, want)
	}
	if last := len(got.Band.Lower) - 1; got.Band.Lower[last] >= got.Band.Upper[last] {
		t.Errorf("the quartiles are %+v", got.Band)
	}
}

func TestTheCatalogListsEverythingInTheReadersLanguage(t *testing.T) {
	c := NewCatalog(lang.Match("es"))
	if len(c.Surfaces) != len(surfaces.Library) || len(c.Methods) != len(methods.Methods()) {
		t.Fatalf("%d surfaces and %d methods", len(c.Surfaces), len(c.Methods))
	}
	m := c.Methods[slices.IndexFunc(c.Methods, func(m Method) bool { return m.ID == "momentum" })]
	defaults := map[string]string{}
	for _, p := range m.Params {
		defaults[p.Key] = p.Default
	}
	if m.About == methods.Find("momentum").About.English || defaults["eta"] != "" || defaults["beta"] == "" {
		t.Errorf("got %+v", m)
	}
}
