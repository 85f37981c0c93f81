package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type fitOutput struct {
	Link    string
	Surface struct{ Train [][2]float64 }
	Runs    []struct{ Best struct{ W [2]float64 } }
}

func saveTable(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func runFit(t *testing.T, args ...string) (out fitOutput, said string) {
	var stdout, stderr bytes.Buffer
	if err := Run(t.Context(), append(args, "-format", "json"), Terminal{&stdout, &stderr}); err != nil {
		return out, stderr.String() + err.Error()
	}
	if err := json.Unmarshal(stdout.Bytes(), &out); err != nil {
		t.Fatal(err)
	}
	return out, stderr.String()
}

func TestAFileGivesItsRowsOrAMessage(t *testing.T) {
	const rows = "data=1,2.5;2,4;4,9&"
	for _, c := range []struct{ text, columns, link, said string }{
		{"x,y\n1,2.5\n2,4\n4,9\n", "", rows, ""},
		{"\ufeffPesadas de marzo\r\n\r\nnota;Tiempo;Masa\r\na;1;2,5\r\n;;\r\nb;2;4\r\nc;3;\r\nd;4;9\r\n", "", "columns=Tiempo,Masa&" + rows, "numbers: 1 (line 7)"},
		{"y x\n2.5 1\n4 2\n9 4\n", "", rows, "x is column “x”"},
		{",t,m\n0,1,2.5\n1,2,4\n2,4,9\n", "", rows, "x is column “t”"},
		{"a,b,c\n7,2.5,1\n3,4,2\n5,9,4\n", "", "", "-columns"},
		{"a,b,c\n7,2.5,1\n3,4,2\n5,9,4\n", "C,2", rows, ""},
		{"a,b,c\n7,2.5,1\n3,4,2\n5,9,4\n", "a,d", "", "column “c”"},
		{"1 2 4 5 7\n2.5 4 9 9 9\n", "", "data=1,2.5;2,4;4,9;5,9;7,9&", "two long rows"},
		{"x,y\n1,2\n", "", "", "at least two rows"},
	} {
		out, said := runFit(t, "run=lm", "-data", saveTable(t, c.text), "-columns", c.columns)
		if !strings.Contains(out.Link, c.link) || (out.Link == "") != (c.link == "") || !strings.Contains(said, c.said) || c.said == "" && said != "" {
			t.Errorf("%q gave %s, and said %q", c.text, out.Link, said)
		}
	}
}

func TestAllTenThousandRowsAreUsedAndTheLinkSaysWhereTheyAre(t *testing.T) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, "%d,%v\n", i, 3*math.Exp(-2e-4*float64(i)))
	}
	file := saveTable(t, text.String())
	out, said := runFit(t, "model=a*exp(b*x)&run=lm", "-data", file)
	if len(out.Surface.Train) != 10_000 || strings.Contains(out.Link, "data=") || !strings.Contains(said, "All 10000 rows") {
		t.Fatalf("%d rows, the link %s, and %q", len(out.Surface.Train), out.Link, said)
	}
	if w := out.Runs[0].Best.W; math.Abs(w[0]-3) > 1e-8 || math.Abs(w[1]+2e-4) > 1e-12 {
		t.Errorf("the fit is %v", w)
	}
	if again, _ := runFit(t, out.Link, "-data", file); again.Link != out.Link || again.Runs[0] != out.Runs[0] {
		t.Errorf("with the same file, %s became %s", out.Link, again.Link)
	}
	if _, said := runFit(t, out.Link); !strings.Contains(said, "-data FILE") {
		t.Errorf("without the file: %q", said)
	}
	var ignored bytes.Buffer
	terminal, folder := Terminal{&ignored, &ignored}, t.TempDir()
	if err := Figure(t.Context(), []string{"run=lm&stage=views", "-data", file, "-o", filepath.Join(folder, "a.svg")}, terminal); err != nil {
		t.Error(err)
	}
	if err := Figure(t.Context(), []string{"run=lm", "-data", file, "-o", filepath.Join(folder, "a.html")}, terminal); err == nil {
		t.Error("an interactive file was made without its rows")
	}
	if err := Map(t.Context(), []string{"run=lm&map=basins,n:8", "-data", file}, terminal); err != nil {
		t.Error(err)
	}
	if _, said := runFit(t, "run=lm", "-data", saveTable(t, text.String()+"1,1\n")); !strings.Contains(said, "10001 rows") {
		t.Errorf("one row too many: %q", said)
	}
}
