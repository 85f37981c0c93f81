package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"zigzag/e2e/harness"
)

// field is a box or a menu, as the user sees it.
type field struct {
	Text string
	// Error is the message under a refused text.
	Error string
}

// screen is what a page shows, apart from its pixels.
type screen struct {
	Address string
	// Fields holds the boxes and menus by the names of linkValues.
	Fields map[string]field
	// Verdicts holds each run's status and last step.
	Verdicts []string
	// Rest is the step counter, the open tab, the theme, the run in focus and the stage.
	Rest string
}

// awaitStill waits until the page is paused with every edit answered, and its address has caught up.
func awaitStill(tab *harness.Tab) {
	tab.Frames()
	tab.Await(`((state) => "settled" in state && !("offline" in state))(document.documentElement.dataset)`)
	if harness.Eval[bool](tab, `"playing" in document.documentElement.dataset`) {
		tab.Run(`"playing" in document.documentElement.dataset && document.querySelector('[data-action="play"]').click()`)
	}
	tab.Frames()
	tab.Await(`((state) => "settled" in state && !("playing" in state) && location.search === "?" + state.link)(document.documentElement.dataset)`)
}

func readScreen(tab *harness.Tab) screen {
	awaitStill(tab)
	return harness.Eval[screen](tab, `(() => {
		const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => !e.closest("[hidden]"));
		const nameOf = ({ number, choice, method, surface }) => number ?? choice ?? (method ? method + ".method" : surface === "" ? "surface" : "f");
		const errorOf = (e) => (e.ariaInvalid === "true" ? document.getElementById(e.getAttribute("aria-describedby")).textContent : "");
		const fields = all("#controls :is([data-number], [data-choice], [data-method], [data-surface], [data-formula])");
		const { theme, panel, stage } = document.documentElement.dataset;
		return {
			Address: location.search.slice(1),
			Fields: Object.fromEntries(fields.map((e) => [nameOf(e.dataset), { Text: e.value, Error: errorOf(e) }])),
			Verdicts: all("[data-verdict]").map((e) => e.dataset.verdict + " " + e.querySelector("summary span").textContent.match(/\d+/)),
			Rest: [document.querySelector("[data-counter]").textContent, theme, panel, all(".run.focused")[0]?.dataset.run, stage].join(),
		};
	})()`)
}

// linkValues lists the values of a canonical link by the names of their fields.
func linkValues(link string) map[string]string {
	values, runs := map[string]string{"surface": ""}, 0
	decoded := func(text string) string {
		plain, _ := url.PathUnescape(text) // a canonical link is well formed
		return plain
	}
	for pair := range strings.SplitSeq(link, "&") {
		key, value, _ := strings.Cut(pair, "=")
		items, prefix := strings.Split(value, ","), ""
		switch key {
		case "f", "seed", "evals":
			values[key] = decoded(value)
		case "start", "domain":
			for i, item := range items {
				values[fmt.Sprint(key, ".", i+1)] = item
			}
		case "surface":
			values[key] = items[0]
		case "data":
			values["surface"] = key
		case "run":
			runs++
			prefix = fmt.Sprint(runs, ".")
			values[prefix+"method"] = items[0]
		case "stop":
			prefix = "stop."
		case "map":
			continue
		}
		for _, item := range items {
			if name, setting, found := strings.Cut(item, ":"); found {
				values[prefix+decoded(name)] = setting
			}
		}
	}
	return values
}

// sameValue reports whether two texts of a field mean the same. A box marks a rounded number with ≈.
func sameValue(a, b string) bool {
	number := func(text string) (float64, error) {
		return strconv.ParseFloat(strings.NewReplacer("≈", "", ",", ".").Replace(text), 64)
	}
	x, errX := number(a)
	y, errY := number(b)
	return a == b || errX == nil && errY == nil && (x == y || strings.Contains(a+b, "≈") && math.Abs(x-y) <= 1e-5*math.Abs(y))
}

// checkAgreement checks the screen against its address, and against what the API gives for that address.
func checkAgreement(t *testing.T, server *harness.Server, s screen) {
	t.Helper()
	for name, value := range linkValues(s.Address) {
		if shown, found := s.Fields[name]; found && shown.Error == "" && !sameValue(shown.Text, value) {
			t.Errorf("%s shows %q, but the address is %s", name, shown.Text, s.Address)
		}
	}
	var result struct {
		Link string
		Runs []struct {
			Status string
			Steps  []struct{}
		}
	}
	_, body := fetchText(t, server.URL+"/api/run?"+s.Address)
	if err := json.Unmarshal([]byte(body), &result); err != nil {
		t.Fatalf("%s: %v", s.Address, err)
	}
	var verdicts []string
	for _, run := range result.Runs {
		verdicts = append(verdicts, fmt.Sprint(run.Status, " ", len(run.Steps)-1))
	}
	if fmt.Sprint(verdicts) != fmt.Sprint(s.Verdicts) || !strings.HasPrefix(s.Address, strings.Split(result.Link, "&at=")[0]) {
		t.Errorf("the page shows %v for %s, but the API gives %v for %s", s.Verdicts, s.Address, verdicts, result.Link)
	}
}

// checkSame compares two screens. Another tab has none of the refused texts, unless withErrors.
func checkSame(t *testing.T, what string, got, want screen, withErrors bool) {
	t.Helper()
	if got.Address != want.Address || got.Rest != want.Rest || fmt.Sprint(got.Verdicts) != fmt.Sprint(want.Verdicts) || len(got.Fields) != len(want.Fields) {
		t.Errorf("%s shows\n%v\nin place of\n%v", what, got, want)
	}
	for name, f := range want.Fields {
		if other := got.Fields[name]; (withErrors || f.Error == "") && (!sameValue(other.Text, f.Text) || other.Error != f.Error) {
			t.Errorf("%s shows %v for %s, in place of %v", what, other, name, f)
		}
	}
}
