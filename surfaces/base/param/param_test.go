package param_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

var settings = []*param.Param{
	{Key: "eta", Default: 0.1, Auto: true, Allowed: param.Positive},
	{Key: "n", Default: 3, Allowed: param.Between(1, 9), Integer: true},
	{Key: "plus", Choices: param.Switch(msg.Raw("off"), msg.Raw("on"))},
}

func TestFormattedNumbersReadBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(60)-30))
		if back, ok := param.ParseNumber(param.Format(x)); !ok || back != x || strings.Contains(param.Format(x), "+") {
			t.Fatalf("%v is written %q, and read as %v", x, param.Format(x), back)
		}
	}
}

func TestValuesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ key, typed, want string }{
		{"eta", " ０．５ ", ",eta:0.5,n:3,plus:0"}, {"n", "9.0", ",eta:0.1,n:9,plus:0"}, {"plus", "Yes", ",eta:0.1,n:3,plus:1"},
		{"eta", "0", "0 < eta"}, {"eta", "inf", "0 < eta"}, {"eta", "0x1p2", "0 < eta"}, {"n", "2.5", "whole number"},
		{"n", "10", "n ≤ 9"}, {"plus", "2", "not a choice"}, {"etta", "1", "eta"},
	} {
		v := param.Defaults(settings)
		var got string
		if err := v.Parse("gd", c.key, c.typed); err != nil {
			got = err.Error()
		} else {
			got = string(v.Append(nil, ""))
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s:%s gives %q, want %q", c.key, c.typed, got, c.want)
		}
	}
}

func TestASuggestionReplacesOnlyADefault(t *testing.T) {
	v := param.Defaults(settings)
	v.Suggest("eta", 0.123456)
	v.Suggest("eta", -1)
	if v.Float("eta") != 0.123 || !v.NeedAutoDefaults() {
		t.Errorf("η is %v", v.Float("eta"))
	}
	other := v.Clone()
	other.Set("eta", 2)
	other.Suggest("eta", 5)
	if other.Float("eta") != 2 || other.NeedAutoDefaults() || v.Float("eta") != 0.123 {
		t.Errorf("η is %v in the copy, and %v in the original", other.Float("eta"), v.Float("eta"))
	}
}
