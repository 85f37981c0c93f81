// Package speed times Zigzag beside its peers, and across all that it offers. "make speed" and
// "make speed-wide" run it; docs/performance.md explains the method.
package speed

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"zigzag/e2e/harness"
	"zigzag/surfaces/base/param"
)

func TestMain(m *testing.M) { harness.Main(m) }

// BenchmarkPeers prints the table of docs/performance.md. Each row is a sub-benchmark, to be run once.
func BenchmarkPeers(b *testing.B) {
	t := newTable("Work", "Zigzag", "Peer", "Ratio", "Target", "Met")
	for _, row := range []struct {
		name    string
		measure func(*testing.B, *table)
	}{
		{"slider", slider}, {"drag", drag}, {"phone", phone}, {"slowest", slowestOnPhone}, {"requests", requests},
		{"constant", constantSlider}, {"data", dataSlider}, {"constraints", constraintSlider},
		{"keys", keystrokes}, {"scrubbing", scrubbing},
		{"bytes", firstBytes}, {"site", exportedSite}, {"file", interactiveFile},
		{"contours", contours}, {"bfgs", bfgs}, {"iterations", iterations}, {"misra", misra}, {"sqp", sqp},
		{"formulas", formulas}, {"rules", rules}, {"basins", basins}, {"coarse", coarseBasins}, {"figure", savePNG},
		{"hall", hall}, {"followers", followers},
	} {
		b.Run(row.name, func(b *testing.B) { row.measure(b, t) })
	}
	fmt.Print("\n", t, "\n")
}

// table is a Markdown table.
type table struct{ strings.Builder }

func newTable(headings ...string) *table {
	t := &table{}
	t.row(headings...)
	t.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
	return t
}

func (t *table) row(cells ...string) { t.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

// timing is somebody's time for a piece of work, in nanoseconds.
type timing struct {
	name string
	time float64
}

// compare adds a row that sets our time against the fastest peer's. A target of 0 is none.
func (t *table) compare(work string, target, ours float64, peers ...timing) {
	fastest, listed := math.Inf(1), make([]string, len(peers))
	for i, peer := range peers {
		fastest, listed[i] = min(fastest, peer.time), peer.name+" "+duration(peer.time)
	}
	goal, met := "", ""
	if target > 0 {
		goal, met = figure(target, 2)+"×", yes(fastest/ours >= target)
	}
	t.row(work, duration(ours), strings.Join(listed, ", "), figure(fastest/ours, 3)+"×", goal, met)
}

// limit adds a row for a figure that has a bound and no peer.
func (t *table) limit(work string, most, ours float64, unit func(float64) string) {
	t.row(work, unit(ours), "", "", "≤ "+unit(most), yes(ours <= most))
}

// rate adds a row for a number of pictures a second.
func (t *table) rate(work string, least, ours float64) {
	t.row(work, figure(ours, 2), "", "", "≥ "+figure(least, 2), yes(math.Round(ours) >= least))
}

func yes(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

func figure(x float64, digits int) string {
	return strconv.FormatFloat(param.Round(x, digits), 'f', -1, 64)
}

func duration(nanoseconds float64) string { return scaled(nanoseconds, "ns", "µs", "ms", "s") }

func size(bytes float64) string { return scaled(bytes, "B", "kB", "MB") }

func scaled(x float64, units ...string) string {
	for x >= 1000 && len(units) > 1 {
		x, units = x/1000, units[1:]
	}
	return figure(x, 3) + " " + units[0]
}
