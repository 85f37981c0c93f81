package experiment_test

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
)

func TestALabelKeepsItsWordsThroughTheCanonicalLink(t *testing.T) {
	for spec, want := range map[string]string{
		"gd,label:Too%20Fast,eta:0.5":          "Too Fast",
		"gd,eta:0.5,LABEL: slow, but sure...":  "slow, but sure...",
		"gd,label:η: 0,5 %26 <b>{raw},eta:0.5": "η: 0,5 & <b>{raw}",
		"ｇｄ，ｌａｂｅｌ：速い（ＧＤ）、でも，ｅｔａ：０．５":           "速い（ＧＤ）、でも",
		"gd,label:a%0Ab,,eta:0.5":              "a b",
		"gd,label:,eta:0.5":                    "Gradient descent",
	} {
		e := enginetest.Parse(t, "run="+spec)
		again := enginetest.Parse(t, e.Link())
		if got := again.Label(0).In(nil); got != want || again.Link() != e.Link() || e.Runs[0].Values.Float("eta") != 0.5 {
			t.Errorf("%s gives %q, by %s", spec, got, e.Link())
		}
		if strings.ContainsAny(e.Link(), " <{") || strings.HasSuffix(e.Link(), ".") {
			t.Errorf("%s would not survive a chat", e.Link())
		}
	}
}

func TestARunWithItsOwnStartIsTheRunOfThatStart(t *testing.T) {
	for _, method := range []string{"gd", "adam", "bfgs", "nelder-mead", "anneal"} {
		own := enginetest.Run(t, "surface=himmelblau&start=1,2&steps=30&run="+method+",start.y:-3.5")
		shared := enginetest.Run(t, "surface=himmelblau&start=1,-3.5&steps=30&run="+method)
		if own.Steps[0].W != (r2.Vec{X: 1, Y: -3.5}) || own.Outcome.Last != shared.Outcome.Last || own.Outcome.Reason.In(nil) != shared.Outcome.Reason.In(nil) {
			t.Errorf("%s: %+v and %+v", method, own.Outcome, shared.Outcome)
		}
	}
	e := enginetest.Parse(t, enginetest.Parse(t, "start=1,2&run=gd,eta:0.1&run=gd,eta:0.1,start.x:0,start.y:3").Link())
	if first, second := e.Label(0).In(nil), e.Label(1).In(nil); first != "Gradient descent (from (1, 2))" || second != "Gradient descent (from (0, 3))" {
		t.Errorf("the runs are called %q and %q", first, second)
	}
}

func TestBadRunSettingsAndStagesAreRefused(t *testing.T) {
	for link, cause := range map[string]string{
		"run=gd,label:" + strings.Repeat("語", experiment.MaxLabel+1): "limit is 60",
		"run=gd,label:a,label:b":     "only one “label”",
		"run=gd,start.x:1,start.x:2": "only one “start.x”",
		"run=gd,start.y:left":        "“start.y”",
		"run=gd,start.x:1,5":         "start.x:1.5",
		"stage=charts":               "chart",
		"stage=map:basins":           "one chart or one view",
		"span=20,10":                 "smaller first",
		"span=0,2.5":                 "whole numbers",
		"xscale=ln":                  "log",
	} {
		if _, err := experiment.Parse(link); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", link, err)
		}
	}
	if link := enginetest.Parse(t, "XSCALE=Log&span=(0, 1e2)&stage=Chart: Validation").Link(); !strings.HasSuffix(link, "&stage=chart:validation&span=0,100&xscale=log") {
		t.Error(link)
	}
}
