package speed

import (
	"os"
	"testing"

	"zigzag/e2e/harness"
)

func exportedSite(b *testing.B, t *table) {
	site := harness.ServeSite(b)
	compareSliders(b, t, site, "In an exported site: slider to painted path, p50", 5)

	tab := tabWithoutDebugger(b)
	openAtRest(tab, site, slidingLink+"0.002&at=1000")
	t.rate("The same: pictures a second in mid-drag", 60, picturesPerSecond(b, tab, 3))

	// The file server compresses nothing.
	const bytesOf = `performance.getEntries().filter((e) => %s).reduce((sum, e) => sum + (e.encodedBodySize ?? 0), 0)`
	t.limit("The site’s engine, on the wire", 2.5e6, harness.Eval[float64](tab, bytesOf, `e.name.includes("/engine/")`), size)
	for _, page := range [][2]string{{"opening picture", "/"}, {"first picture of a lesson", "/lessons/zigzag/"}} {
		tab := tabWithoutDebugger(b)
		tab.Visit(site + page[1])
		needed := harness.Eval[float64](tab, bytesOf, `e.entryType === "navigation" || /\/app\/.*\.css$|\/figures\//.test(e.name)`)
		t.row("The site’s "+page[0]+", which needs no engine", size(needed), "", "", "", "")
	}
}

func interactiveFile(b *testing.B, t *table) {
	file := harness.Export(b, "figure.html", "figure", "")
	info, err := os.Stat(file)
	check(b, err)
	t.limit("An interactive file", 5e6, float64(info.Size()), size)
	var times []float64
	for range 5 {
		tab := tabWithoutDebugger(b)
		tab.Visit("file://" + file)
		times = append(times, 1e6*harness.Eval[float64](tab, `performance.getEntriesByName("zigzag:painted")[0].startTime`))
		tab.Visit("file://" + file + "#at=0") // at rest, so that it takes nothing from the next
	}
	t.limit("The same, from opening it to a live plot", 1e9, quantile(0.5, times), duration)
}
