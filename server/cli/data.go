package cli

import (
	"cmp"
	"flag"

	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/surfaces/base/msg"
)

// dataFile is the flags that give a link its rows from a file.
type dataFile struct{ name, columns string }

func dataFlags(flags *flag.FlagSet) *dataFile {
	d := &dataFile{}
	flags.StringVar(&d.name, "data", "", "")
	flags.StringVar(&d.columns, "columns", "", "")
	return d
}

// rows returns nil if no file was given. It prints how the file was read.
func (d *dataFile) rows(link string, t Terminal, l *lang.Language) (*experiment.Rows, error) {
	if *d == (dataFile{}) {
		return nil, nil
	}
	if d.name == "" {
		return nil, msg.T("-columns picks the columns of a file: give it with -data FILE.")
	}
	text, err := readTable(d.name)
	if err != nil {
		return nil, err
	}
	rows, notes, err := d.pick(text, experiment.Lookup(link, "columns"))
	warn(t, l, notes)
	if err != nil {
		return nil, msg.T("{owner}: {problem}", "owner", d.name, "problem", msg.Of(err))
	}
	return rows, nil
}

// pick takes the columns that the flag names, or else those that the link does if the file has them.
func (d *dataFile) pick(text, inLink string) (*experiment.Rows, []msg.Text, error) {
	table, err := experiment.ReadData(text)
	if err != nil {
		return nil, nil, err
	}
	x, y, err := experiment.NamedColumns(table, cmp.Or(d.columns, inLink))
	if err != nil && d.columns != "" {
		return nil, table.Notes, err
	}
	guessed := err != nil
	if sure := false; guessed {
		if x, y, sure = experiment.LikelyColumns(table); !sure {
			return nil, table.Notes, msg.T("Which are x and y? The numbers are in {columns}. Give two headings or positions, as in -columns 1,2.", "columns", table.Labels())
		}
	}
	rows, notes := experiment.PickRows(table, x, y)
	if plain := rows.Names() == "" || rows.Names() == "x,y"; guessed && (len(table.Columns) > 2 || x > y || !plain) {
		notes = append(notes, msg.T("x is {x} and y is {y}.", "x", table.Columns[x].Label(), "y", table.Columns[y].Label()))
	}
	return rows, notes, rows.Check()
}
