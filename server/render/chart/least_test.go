package chart

import (
	"strings"
	"testing"
)

func TestCStarIsCalledLeastOnlyWhenItIsProved(t *testing.T) {
	for link, want := range map[string]string{
		"f=-cos(x)*cos(y)*exp(-(x-pi)^2-(y-pi)^2)&domain=-100,100,-100,100&start=0,0&run=gd": "C* = −1 is the least cost in the domain.",
		"f=x+2y+x*y/10&domain=1,3,1,2&run=pso":                                               "C* = 3.1 is the least cost in the domain.",
		"f=-sin(x-y)^2*sin(x+y)^2/sqrt(x^2+y^2)&domain=0,10,0,10&run=gd":                     "is the lowest cost found in the domain.",
		"f=(x-9)^2+y^2-100&domain=-5,5,-5,5&run=newton":                                      "C* = −100 is the lowest cost that a run reached.",
		"f=x^3-3x+y^2&start=2,2&run=gd":                                                      "C* = −2 is the cost at the local minimum (1, 0).",
		"f=x^3-3x+y^2&start=2,2&run=gd&run=pso":                                              "C* = −110 is the least cost in the domain.",
	} {
		if note := chartsOf(t, link)[0].Note; !strings.Contains(note, want) {
			t.Errorf("%s: %s", link, note)
		}
	}
}
