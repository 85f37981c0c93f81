package table

import (
	"strings"
	"testing"

	"zigzag/surfaces/base/msg/msgtest"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"x;y\n1,5;2\n3;4", "[array([1., 2.]), (3, 4)]", "w =\n 1.0e+03 *\n 1\n 2\nw =\n 3\n 4", "k=0 x=1 y=2\n", "[1, 2.5, 3]",
		",0,1\n0,-2,1.5\n1,0.25,n/a\nTotal,1,2", "| x | y |\n|---|--:|\n| -2 | 1 234,5 |", "\"a\"\t'b'\n(s)\t(m)\n1,234\t２\n",
		"W =\n Columns 1 through 2\n 1 2\n 3 4\n Column 3\n 5\n 6", "x =\n 1\n 2\ny =\n 3\n 4", "tensor([1., 2.], grad_fn=<A>)\n[1,] 3 ... 4",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, oneColumn bool) {
		table, err := read(text, oneColumn)
		if msgtest.Refused(t, err) {
			return
		}
		if len(table.Rows) == 0 || len(table.Columns) < (layout{oneColumn: oneColumn}).fewestColumns() {
			t.Fatalf("%d rows of %d columns", len(table.Rows), len(table.Columns))
		}
		for _, row := range table.Rows {
			if row.Line < 1 || row.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r")+strings.Count(text, ";")+strings.Count(text, "；") {
				t.Errorf("there is no line %d", row.Line)
			}
			for c := range table.Columns {
				if cell := row.Cells[c]; cell.IsNumber && NewCell(cell.Text) != cell {
					t.Errorf("%+v does not read back", cell)
				}
			}
		}
	})
}
