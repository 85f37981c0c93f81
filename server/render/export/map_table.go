package export

import (
	"fmt"
	"strings"

	"zigzag/engine/maps"
	"zigzag/surfaces/base/msg"
)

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
			line += j.Language.Translate(msg.T("settings that do not go together"))
		case count.Minimum >= 0:
			minimum := found.MinimaIndex.Minima[count.Minimum]
			line += j.Language.Translate(msg.T("by the minimum at {w}", "w", found.MinimaIndex.Readable(minimum.W)))
		}
		j.print(strings.TrimRight(line, " ") + "\n")
	}
	if best := tally.Best; j.grid.Kind == maps.Sweep && best != nil {
		var settings []string
		j.eachSetting(best.Index, func(axis *maps.Axis, value string) { settings = append(settings, axis.Key+":"+value) })
		j.print("\n" + j.Language.Translate(msg.T("Best: {settings} ({measure}: {value}).",
			"settings", strings.Join(settings, ","), "measure", j.grid.Show.Label(), "value", j.grid.Show.Of(&best.Outcome))) + "\n")
	}
	if found.Learning != nil {
		j.print("\n" + j.Language.Translate(found.Learning.Summary()) + "\n")
	} else if found.SeedStats != nil {
		j.print("\n" + j.Language.Translate(found.SeedStats.Summary()) + "\n")
	}
	return nil
}
