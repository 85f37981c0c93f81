package chart

import (
	"slices"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/render/style"
)

func chartsOf(t *testing.T, link string) []protocol.Chart {
	t.Helper()
	reader := Reader{Language: lang.Match("en"), Theme: &style.Default.Light, TypeSize: 12}
	made, err := Make(t.Context(), enginetest.Parse(t, link), reader, func() error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func TestNoTwoCurvesOfAChartLookAlike(t *testing.T) {
	link := "run=gd&run=gd&run=gd&run=gd&run=gd&run=gd&run=gd&run=gd&focus="
	for _, focus := range "12345678" {
		key := chartsOf(t, link+string(focus))[1].Key
		if len(key) != 4 {
			t.Fatalf("the key of the modes is %v", key)
		}
		for i, a := range key {
			for _, b := range key[:i] {
				if a.Stroke.Color == b.Stroke.Color && a.Stroke.Width == b.Stroke.Width {
					t.Errorf("run %c: “%s” looks like “%s”", focus, a.Name, b.Name)
				}
			}
		}
	}
}

func TestAShareEndsAtOne(t *testing.T) {
	made := chartsOf(t, "surface=wells&run=anneal,t0:1000")
	i := slices.IndexFunc(made, func(c protocol.Chart) bool { return c.ID == "acceptance" })
	if i < 0 {
		t.Fatal("there is no chart of the acceptance rate")
	}
	if top := made[i].Option["yAxis"].(yAxis).Max; top != 1 {
		t.Errorf("the axis ends at %v", top)
	}
}

func TestAZeroOnALogAxisIsExplainedUnlessItIsLostInRounding(t *testing.T) {
	for link, explained := range map[string]bool{"f=x^2+y^2&start=1,0&run=gd,eta:0.5": true, "": false} {
		if note := chartsOf(t, link)[0].Note; (note != "") != explained {
			t.Errorf("%q has the note %q", link, note)
		}
	}
}

func TestValidationComesFirstWhenItStopsTheRun(t *testing.T) {
	for run, second := range map[string]string{"lms": "misadjustment", "lms,patience:5": "validation", "gd": "validation"} {
		if id := chartsOf(t, "surface=regression&run="+run)[1].ID; id != second {
			t.Errorf("%s: the second chart is %s", run, id)
		}
	}
}
