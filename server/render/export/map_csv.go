package export

import (
	"strconv"

	"zigzag/engine"
	"zigzag/engine/maps"
)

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
		if text = append(text, ','); found.SeedStats != nil && found.SeedStats.Known {
			text = strconv.AppendBool(text, found.SeedStats.Ends[cell.Index].Found)
		}
		return append(text, '\n')
	})
	return err
}
