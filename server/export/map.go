package export

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/wire"
	"zigzag/surfaces/msg"
)

// MapFormat is a way of writing a map.
type MapFormat func(j mapJob) error

// MapFormats holds the formats of maps by name.
var MapFormats = map[string]MapFormat{"json": writeMapJSON, "csv": writeMapCSV, "table": writeMapTable}

// MapOptions adapt a map's format to its reader.
type MapOptions struct {
	Options
	Turns maps.Turns
	// Made, if not nil, is told of each batch of runs.
	Made func(runs int)
}

type mapJob struct {
	Job
	grid    *maps.Map
	options MapOptions
}

// Write makes the map into w, holding no more than a batch of cells at a time.
func (f MapFormat) Write(ctx context.Context, w io.Writer, e *experiment.Experiment, m *maps.Map, o MapOptions) error {
	if err := m.CheckWork(); err != nil {
		return err
	}
	return Format(func(j Job) error { return f(mapJob{j, m, o}) }).Write(ctx, w, e, o.Options)
}

// link is the canonical link of the map.
func (j mapJob) link() string {
	return j.Core() + "&focus=" + strconv.Itoa(j.View.Focus+1) + j.grid.Keys()
}

// eachCell makes the map, and writes the text that line appends for each cell.
func (j mapJob) eachCell(line func(text []byte, cell *maps.Cell, found maps.Findings) []byte) (maps.Findings, error) {
	return j.grid.Scan(j.ctx, j.options.Turns, func(cells []maps.Cell, found maps.Findings) error {
		for i := range cells {
			if _, err := j.out.Write(line(j.out.AvailableBuffer(), &cells[i], found)); err != nil {
				return err
			}
		}
		if j.options.Made != nil {
			j.options.Made(len(cells))
		}
		return nil
	})
}

// eachSetting gives the key and the value of each thing that the map varies, for one cell.
func (j mapJob) eachSetting(index int, use func(axis *maps.Axis, value string)) {
	for _, axis := range j.grid.Axes() {
		use(axis, axis.Format(axis.Values[index%len(axis.Values)]))
		index /= len(axis.Values)
	}
}

func writeMapJSON(j mapJob) error {
	j.print("{")
	err := j.fields(field{"link", j.link()}, field{"warnings", j.Language.SayAll(j.Warnings)}, field{"map", j.grid.Kind},
		field{"method", j.grid.Setup.Method.ID}, field{"columns", len(j.grid.X.Values)}, field{"rows", len(j.grid.Y.Values)})
	if err != nil {
		return err
	}
	j.print(`,"cells":[`)
	found, err := j.eachCell(j.appendCellJSON)
	if err != nil {
		return err
	}
	j.print("\n],")
	err = j.fields(j.findings(found)...)
	j.print("}\n")
	return err
}

func (j mapJob) appendCellJSON(text []byte, cell *maps.Cell, found maps.Findings) []byte {
	if cell.Index > 0 {
		text = append(text, ',')
	}
	separator := "\n" + `{"at":{"`
	j.eachSetting(cell.Index, func(axis *maps.Axis, value string) {
		if axis.IsChoice() {
			value = `"` + value + `"`
		}
		text = append(append(append(append(text, separator...), axis.Key...), `":`...), value...)
		separator = `,"`
	})
	if cell.Status == "" {
		return append(text, `},"status":null}`...)
	}
	text = append(append(text, `},"status":"`...), cell.Status...)
	text = strconv.AppendInt(append(text, `","steps":`...), int64(cell.Steps), 10)
	text = strconv.AppendInt(append(text, `,"evals":`...), int64(cell.Last.Evals), 10)
	text = appendPoint(append(text, `,"last":`...), cell.Last.Point)
	text = appendPoint(append(text, `,"best":`...), cell.Best)
	if cell.Minimum >= 0 {
		text = strconv.AppendInt(append(text, `,"minimum":`...), int64(cell.Minimum), 10)
	}
	if found.Luck != nil && found.Luck.Known {
		text = strconv.AppendBool(append(text, `,"found":`...), found.Luck.Ends[cell.Index].Found)
	}
	return append(text, '}')
}

func appendPoint(text []byte, p engine.Point) []byte {
	text = appendPair(append(text, `{"w":`...), p.W)
	return append(wire.AppendNumber(append(text, `,"cost":`...), p.Cost, wire.Exact), '}')
}

func (j mapJob) findings(found maps.Findings) []field {
	if found.Atlas == nil {
		border := [][]wire.Number{}
		for _, w := range j.grid.Border() {
			border = append(border, numbers(w.X, w.Y))
		}
		return []field{{"border", border}}
	}
	minima := []map[string]any{}
	for _, m := range found.Atlas.Minima {
		minima = append(minima, map[string]any{"w": numbers(m.W.X, m.W.Y), "cost": wire.Number(m.Cost), "global": m.Global})
	}
	fields := []field{{"minima", minima}}
	if luck := found.Luck; luck != nil {
		fields = append(fields, field{"band", map[string]any{
			"evals": luck.Evals, "lower": numbers(luck.Quantile(0.25)...),
			"median": numbers(luck.Quantile(0.5)...), "upper": numbers(luck.Quantile(0.75)...),
		}})
		if share, low, high := luck.Share(); luck.Known {
			fields = append(fields, field{"found", map[string]any{"count": luck.Found, "share": share, "interval": numbers(low, high)}})
		}
	}
	return fields
}

func numbers(xs ...float64) []wire.Number {
	list := make([]wire.Number, len(xs))
	for i, x := range xs {
		list[i] = wire.Number(x)
	}
	return list
}

func writeMapCSV(j mapJob) error {
	j.eachSetting(0, func(axis *maps.Axis, _ string) { j.print(axis.Key + ",") })
	j.print("status,steps,evals,last_x,last_y,last_cost,best_x,best_y,best_cost,minimum,found\n")
	_, err := j.eachCell(func(text []byte, cell *maps.Cell, found maps.Findings) []byte {
		j.eachSetting(cell.Index, func(_ *maps.Axis, value string) { text = append(append(text, value...), ',') })
		if cell.Status == "" {
			return append(text, ",,,,,,,,,,\n"...)
		}
		text = appendCell(appendCell(append(text, cell.Status...), float64(cell.Steps)), float64(cell.Last.Evals))
		for _, p := range [...]engine.Point{cell.Last.Point, cell.Best} {
			text = appendCell(appendCell(appendCell(text, p.W.X), p.W.Y), p.Cost)
		}
		if text = append(text, ','); cell.Minimum >= 0 {
			text = strconv.AppendInt(text, int64(cell.Minimum), 10)
		}
		if text = append(text, ','); found.Luck != nil && found.Luck.Known {
			text = strconv.AppendBool(text, found.Luck.Ends[cell.Index].Found)
		}
		return append(text, '\n')
	})
	return err
}

// writeMapTable counts the runs by how and where they ended, and names the one that did best.
func writeMapTable(j mapJob) error {
	tally := maps.NewTally(j.grid)
	found, err := j.eachCell(func(text []byte, cell *maps.Cell, _ maps.Findings) []byte {
		tally.Add(cell)
		return text
	})
	if err != nil {
		return err
	}
	j.print(j.link() + "\n\n")
	for _, count := range tally.Counts() {
		line := fmt.Sprintf("%8d %6.1f%%  %-10s", count.Runs, 100*float64(count.Runs)/float64(j.grid.Size()), count.Status)
		switch {
		case count.Status == "":
			line += j.Language.Say(msg.T("settings that do not go together"))
		case count.Minimum >= 0:
			minimum := found.Atlas.Minima[count.Minimum]
			line += j.Language.Say(msg.T("by the minimum at {w}", "w", found.Atlas.Readable(minimum.W)))
		}
		j.print(strings.TrimRight(line, " ") + "\n")
	}
	if best := tally.Best; j.grid.Kind == maps.Sweep && best != nil {
		var settings []string
		j.eachSetting(best.Index, func(axis *maps.Axis, value string) { settings = append(settings, axis.Key+":"+value) })
		j.print("\n" + j.Language.Say(msg.T("Best: {settings} ({measure}: {value}).",
			"settings", strings.Join(settings, ","), "measure", j.grid.Show.Label(), "value", j.grid.Show.Of(&best.Outcome))) + "\n")
	}
	if found.Luck != nil {
		j.print("\n" + j.Language.Say(found.Luck.Summary()) + "\n")
	}
	return nil
}
