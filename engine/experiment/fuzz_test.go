package experiment_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg/msgtest"
	"zigzag/surfaces/base/param"
)

var seedLinks = []string{
	"", "v=1&surface=quadratic,l1:1,l2:10,angle:30&start=-4,1&run=gd,eta:0.18&run=cg,rule:pr",
	"f=(1-x)^2+b(y-x^2)^2&let=b:100&domain=-2,2,-1,3&seed=7&steps=9&run=ga,pop:50,pm:0.01",
	"f=αx*y&let=α:2&sliders=α,1.eta&evals=40&stop=cost:1e-9",
	"surface=regression,n:20&run=lms,patience:3&run=multistart,local:gd,local.eta:0.1",
	"at=3&by=evals&phase=1&focus=2&view=0,1,0,1&stretch=1&camera=1,2,3&layers=field,no-axes&panel=why" +
		"&scale=linear&map=basins&present=1&theme=dark&pin=run%3Dadam&lang=es",
	"#stage=chart:validation&span=1,20&xscale=log&run=gd,label:Too%20fast,%20x,start.x:1,start.y:2,steps:auto",
	"def=mine:v=beta*v-eta*g;w+=v&run=mine,eta:0.05,beta:0.8&sliders=def", "path=p:-4,1;-3.28,0.64;-2.69,0.41&run=gd,eta:0.18&run=p",
	"f=(x-2)^2+(y-1)^2&st=x^2<=y&st=0<=x<=r&let=r:1", "surface=himmelblau&st=x=2y", "surface=regression&lasso=1",
	"data=1,1.9;2,2.1;3,3.2;4,3.3&model=a*exp(b*x)&loss=huber&delta=0.5&standardise=1&holdout=0.25&columns=t,m",
	"data=1,9;2,4;3,2&model=a*exp(b*x)&lasso=0.1", "data=1,0;2,1;3,0;4,1&loss=logistic&st=a>=0", "f=x^4-3x^2+x&domain=-2,2.5&start=1", "f=x^2+y^2",
}

func TestTheFuzzerStartsFromEveryKey(t *testing.T) {
	for _, key := range experiment.Keys {
		if !regexp.MustCompile(`[&#]` + key.Name + `=`).MatchString("&" + strings.Join(seedLinks, "&")) {
			t.Errorf("no seed has the key %q", key.Name)
		}
	}
}

var (
	number     = regexp.MustCompile(`-?\d+(\.\d+)?`)
	oddNumbers = []string{"0", "1", "2", "-1", "0.5", "0.999999", "17", "1e-9", "1e9", "1e60", "1e-100", "1e100", "1e300", "-1e300", "1e-320"}
)

// edited takes the picks in threes, each an edit that a change of bytes would seldom make.
func edited(link string, picks []byte) string {
	for ; len(picks) >= 3; picks = picks[3:] {
		a, b := int(picks[1]), int(picks[2])
		setting := func(params []*param.Param) string {
			if len(params) == 0 {
				return ""
			}
			p := params[a%len(params)]
			if len(p.Choices) > 0 {
				return "," + p.Key + ":" + p.Choices[b%len(p.Choices)].ID
			}
			return "," + p.Key + ":" + oddNumbers[b%len(oddNumbers)]
		}
		_, lastRun, _ := strings.Cut(link[max(0, strings.LastIndex(link, "run=")):], "run=")
		lastRun, _, _ = strings.Cut(lastRun, ",")
		numbers := number.FindAllStringIndex(link, -1)
		switch kind := picks[0] % 6; {
		case kind == 0:
			pairs := strings.Split(seedLinks[a%len(seedLinks)], "&")
			link = pairs[b%len(pairs)] + "&" + link
		case kind == 1:
			link = "surface=" + surfaces.Library[b%len(surfaces.Library)].ID + setting(surfaces.Library[b%len(surfaces.Library)].Params) + "&" + link
		case kind == 2 && len(numbers) > 0:
			at := numbers[a%len(numbers)]
			link = link[:at[0]] + oddNumbers[b%len(oddNumbers)] + link[at[1]:]
		case kind >= 4 && methods.Find(lastRun) != nil:
			link += setting(methods.Find(lastRun).Params)
		default:
			link += "&run=" + methods.Methods()[a%len(methods.Methods())].ID
		}
	}
	return link
}

var (
	survivesChat = regexp.MustCompile(`^[A-Za-z0-9.,;:%&=-]*[A-Za-z0-9]$`)
	entityLike   = regexp.MustCompile(`&(amp|lt|gt|deg|para|times|copy|reg|not|sect|micro|cent|eth|shy|uml|yen)`)
)

func FuzzParse(f *testing.F) {
	for i, link := range seedLinks {
		f.Add(link, []byte{})
		f.Add(link, []byte{3, byte(3 * i), 0, 4, byte(i), 1})
	}
	f.Fuzz(func(t *testing.T, link string, picks []byte) {
		link = edited(link, picks[:min(len(picks), 18)])
		t.Log(link)
		e, err := experiment.Parse(link)
		if msgtest.Refused(t, err) {
			if _, refused := errors.AsType[*experiment.InputError](err); !refused {
				t.Fatalf("not a refusal: %v", err)
			}
			return
		}
		canonical := e.Link()
		if !survivesChat.MatchString(canonical) || entityLike.MatchString(canonical) {
			t.Errorf("%s would not survive Markdown, HTML and chat", canonical)
		}
		again := enginetest.Parse(t, canonical)
		for _, warning := range again.Warnings {
			if !slices.Contains(strings.Split(fmt.Sprintf("%q", e.Warnings), `"`), warning.Error()) {
				t.Errorf("%s has a new warning: %v", canonical, warning)
			}
		}
		if again.Link() != canonical {
			t.Errorf("%s became %s", canonical, again.Link())
		}
		if got, want := firstSteps(t, again, true), firstSteps(t, e, false); got != want {
			t.Errorf("%s\n gives %s\n and not %s", canonical, got, want)
		}
	})
}

// firstSteps describes how the last run begins. Watching it must change nothing.
func firstSteps(t *testing.T, e *experiment.Experiment, watched bool) (steps string) {
	setup := e.Runs[len(e.Runs)-1].Setup
	if setup.Steps = min(setup.Steps, 3); setup.Work(&e.Problem) > 1e7 {
		return ""
	}
	observer := engine.Observer{Steps: func(b *engine.Batch) error {
		steps += fmt.Sprint(b.Steps)
		return nil
	}}
	if watched {
		observer.Watch = &engine.Watch{From: setup.Steps, Shows: enginetest.AllLayers, Panels: true, Detail: func(*engine.Detail) bool { return true }}
	}
	outcome, err := engine.Run(t.Context(), &e.Problem, &setup, observer)
	if err != nil {
		t.Fatal(err)
	}
	return steps + string(outcome.Status)
}
