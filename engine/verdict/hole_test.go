package verdict_test

import (
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

func TestAHoleWithAPoleOnItsEdgeIsNoOverflow(t *testing.T) {
	for link, want := range map[string]engine.Status{
		"f=log(x)+y^2&start=1,1&run=gd,eta:2":                engine.Undefined,
		"f=x+1/sqrt(x)+y^2&start=4,0&run=gd,eta:8.5":         engine.Undefined,
		"f=log(x^2+y^2-1)&start=2,0&run=gd,eta:1.5":          engine.Undefined,
		"f=exp(x^2)-exp(x^2-1)+y^2&start=3,0&run=gd,eta:0.1": engine.Diverged,
	} {
		if got := enginetest.Run(t, link).Outcome; got.Status != want {
			t.Errorf("%s: %s (%v), want %s", link, got.Status, got.Reason, want)
		}
	}
}
