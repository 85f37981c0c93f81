package figure

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods/rule"
	"zigzag/server/render/mathtext"
	costs "zigzag/surfaces/formula"
)

func TestATitleGivesTheWholeProblemAsItWasRead(t *testing.T) {
	long := strings.Repeat("x^2+y^2+", 14) + "1"
	for link, want := range map[string]string{
		`f=\frac{1}{2}x^{2}+\sin%20y%20%23%20a%20comment`:    "C = 1 2 x 2 + sin",
		"f=f(a,b)=a^2+3b^2&stage=chart":                      "C = a 2 + 3 b 2",
		"f=x^2+y^2&lasso=0.5&run=ista":                       "+ 0.5 (|x| + |y|) (lasso, λ = 0.5)",
		"surface=himmelblau&st=x^2+y^2<=r^2&let=r:2&run=sqp": "subject to x 2 + y 2 ≤ r 2 (r = 2)",
		"data=1,2;2,3;3,5&model=a*x^b&run=lm&lang=ja":        "3 行への a x b の当てはめ",
		"f=" + long + "+" + long:                             "x^2+y^2+x^2+y^2+",
	} {
		r, _ := record(t, link+"&steps=2")
		if !r.says(want) || r.says("comment") || r.says("\x02") {
			t.Errorf("%s does not say “%s”: %v", link, want, r.texts)
		}
	}
}

func TestEveryTypedFormulaCanBeSet(t *testing.T) {
	set := 0
	for _, name := range []string{"formulas", "pasted"} {
		var rows []struct{ Typed string }
		text, err := os.ReadFile("../../../surfaces/formula/testdata/" + name + ".json")
		if err != nil || json.Unmarshal(text, &rows) != nil {
			t.Fatal(name, err)
		}
		for _, row := range rows {
			if f, err := costs.Parse(row.Typed); err == nil {
				if _, err := mathtext.Set(f.TeX(), 16, 800); err != nil {
					t.Errorf("%s: %v", row.Typed, err)
				}
				set++
			}
		}
	}
	if set < 50 {
		t.Errorf("only %d formulas were tried", set)
	}
}

func TestWhyShowsTypedRules(t *testing.T) {
	links := []string{"def=own:m_tilde=lr*sinh(g/100);my_step_size=m_tilde;w-=my_step_size&run=own,lr:0.1"}
	for _, example := range rule.Examples {
		links = append(links, "def=own:"+strings.NewReplacer("%", "%25", "&", "%26", "#", "%23").Replace(example.Source)+"&run=own")
	}
	for _, link := range links {
		if r, _ := record(t, link+"&steps=2&at=1&stage=why"); !r.says("←") {
			t.Errorf("%s: %v", link, r.texts)
		}
	}
}

func TestLettersThatAFormatLacksAreRefused(t *testing.T) {
	for _, label := range []string{"경사", "انحدار"} {
		e := enginetest.Parse(t, "steps=2&run=gd,label:"+label)
		for format := range formats {
			err := Write(t.Context(), io.Discard, e, format, Options{Width: 480, Height: 320})
			if _, refused := errors.AsType[*experiment.InputError](err); refused != (format != "svg") || refused && !strings.Contains(err.Error(), label) {
				t.Errorf("%s in %s: %v", label, format, err)
			}
		}
	}
}
