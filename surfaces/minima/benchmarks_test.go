package minima_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

// benchmark is a row of testdata/benchmarks.tsv.
type benchmark struct {
	name, domain, formula string
	least, tolerance      float64
}

func benchmarks(t testing.TB) (table []benchmark) {
	t.Helper()
	file, err := os.ReadFile("testdata/benchmarks.tsv")
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(file)))
	reader.Comma, reader.Comment = '\t', '#'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		b := benchmark{name: row[0], domain: row[1], formula: row[3], tolerance: 1e-9}
		if b.least, err = strconv.ParseFloat(row[2], 64); err != nil {
			t.Fatal(err)
		}
		if _, decimals, rounded := strings.Cut(row[2], "."); rounded {
			b.tolerance = math.Pow10(-len(decimals))
		}
		table = append(table, b)
	}
	return table
}

func TestPublishedFunctionsGetTheirLeastValues(t *testing.T) {
	table, proved := benchmarks(t), 0
	for _, b := range table {
		s := surface(t, b.formula, b.domain)
		found := survey(t, s)
		if found.Proved {
			proved++
		} else {
			t.Logf("%s: found, not proved", b.name)
		}
		if !(math.Abs(found.Least-b.least) <= b.tolerance) {
			t.Errorf("%s: the least cost is %v, not %v; proved: %v", b.name, b.least, found.Least, found.Proved)
		}
		checkSurvey(t, b.name, s, found)
	}
	if t.Logf("%d of %d proved", proved, len(table)); 10*proved < 9*len(table) {
		t.Error("fewer than nine in ten were proved")
	}
}

func BenchmarkSurvey(b *testing.B) {
	for _, row := range benchmarks(b) {
		b.Run(row.name, func(b *testing.B) {
			for b.Loop() {
				survey(b, surface(b, row.formula, row.domain))
			}
		})
	}
}
