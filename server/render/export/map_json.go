package export

import (
	"strconv"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
)

func writeMapJSON(j mapJob) error {
	j.print("{")
	err := j.fields(field{"link", j.link()}, field{"warnings", j.Language.TranslateAll(j.Warnings)}, field{"map", j.grid.Kind},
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
	if found.SeedStats != nil && found.SeedStats.Known {
		text = strconv.AppendBool(append(text, `,"found":`...), found.SeedStats.Ends[cell.Index].Found)
	}
	return append(text, '}')
}

func appendPoint(text []byte, p engine.Point) []byte {
	text = appendPair(append(text, `{"w":`...), p.W)
	return append(protocol.AppendNumber(append(text, `,"cost":`...), p.Cost, protocol.Exact), '}')
}

func (j mapJob) findings(found maps.Findings) []field {
	if found.MinimaIndex == nil {
		border := [][]protocol.Number{}
		for _, w := range j.grid.Border() {
			border = append(border, numbers(w.X, w.Y))
		}
		return []field{{"border", border}}
	}
	minima := []map[string]any{}
	for _, m := range found.MinimaIndex.Minima {
		minima = append(minima, map[string]any{"w": numbers(m.W.X, m.W.Y), "cost": protocol.Number(m.Cost), "lowest": m.Lowest, "global": m.Global})
	}
	fields := []field{{"minima", minima}}
	if stats := found.SeedStats; stats != nil {
		fields = append(fields, field{"band", map[string]any{
			"evals": stats.Evals, "lower": numbers(stats.Quantile(0.25)...),
			"median": numbers(stats.Quantile(0.5)...), "upper": numbers(stats.Quantile(0.75)...),
		}})
		if share, low, high := stats.Share(); stats.Known {
			fields = append(fields, field{"found", map[string]any{"count": stats.Found, "share": share, "interval": numbers(low, high), "proved": stats.Proved}})
		}
	}
	if found.Learning != nil {
		fields = append(fields, field{"learning", learningCurves(found.Learning)})
	}
	return fields
}

func learningCurves(learning *maps.Learning) (curves []map[string]any) {
	for i := range learning.Curves {
		c := &learning.Curves[i]
		curve := map[string]any{"run": c.Run + 1, "seeds": c.Seeds, "evals": c.Evals, "mean": numbers(c.Mean...)}
		if c.Steady != nil {
			curve["misadjustment"] = map[string]any{"measured": protocol.Number(learning.Misadjustment(c)), "predicted": protocol.Number(c.Steady.Misadjustment)}
		}
		curves = append(curves, curve)
	}
	return curves
}

func numbers(xs ...float64) []protocol.Number {
	list := make([]protocol.Number, len(xs))
	for i, x := range xs {
		list[i] = protocol.Number(x)
	}
	return list
}
