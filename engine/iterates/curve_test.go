package iterates_test

import (
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/engine/iterates"
)

func TestOneColumnIsEnoughOnACurve(t *testing.T) {
	const path = "3.0,0;2.4,0;1.92,0"
	e := parse(t, "f=x^2&start=3")
	for text, want := range map[string]string{
		"3.0\n2.4\n1.92":                                     path,
		"eta = 0.1\n\nx\n3.0\n2.4\n1.92\nnan":                path,
		"3.0 2.4 1.92":                                       path,
		"3.0, 2.4, 1.92":                                     path,
		"[3.0, 2.4, 1.92]":                                   path,
		"array([3.0, 2.4,\n       1.92])":                    path,
		"[[3.0]\n [2.4]\n [1.92]]":                           path,
		"x =\n\n    3.0\n    2.4\n    1.92\n":                path,
		"x = 3.0\nx = 2.4\nx = 1.92":                         path,
		"step 0: x = 3.0\nstep 1: x = 2.4\nstep 2: x = 1.92": path,
		"0 3.0\n1 2.4\n2 1.92":                               path,
		"3.0,0\n2.4,0\n1.92,0":                               path,
		"k;x;y\n0;3,0;9\n1;2,4;5,76\n2;1,92;3,686":           path,
		"0 9 3.0\n1 5.76 2.4\n2 3.686 1.92":                  path,
		"1,0\n2,0\n3,0":                                      "1,0;2,0;3,0",
		"3,1\n2,4\n1,92":                                     "Which is x?",
		"3.0\n2.4x\n1.92":                                    "Line 2",
		"0 3.0\n2 2.4\n4 1.92":                               "Give every step",
	} {
		var got string
		if read, _, err := iterates.Read(text, &e.Problem); err != nil {
			got = err.Error()
		} else {
			got = string(read.Append(nil))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestIteratesGetNoAdviceAboutSettings(t *testing.T) {
	if reason := enginetest.Run(t, "f=x^2&path=p:3,0;2,0;1,0").Outcome.Reason.Error(); strings.Contains(reason, "Try") {
		t.Error(reason)
	}
}
