package experiment_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
)

func TestTheCanonicalLinkSpellsOutEveryValue(t *testing.T) {
	for link, want := range map[string]string{
		"surface=rosenbrock&run=gd,eta:0.000001": "v=1&surface=rosenbrock,a:1,b:100&domain=-2,2,-1,3&start=-1.2,1" +
			"&steps=300&evals=0&seed=1&stop=grad:1e-8,cost:0,move:0&run=gd,eta:1e-6",
		"f=(1-x)^2+b(y-x^2)^2&let=b:1e%2B06&domain=-2,2,-1,3&start=0,0&seed=9007199254740991&run=gd,eta:1,steps:7&lang=ja&at=3": "v=1" +
			"&f=%281-x%29%5E2%2Bb%28y-x%5E2%29%5E2&let=b:1e6&domain=-2,2,-1,3&start=0,0" +
			"&steps=300&evals=0&seed=9007199254740991&stop=grad:1e-8,cost:0,move:0&run=gd,eta:1,steps:7&at=3&lang=ja",
	} {
		if got := enginetest.Parse(t, link).Link(); got != want {
			t.Errorf("%s\n got %s\nwant %s", link, got, want)
		}
	}
}

func TestLinksAreReadAsPeopleTypeThem(t *testing.T) {
	want := enginetest.Parse(t, "surface=himmelblau&start=-4,1&run=cg,rule:pr&run=gd,eta:0.01").Link()
	for _, link := range []string{
		"http://localhost:8080/?surface=himmelblau&start=-4,1&run=cg,rule:pr&run=gd,eta:0.01#top",
		"https://example.org/course/#surface=himmelblau&start=-4,1&run=cg,rule:pr&run=gd,eta:0.01",
		"figure.html#surface=himmelblau&start=-4,1&run=cg,rule:pr&run=gd,eta:0.01",
		"#?surface=himmelblau&start=-4,1&run=cg,rule:pr&run=gd,eta:0.01",
		"https://example.org/?surface=himmelblau#start=-4,1&run=cg,rule:pr&run=gd,eta:0.01",
		"file:///a.html#/lessons/zigzag/2?surface=himmelblau&start=-4,1&run=cg,rule:pr&run=gd,eta:0.01",
		" /embed?surface=himmelblau&start=-4,1&run=cg,rule:pr&run=gd,eta:0.01\r\n",
		"?SURFACE=Himmelblau&Start=-4,1&RUN=CG,Rule:PR&run=GD,ETA:1E-2",
		"surface=%20himmelblau&start=(-4,%201)&run=cg,%20rule%20:%20pr,&run=gd,eta:+.01&&",
		"surface=ｈｉｍｍｅｌｂｌａｕ&start=－４，１&run=ｃｇ，ｒｕｌｅ：ｐｒ&run=gd,eta:０．０１",
		"surface=himmelblau&amp;start=−4%2C1&amp;run=cg%2Crule%3Apr&amp;run=gd,eta:0.01",
		"v=1&run=cg,rule:pr&start=-4,1&start=-4,1&run=gd,eta:0.01&surface=himmelblau&by=step",
	} {
		if e := enginetest.Parse(t, link); e.Link() != want || len(e.Warnings) > 0 {
			t.Errorf("%s gave %s, warnings %v", link, e.Link(), e.Warnings)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for link, want := range map[string]string{
		"v=2&run=future":              "version 2",
		"v=one":                       "format version",
		"surface=rosenbrok":           "Did you mean “rosenbrock”",
		"surface=quadratic,l3:1":      "no parameter “l3”",
		"surface=kink&f=x":            "not both",
		"run=bfsg":                    "Did you mean “bfgs”",
		"run=gd,etta:1":               "Did you mean “eta”",
		"run=gd,eta:-1":               "“eta” must be",
		"run=gd,eta:NaN":              "“eta” must be",
		"run=gd,eta:1e999":            "“eta” must be",
		"run=gd,eta:0,1":              "write “eta:0.1”",
		"run=gd,eta":                  "name:value",
		"run=gd,eta:1,eta:2":          "twice",
		"run=gd,patience:5":           "validation set",
		"run=cg,rule:xx":              "fr, pr, hs, hessian",
		"run=ga,pop:1001":             "1000",
		"run=ga,pop:10.5":             "whole number",
		"run=em":                      "mixture",
		"start=1,5,2,5":               "x,y",
		"start=1,1&start=2,2":         "twice",
		"domain=1,-1,0,1":             "below its greatest",
		"domain=-1e308,1e308,0,1":     "1e100",
		"steps=100001":                "100000",
		"run=gd,steps:100001":         "100000",
		"seed=9007199254740992":       "“seed” must be",
		"stop=gradient:1":             "Did you mean “grad”",
		"f=x^2++y^2":                  "%20",
		"f=2+*+x":                     "%20",
		"f=x%5":                       "percent-encoded",
		"f=a*x":                       "let=a:1",
		"f=":                          "formula",
		"camera=0,95,5":               "0 to 89",
		"lang=xx":                     "en, es, ja",
		"layers=<b>":                  "names separated",
		"pin=pin%3Dsteps%253D1":       "pin of its own",
		"surface=regression,n:10001":  "10000",
		strings.Repeat("run=gd&", 9):  "limit is 8",
		strings.Repeat("&", 16<<10+1): "16 KiB",
		"f=x" + strings.Repeat("　", 1990) + "+y":              "16 KiB",
		"surface=neuron,n:10000&steps=100000&run=ga,pop:1000": "limit on one request",
	} {
		_, err := experiment.Parse(link)
		if _, refused := errors.AsType[*experiment.InputError](err); !refused || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: error %v, want one with %q", link, err, want)
		}
	}
}

func TestLimitsAreReachable(t *testing.T) {
	for _, link := range []string{
		"steps=100000" + strings.Repeat("&run=bfgs", 8),
		"steps=100000&run=ga,pop:1000",
		"surface=neuron,n:10000&run=ga&run=bfgs&run=anneal",
		"surface=regression,n:10000&steps=100000&run=lms",
		"f=x" + strings.Repeat("+y", 999),
		strings.Repeat("&", 16<<10),
	} {
		enginetest.Parse(t, link)
	}
}

func TestUnknownKeysAreNamedAndIgnored(t *testing.T) {
	e := enginetest.Parse(t, "utm_source=mail&stpes=5")
	if got := fmt.Sprint(e.Warnings); !strings.Contains(got, "utm_source") || !strings.Contains(got, "“stpes” is unknown and was ignored. Did you mean “steps”?") {
		t.Errorf("warnings: %s", got)
	}
	if e.Link() != enginetest.Parse(t, "").Link() {
		t.Errorf("the link changed: %s", e.Link())
	}
}

func TestSteps(t *testing.T) {
	own := enginetest.Parse(t, "run=ga").Runs[0].Steps
	for link, want := range map[string]int{
		"run=gd": 300, "steps=7&run=ga": 7, "steps=7&run=ga,steps:80": 80, "steps=7&run=ga,steps:auto": own,
		"steps=7&run=gd,steps:auto": 7, "evals=5000&run=gd": 5000,
	} {
		if got := enginetest.Parse(t, link).Runs[0].Steps; got != want {
			t.Errorf("%s: %d steps, want %d", link, got, want)
		}
	}
}

func TestAnotherRunDoesNotReshuffleTheRandomStream(t *testing.T) {
	alone := enginetest.Run(t, "surface=rastrigin&seed=7&run=anneal")
	raced := enginetest.Run(t, "surface=rastrigin&seed=7&run=anneal&run=ga&run=anneal,sigma:2")
	if alone.Outcome.Last != raced.Outcome.Last {
		t.Errorf("%v alone, %v in a race", alone.Outcome.Last, raced.Outcome.Last)
	}
}

func TestLabelsTellTwinsApart(t *testing.T) {
	e := enginetest.Parse(t, "run=gd,eta:0.1&run=gd,eta:0.18&run=bfgs")
	if got := e.Label(1).Error(); !strings.HasSuffix(got, "(η = 0.18)") || strings.Contains(e.Label(2).Error(), "=") {
		t.Errorf("labels %q and %q", got, e.Label(2))
	}
	e = enginetest.Parse(t, "run=multistart,local:gd,local.eta:0.1&run=multistart,local:gd,local.eta:0.15&run=gd")
	if got := e.Label(1).Error(); got != "Multistart (η = 0.15)" || strings.Contains(e.Label(2).Error(), "=") {
		t.Errorf("labels %q and %q", got, e.Label(2))
	}
}
