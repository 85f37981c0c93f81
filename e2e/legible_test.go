package e2e

import (
	_ "embed"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"zigzag/e2e/harness"
	"zigzag/engine/methods"
)

var everyScreen = flag.Bool("every-screen", false, "look for clipped or overlapping text with every method in every language, not a sample")

//go:embed testdata/legible.js
var legibleScript string

const isComplete = `document.documentElement.matches("[data-settled]") && document.fonts.status === "loaded" &&
	![...document.querySelectorAll(".loading, .stale")].some((e) => e.checkVisibility())`

// illegible lists what is clipped or overlaps, once late arrivals have had time to correct it.
func illegible(tab *harness.Tab) (faults []string) {
	for range 4 {
		tab.Frames()
		tab.Await(isComplete)
		if faults = harness.Eval[[]string](tab, "findIllegible()"); len(faults) == 0 {
			break
		}
		time.Sleep(200 * time.Millisecond)
	}
	return faults
}

func TestNoTextIsClippedOrOverlaps(t *testing.T) {
	t.Parallel()
	layouts := []struct {
		name   string
		screen harness.Screen
		keys   string
		tabs   []string
	}{
		{"projector", harness.Projector, "", []string{"chart", "why", "views"}},
		{"presenter", harness.Projector, "&present=1&panel=chart", []string{"chart", "why", "views"}},
		{"phone", harness.Phone, "", []string{"none", "chart", "why", "views"}},
	}
	url := harness.Serve(t).URL
	for i, layout := range layouts {
		t.Run(layout.name, func(t *testing.T) {
			var cases [][3]string
			for _, m := range methods.Methods() {
				for _, language := range []string{"en", "es", "ja"} {
					cases = append(cases, [3]string{m.ID, language, methods.Home(m)})
				}
			}
			if !*everyScreen {
				const sample = 3
				rand.New(rand.NewPCG(18, uint64(i))).Shuffle(len(cases), func(a, b int) { cases[a], cases[b] = cases[b], cases[a] })
				cases = cases[:sample]
			}
			tab := harness.NewTab(t, layout.screen)
			tab.BeforeEachPage(legibleScript)
			for _, c := range cases {
				link := fmt.Sprintf("run=%s&lang=%s&%s&at=2%s", c[0], c[1], c[2], layout.keys)
				t.Run(c[0]+"-"+c[1], func(t *testing.T) {
					tab.Visit(url + "/?" + link)
					for _, panel := range layout.tabs {
						if !harness.Eval[bool](tab, `((e) => !e.hidden && (e.click(), true))(document.querySelector("[data-tab=%s]"))`, panel) {
							continue // the method has no views
						}
						if faults := illegible(tab); len(faults) > 0 {
							t.Errorf("%s, tab %s: %s", link, panel, strings.Join(faults, "; "))
						}
						if panel == "why" {
							tab.Screenshot(strings.Join([]string{"legible", layout.name, c[1], c[0]}, "-"))
						}
					}
				})
			}
		})
	}
}

func TestTheSearchForIllegibleTextFindsEachKind(t *testing.T) {
	t.Parallel()
	tab := harness.NewTab(t, harness.Projector)
	tab.BeforeEachPage(legibleScript)
	tab.Visit(harness.Serve(t).URL + "/?run=gd&at=2")
	tab.Await(isComplete)
	faults := strings.Join(harness.Eval[[]string](tab, `(() => {
		Object.assign(document.querySelector("[data-method]").style, { width: "60px" });
		Object.assign(document.querySelector(".site-header nav").style, { width: "30px", overflow: "hidden" });
		const context = document.querySelector("#plot canvas").getContext("2d");
		for (const word of ["one", "two"]) context.fillText(word, 200, 200);
		return findIllegible();
	})()`), "; ")
	for _, want := range []string{"“Lessons” is clipped", "“two” overlaps “one”", "the menu “Gradient descent” is cut"} {
		if !strings.Contains(faults, want) {
			t.Errorf("no %s among: %s", want, faults)
		}
	}
}
