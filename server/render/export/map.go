package export

import (
	"context"
	"io"
	"strconv"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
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
	if err := m.Fit(ctx, o.Turns); err != nil {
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
