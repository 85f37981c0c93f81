package experiment_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
)

const everyScreenKey = "at=3&by=evals&phase=1&focus=2&view=0,1,2,3&stretch=1&camera=1,2,3&layers=field,no-axes&panel=why" +
	"&scale=linear&map=basins&sliders=eta&present=1&theme=dark"

func TestScreenKeysKeepTheirOrderAndChangeNothingComputed(t *testing.T) {
	pairs := strings.Split(everyScreenKey, "&")
	slices.Reverse(pairs)
	e := enginetest.Parse(t, "lang=es&"+strings.Join(pairs, "&"))
	if want := enginetest.Parse(t, "").Core() + "&" + everyScreenKey + "&lang=es"; e.Link() != want {
		t.Errorf("got  %s\nwant %s", e.Link(), want)
	}
	v := e.View
	if v.At != 3 || !v.ByEvals || v.Phase != 1 || v.Focus != 1 || v.Box != r2.NewBox(0, 2, 1, 3) || !v.Stretch || !v.Linear || !v.Dark || v.Map != "basins" {
		t.Errorf("got %+v", v)
	}
	if !v.Shows(&draw.Layer{ID: "field", Off: true}) || v.Shows(&draw.Layer{ID: "axes"}) || v.Shows(&draw.Layer{ID: "other", Off: true}) {
		t.Error("the layers do not follow the link")
	}
	if v := enginetest.Parse(t, "run=gd&run=cg&focus=7").View; v.Focus != 1 || v.At != -1 {
		t.Errorf("a focus past the last run gave %+v", v)
	}
}

func TestAnErrorNamesItsKey(t *testing.T) {
	for _, link := range []string{
		"v=9", "surface=no", "f=(", "let=a&f=a*x", "domain=1", "start=1", "steps=-1", "evals=-1", "seed=-1", "stop=no:1", "run=no",
		"at=no", "camera=1", "theme=no", "pin=run%3Dno", "lang=no",
	} {
		key, _, _ := strings.Cut(link, "=")
		_, err := experiment.Parse(link)
		if bad, ok := errors.AsType[*experiment.InputError](err); !ok || bad.Key != key {
			t.Errorf("%s: got %#v", link, err)
		}
	}
}

func TestACacheSharesALandscapeExactlyWhenItsKeysAgree(t *testing.T) {
	reader := experiment.Reader{Cache: experiment.NewCache()}
	seen := map[*experiment.Landscape]string{}
	for _, link := range []string{
		"", "surface=neuron", "surface=kink", "surface=kink&domain=0,1,0,1", "f=a*x&let=a:1", "f=a*x&let=a:2", "f=a*y&let=a:2",
	} {
		first, err := reader.Parse(link)
		if err != nil {
			t.Fatal(err)
		}
		if other, shared := seen[first.Landscape]; shared {
			t.Errorf("%s has the landscape of %s", link, other)
		}
		seen[first.Landscape] = link
		if again, err := reader.Parse(link + "&run=bfgs&theme=dark"); err != nil || again.Landscape != first.Landscape {
			t.Errorf("%s was built twice; error %v", link, err)
		}
	}
	typing := reader
	typing.FillLetters = true
	if _, err := typing.Parse("f=b*x"); err != nil {
		t.Error(err)
	}
	for _, link := range []string{"f=b*x", "f="} {
		if _, err := reader.Parse(link); err == nil {
			t.Errorf("%s was answered from the cache", link)
		}
	}
}

func TestACacheKeepsFewerLandscapesWhenTheyAreLarge(t *testing.T) {
	for formula, kept := range map[string]bool{"a*x+y": true, "sum(sin(a*i*x+y)/i for i in 1:1000)": false} {
		reader := experiment.Reader{Cache: experiment.NewCache()}
		var landscapes []*experiment.Landscape
		for i := range 13 {
			e, err := reader.Parse(fmt.Sprint("domain=0,1,0,1&start=0,0&steps=1&run=gd,eta:1&f=", formula, "&let=a:", i%12))
			if err != nil {
				t.Fatal(err)
			}
			landscapes = append(landscapes, e.Landscape)
		}
		if got := landscapes[0] == landscapes[12]; got != kept {
			t.Errorf("%s: the first was kept: %v", formula, got)
		}
	}
}
