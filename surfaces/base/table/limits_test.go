package table

import (
	"fmt"
	"strings"
	"testing"
)

func TestEveryLayoutIsRefusedPastALimit(t *testing.T) {
	wide := strings.Repeat("1,", 2000) + "1\n"
	for name, c := range map[string]struct {
		text  string
		limit int
	}{
		"commas":           {strings.Repeat("1,2\n", MaxRows+1), MaxRows},
		"spaces":           {strings.Repeat("1 2\n", MaxRows+1), MaxRows},
		"one row":          {strings.Repeat("1 ", MaxRows+1), MaxRows},
		"a printed list":   {"[" + strings.Repeat("[1,2],", MaxRows+1) + "]", MaxRows},
		"a MATLAB column":  {"w =\n" + strings.Repeat("1\n", MaxRows+1), MaxRows},
		"empty cells":      {"1,2\n" + strings.Repeat(",", MaxCells), MaxCells},
		"short under wide": {wide + strings.Repeat("1\n", 1000), MaxCells},
	} {
		if _, err := Read(c.text); err == nil || !strings.Contains(err.Error(), fmt.Sprint(c.limit)) {
			t.Errorf("%s: error %v", name, err)
		}
	}
}

func TestCellsAreCountedWithAnySeparator(t *testing.T) {
	for text, want := range map[string]int64{"1,2\n3,4\n": 4, "1 , 2\n\n\n 3   4": 4, "a;;c\n;2": 5, "1\t\t3": 3, "": 0} {
		if got := countCells(text); got != want {
			t.Errorf("%q has %d cells, want %d", text, got, want)
		}
	}
}
