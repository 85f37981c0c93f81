package table

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"zigzag/surfaces/base/msg"
)

// summary writes a table as "names: row; row", with ? for a cell that is no number.
func summary(t *Table) string {
	var names, rows []string
	for _, c := range t.Columns {
		names = append(names, c.Name)
	}
	for _, row := range t.Rows {
		var cells []string
		for _, cell := range row.Cells {
			if cell.IsNumber {
				cells = append(cells, fmt.Sprint(cell.Value))
			} else {
				cells = append(cells, "?")
			}
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.TrimSpace(strings.Join(names, " ")) + ": " + strings.Join(rows, "; ")
}

func TestTablesAreReadAsPeopleSaveAndPrintThem(t *testing.T) {
	const rows, counted = ": -2 1.5; 0.25 3; 4 -0.5", ": 0 -2 1.5; 1 0.25 3; 2 4 -0.5"
	for text, want := range map[string]string{
		"-2,1.5\n0.25,3\n4,-0.5":                                               rows,
		"-2,1.5;0.25,3;4,-0.5":                                                 rows,
		"\ufeffx,y\r\n-2,1.5\r\n\r\n,\r\n.25,3.\r\n+4,-5E-1\r\n":               "x y" + rows,
		"x,y\r-2,1.5\r0.25,3\r4,-0.5\r":                                        "x y" + rows,
		"sep=;\nRun 3 of 2026;\n\nx;y\n-2;1,5\n0,25;3\n4;-0,5\n":               "x y" + rows,
		"t\th\n(s)\t(m)\n−2\t1,5\n0,25\t3\n4\t−0,5\n":                          "t h" + rows,
		`"x","y"` + "\n" + `"-2","1,5"` + "\n" + `"0,25","3"` + "\n4,\"-0,5\"": "x y" + rows,
		"who,x,note,y\nAnn,-2,\"a, b\",1.5\nBo,0.25,,3\nCy,4,(2020),-0.5":      "x y" + rows,
		"who,x,y\nAnn,-2,1.5\nBo,0.25,3\nCy,4,-0.5\nTotal,2.25,4":              "x y" + rows,
		"eta,0.1\nx,y\n-2,1.5\n0.25,3\n4,-0.5":                                 "x y" + rows,
		"| x | y |\n|---|--:|\n| -2 | 1.5 |\n| 0.25 | 3 |\n| 4 | -0.5 |":       "x y" + rows,
		"# x y\n-2.0e+00 1.5e+00\n2.5e-01 3.0e+00\n4.0D+00 -5.0e-01":           "x y" + rows,
		"－２，１．５\n０．２５，３\n４，－０．５":                                               rows,
		"-2 1,5\n0,25 3\n4 -0,5\nDone in 2 steps":                              rows,
		",0,1\n0,-2,1.5\n1,0.25,3\n2,4,-0.5":                                   counted,
		"      0    1\n0 -2.00  1.5\n1  0.25  3.0\n2  4.00 -0.5":               counted,
		"      x    y\n0 -2.00  1.5\n1  0.25  3.0\n2  4.00 -0.5":               "x y" + counted,
		"x,y\n-2,1.5\n0.25,\n1,2,3\n4,n/a\n1.5x,2":                             "x y: -2 1.5; 0.25 ?; ? ?; 4 ?; ? 2",
		"x,y\n#DIV/0!,2\n3,4\nabout 5,6\n7,8":                                  "x y: ? 2; 3 4; ? 6; 7 8",
		"1.5x,2\n3,4\n5,6":                                                     ": ? 2; 3 4; 5 6",
		"x;y\n1.234,5;2\n1.000;3":                                              "x y: 1234.5 2; 1000 3",
		"x\ty\n1,234.5\t2\n1,000\t3":                                           "x y: 1234.5 2; 1000 3",
		"x;y\n1\u00a0234,5;2\n7;3":                                             "x y: 1234.5 2; 7 3",
		"1.309,2.138\n1.471,3.421":                                             ": 1.309 2.138; 1.471 3.421",

		"[[-2.    1.5 ]\n [ 0.25  3.  ]\n [ 4.   -0.5 ]]":                                    rows,
		"Out[3]: array([[-2., 1.5],\n  [0.25, 3.],\n  [4., -0.5]], dtype=float32)":           rows,
		"[array([-2. ,  1.5]), array([0.25,\n 3.  ]), array([ 4. , -0.5])]":                  rows,
		"[(np.float64(-2.0), np.float64(1.5)), (0.25, 3), (4, -0.5)]":                        rows,
		"tensor([-2.0000, 1.5000], grad_fn=<SubBackward0>)\ntensor([0.25, 3.])\n[4, -0.5]":   rows,
		"[[-2.]\n [1.5]]\n[[0.25]\n [3.]]\n[[4.]\n [-0.5]]":                                  rows,
		"[\n  [\n    -2,\n    1.5\n  ],\n  [\n    0.25,\n    3\n  ],\n  [4, -0.5]\n]":        rows,
		"{{-2, 1.5}, {0.25, 3}, {4, -0.5}}":                                                  rows,
		"[-2 1.5; 0.25 3; 4 -0.5]":                                                           rows,
		"(-2,0; 1,5)\n(0,25; 3,0)\n(4,0; -0,5)":                                              rows,
		"[(0, [-2, 1.5]), (1, [0.25, 3]), (2, [4, -0.5])]":                                   counted,
		"0 [-2.   1.5]\n1 [0.25 3.  ]\n2 [ 4.  -0.5]":                                        counted,
		"eta = 0.1\nstep 0: w = [-2. 1.5]\nstep 1: w = [0.25 3.]\nstep 2: w = [4. -0.5]":     "step w[0] w[1]" + counted,
		"k=0, x1=-2, x2=1.5\nk=1, x1=0.25, x2=3\nk=2, x1=4, x2=-0.5":                         "k x1 x2" + counted,
		`[{"x": -2, "y": 1.5}, {"x": 0.25, "y": 3}, {"x": 4, "y": -0.5}]`:                    "x y" + rows,
		"      [,1] [,2]\n[1,] -2.00  1.5\n[2,]  0.25  3.0\n[3,]  4.00 -0.5":                 rows,
		"3×2 Matrix{Float64}:\n -2.0  1.5\n  0.25  3.0\n  4.0  -0.5":                         rows,
		">> W\n\nW =\n\n   -2.0000    1.5000\n    0.2500    3.0000\n    4.0000   -0.5000\n":  rows,
		"W =\n\n   1.0e+02 *\n\n   -0.0200    0.0150\n    0.0025    0.0300\n 0.0400 -0.0050": rows,
		"w =\n\n  -2\n  1.5\n\nw =\n\n  0.25\n  3\n\nw =\n\n 1.0e+01 *\n\n  0.4\n  -0.05\n":  "w[0] w[1]" + rows,
		"x =\n\n  -2  0.25  4\n\ny =\n\n  1.5  3  -0.5\n":                                    "x y" + rows,
		"W =\n Columns 1 through 2\n -2 0.25\n 1.5 3\n Column 3\n 4\n -0.5":                  ": -2 0.25 4; 1.5 3 -0.5",
	} {
		table, err := Read(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := summary(table); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestWhatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "no numbers",
		"1\n2\n3":                               "two columns",
		"x,y\n1,20%\n2,30%":                     "30%",
		"x\ty\n1,234\t2\n2,500\t3":              "“1,234” on line 2 can mean 1.234 or 1234",
		"x,y\n1,5,2,5\n3,5,4,5":                 "decimal commas",
		"[[1. 2.]\n [3. 4.]\n ...\n [5. 6.]]":   "Line 3 has “...”",
		"[[1. 2. ... 3. 4.]\n [1. 2. ... 3 4]]": "Line 1 has “...”",
		"A =\n 1 2\n 3 4\nb =\n 1\n 2":          "several variables",
		"PK\x03\x04":                            "not a text file",
		strings.Repeat("1", MaxSize+1):          "16 MiB",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", text, err, want)
		}
	}
}

func TestAGuessIsStated(t *testing.T) {
	for text, want := range map[string]string{
		"1,309;2,138\n1,471;3,421":  "“1,309” on line 1 was read as 1.309",
		"1.200;2,5\n1.300;3,5":      "“1.200” on line 1 was read as 1200",
		"x,y\n1,2\nx,y\n3,4\nSum,6": "lines 3, 5",
		"x,y,z\n1,20%,3\n4,30%,6":   "“20%” on line 2 is not a plain number, so column “y” was left out",
		"x,y\n1.309,2\n3,4":         "",
	} {
		table, err := Read(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if got := msg.Sentences(table.Notes...).Error(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q notes %q, want %q", text, got, want)
		}
	}
}

func TestAFileWithAByteOrderMarkIsDecoded(t *testing.T) {
	if text, err := Decode(bytes.NewReader([]byte("\xff\xfe1\x00\t\x002\x00"))); err != nil || text != "1\t2" {
		t.Errorf("%q, %v", text, err)
	}
}

func TestRandomNumbersReadBackInEveryStyle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	styles := []struct{ before, between, after, mark string }{
		{"", ",", "\n", "."}, {"", ";", "\r\n", ","}, {"", "\t", "\n", ","}, {"  ", "   ", "\n", "."},
		{`"`, `","`, "\"\n", ","}, {"[", " ", "]\n", "."}, {"array([", ", ", "]), ", "."}, {"x = ", ", y = ", "\n", "."},
	}
	for range 400 {
		style, format := styles[random.IntN(len(styles))], "eg"[random.IntN(2)]
		var text strings.Builder
		var want []float64
		for range 2 + random.IntN(8) {
			var fields []string
			for range 2 {
				want = append(want, random.NormFloat64()*math.Pow(10, float64(random.IntN(13)-6)))
				fields = append(fields, strings.Replace(strconv.FormatFloat(want[len(want)-1], format, -1, 64), ".", style.mark, 1))
			}
			text.WriteString(style.before + strings.Join(fields, style.between) + style.after)
		}
		table, err := Read(text.String())
		if err != nil || 2*len(table.Rows) != len(want) {
			t.Fatalf("%q: %v", text.String(), err)
		}
		for i, x := range want {
			if cell := table.Rows[i/2].Cells[i%2]; cell.Value != x {
				t.Fatalf("%q: %v was read as %+v", text.String(), x, cell)
			}
		}
	}
}

func TestAMostlyEmptyColumnIsNotCalledText(t *testing.T) {
	read, err := Read("x,y,z\n1,2,3\n4,5,\n6,7,\n8,9,a\n1,2,b\n3,4,c\n5,6,d")
	if err != nil || len(read.Notes) > 0 {
		t.Errorf("%v: %v", err, read)
	}
}
