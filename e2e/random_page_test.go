package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
	"zigzag/e2e/random"
)

// pageUser is someone at the page, who remembers what they typed and set. To try a new
// control, add an action that records its value in given, and forgets what it may reset.
type pageUser struct {
	t      *testing.T
	server *harness.Server
	tab    *harness.Tab
	// given holds the texts that the fields must still show.
	given map[string]string
	// texts is given for the boxes that the address spells otherwise, by selector.
	texts map[string]string
	// away is set while the server is stopped.
	away bool
}

func TestRandomActionsOnThePageLoseNothing(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	u := &pageUser{t: t, server: server, tab: harness.Open(t, harness.Projector, server.URL), given: map[string]string{}, texts: map[string]string{}}
	other := harness.NewTab(t, harness.Projector)
	u.tab.Forgive(outage...)
	other.Forgive(outage...)
	awaitStill(u.tab)
	random.Run(t, slices.Concat(u.edits(), u.ownWork(), u.looks(), u.staging(), u.accidents()), func() {
		s := readScreen(u.tab)
		for name, text := range u.given {
			if f, shown := s.Fields[name]; shown && !sameValue(f.Text, text) {
				t.Errorf("%s was given %q, and shows %q", name, text, f.Text)
			}
		}
		u.checkTexts()
		checkAgreement(t, server, s)
		other.Visit(server.URL + "/?" + s.Address)
		// The default tab depends on the first step's details.
		other.Await(`document.documentElement.dataset.panel === %q`, strings.Split(s.Rest, ",")[2])
		checkSame(t, "a second tab", readScreen(other), s, false)
	})
}

// find returns the value of a data attribute of one of the elements on show that have it, or "".
func (u *pageUser) find(r *rand.Rand, attribute string) string {
	u.tab.Run(`document.querySelectorAll("#controls details.more").forEach((details) => (details.open = true))`)
	found := harness.Eval[[]string](u.tab, `[...document.querySelectorAll("#controls [data-%s]")]
		.filter((e) => e.checkVisibility()).map((e) => e.getAttribute("data-%[1]s") || "-")`, attribute)
	if len(found) == 0 {
		return ""
	}
	return random.Pick(r, found...)
}

// forget drops the fields that an action may rightly reset.
func (u *pageUser) forget(pattern string) {
	maps.DeleteFunc(u.given, func(name, _ string) bool { return regexp.MustCompile(pattern).MatchString(name) })
}

// leave ends the typing in one of the ways that people do.
func (u *pageUser) leave(r *rand.Rand) {
	u.tab.Keys(random.Pick(r, kb.Enter, kb.Tab))
}

// choose picks from a menu and leaves it, since a refused choice stays for as long as its menu has the focus.
func (u *pageUser) choose(selector, value string) {
	u.tab.Choose(selector, value)
	u.tab.Run(`document.activeElement.blur()`)
}

func (u *pageUser) edits() []random.Action {
	return []random.Action{
		{Name: "type a number", Weight: 8, Do: u.typeNumber},
		{Name: "type a formula", Weight: 6, Do: u.typeFormula},
		{Name: "drag a slider", Weight: 5, Do: u.dragSlider},
		{Name: "choose a method", Weight: 3, Do: u.chooseMethod},
		{Name: "choose a surface", Weight: 3, Do: func(r *rand.Rand) string {
			id := random.Pick(r, "", "", "quadratic", "himmelblau", "rosenbrock", "regression", "mixture", "data")
			if id == u.tab.Value("[data-surface]") {
				return ""
			}
			u.choose("[data-surface]", id)
			// All the surface's own fields go with it, and they alone have neither a dot nor a known name.
			maps.DeleteFunc(u.given, func(name, _ string) bool { return !strings.Contains(name, ".") && name != "seed" && name != "evals" })
			u.forget(`start\.|^domain\.|patience|batch`)
			delete(u.texts, modelBox)
			delete(u.texts, constraintsBox)
			return strconv.Quote(id)
		}},
		{Name: "add a run", Weight: 2, Do: func(r *rand.Rand) string {
			if harness.Eval[int](u.tab, `document.querySelectorAll(".run").length`) > 3 {
				return ""
			}
			id := random.Pick(r, someMethods...)
			u.choose("[data-add-run]", id)
			return id
		}},
		{Name: "double-click a run's ×", Weight: 2, Do: u.removeRun},
		{Name: "drag the start", Weight: 2, Do: func(r *rand.Rand) string {
			if harness.Eval[bool](u.tab, `!document.querySelector(".plot-start:not([hidden], .plot-start-away)")`) {
				return ""
			}
			dx, dy := r.Float64()*80-40, r.Float64()*80-40
			// A run's own ring may lie on top, and then that is what moves.
			x, y := u.tab.Centre(".plot-start")
			owner := harness.Eval[string](u.tab, `document.elementFromPoint(%v, %v).dataset.ownStart?.concat(".") ?? ""`, x, y)
			u.tab.DragBy(".plot-start", dx, dy)
			u.forget("^" + regexp.QuoteMeta(owner+"start."))
			return fmt.Sprintf("%.0f, %.0f", dx, dy)
		}},
	}
}

var someMethods = []string{"gd", "momentum", "adam", "cg", "newton", "grid", "anneal", "ga", "sgd", "em", "+rule:mine", "+rule:mine", "sqp", "ista", "lm", "golden"}

func (u *pageUser) typeNumber(r *rand.Rand) string {
	name := u.find(r, "number")
	text := random.Pick(r, "0.05", "0,2", "2", "3", "7", "20", "-1", "1e-3", "1..5", "abc", "1,000")
	u.tab.Type(fmt.Sprintf("#controls [data-number=%q]", name), random.WithSlips(r, text))
	u.leave(r)
	u.given[name] = text
	// "Most steps" shows the greatest of the runs' own, and replaces them.
	if name == "steps" {
		u.forget(`steps$`)
	}
	return name + " = " + text
}

func (u *pageUser) typeFormula(r *rand.Rand) string {
	if u.find(r, "formula") == "" {
		return ""
	}
	text := random.Pick(r, "x^2 + 5y^2", "a x^2 + b y^2", "(a-x)^2 + y^2 + sin(3x)", "x^2 + 2y^2 + 3sni(x) - 4xy", "x^2 + (y", "x^4 - 3x^2 + x", "(x-100)^2 + y^2")
	u.tab.Type("[data-formula]", random.WithSlips(r, text))
	u.leave(r)
	u.given["f"] = text
	u.forget(`^(start|domain)\.`) // a curve and a surface have their own
	u.awaitReframing()
	return text
}

func (u *pageUser) dragSlider(r *rand.Rand) string {
	name := u.find(r, "slider")
	if name == "" || strings.HasSuffix(name, "steps") { // a hundred thousand would only slow the test
		return ""
	}
	box := fmt.Sprintf("#controls [data-number=%q]", name)
	u.tab.DragBy(fmt.Sprintf("[data-slider=%q]", name), -5-r.Float64()*30, 0)
	u.tab.Frames()
	u.given[name] = u.tab.Value(box)
	return name + " to " + u.given[name]
}

func (u *pageUser) chooseMethod(r *rand.Rand) string {
	run, id := u.find(r, "method"), random.Pick(r, someMethods...)
	u.choose(fmt.Sprintf("[data-method=%q]", run), id)
	u.forget(`^` + run + `\.`)
	delete(u.texts, ruleBox(run))
	return run + " = " + id
}

func (u *pageUser) removeRun(r *rand.Rand) string {
	const count = `document.querySelectorAll(".run:not([hidden])").length`
	before := harness.Eval[int](u.tab, count)
	if before == 1 || u.away { // the cards keep their numbers until the server answers
		return ""
	}
	run := 1 + r.IntN(before)
	u.tab.DoubleClick(fmt.Sprintf(`[data-run="%d"] [data-action="remove-run"]`, run))
	awaitStill(u.tab)
	if after := harness.Eval[int](u.tab, count); after != before-1 {
		u.t.Errorf("%d of %d runs are left", after, before)
	}
	moved := map[string]string{}
	for name, text := range u.given {
		number, key, _ := strings.Cut(name, ".")
		if n, _ := strconv.Atoi(number); n > run {
			moved[fmt.Sprint(n-1, ".", key)] = text
		} else if n < run {
			moved[name] = text
		}
	}
	u.given = moved
	u.forgetRules()
	return strconv.Itoa(run)
}

func (u *pageUser) sees(selector string) bool {
	return harness.Eval[bool](u.tab, `document.querySelector(%q)?.checkVisibility() === true`, selector)
}

func (u *pageUser) clickOneOf(selectors ...string) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		selector := random.Pick(r, selectors...)
		if !u.sees(selector) {
			return ""
		}
		if r.IntN(4) == 0 {
			u.tab.DoubleClick(selector)
			return selector + " twice"
		}
		u.tab.Click(selector)
		return selector
	}
}

// looks change only what is on screen.
func (u *pageUser) looks() []random.Action {
	click := u.clickOneOf
	return []random.Action{
		{Name: "open a tab", Weight: 3, Do: click(`[data-tab="chart"]`, `[data-tab="why"]`, `[data-tab="table"]`, `[data-tab="views"]`, `[data-tab="map"]`)},
		{Name: "play", Weight: 3, Do: click(`[data-action="first"]`, `[data-action="forward"]`, `[data-action="back"]`, "[data-scrubber]", `[data-phase="2"]`)},
		{Name: "click", Weight: 3, Do: click(`[data-action="zoom-in"]`, `[data-action="pin"]`, `[data-run="2"] .key`, `[data-run="1"] .key`, `[data-map="sweep"]`, `[data-map="seeds"]`)},
		{Name: "switch the theme", Weight: 1, Do: func(*rand.Rand) string {
			u.tab.Press("display")
			u.tab.Click(`[data-switch="theme"]`)
			u.tab.Keys(kb.Escape)
			return "in the menu"
		}},
		{Name: "set the device's scale", Weight: 1, Do: func(r *rand.Rand) string {
			scale := random.Pick(r, 1, 1.5, 2)
			u.tab.SetScale(harness.Projector, scale)
			return fmt.Sprint(scale)
		}},
	}
}

// accidents are what the browser and the network do to a page.
func (u *pageUser) accidents() []random.Action {
	return []random.Action{
		{Name: "reload", Weight: 3, Do: func(*rand.Rand) string {
			before := readScreen(u.tab)
			u.tab.Reload()
			u.tab.Await(`document.documentElement.dataset.panel === %q`, strings.Split(before.Rest, ",")[2])
			checkSame(u.t, "a reload", readScreen(u.tab), before, true)
			return "the page"
		}},
		{Name: "go to the lessons", Weight: 1, Do: func(*rand.Rand) string {
			before := readScreen(u.tab)
			u.tab.Click(".site-header nav a")
			u.tab.Await(`location.pathname === "/lessons" && document.readyState === "complete"`)
			u.tab.Back()
			u.tab.Await(`document.querySelector("#plot[data-painted]") && document.documentElement.dataset.panel === %q`, strings.Split(before.Rest, ",")[2])
			checkSame(u.t, "Back from another page", readScreen(u.tab), before, true)
			return "and come back"
		}},
		{Name: "go back", Weight: 2, Do: u.goBack},
		{Name: "restart the server", Weight: 2, Do: func(r *rand.Rand) string {
			u.server.Kill()
			u.away = true
			meanwhile := make([]string, 1+r.IntN(3))
			for i := range meanwhile {
				random.Take(r, u.edits(), &meanwhile[i])
				u.tab.Frames()
			}
			u.server.Start()
			u.away = false
			return strings.Join(meanwhile, "; ")
		}},
	}
}

func (u *pageUser) goBack(*rand.Rand) string {
	if !harness.Eval[bool](u.tab, `navigation.entries()[navigation.currentEntry.index - 1]?.url.includes("/?v=") === true`) {
		return ""
	}
	const place, theme = `navigation.currentEntry.index`, `document.documentElement.dataset.theme`
	from, themeBefore := harness.Eval[int](u.tab, place), harness.Eval[string](u.tab, theme)
	want := harness.Eval[string](u.tab, `new URL(navigation.entries()[%d].url).search.slice(1)`, from-1)
	u.tab.Back()
	u.tab.Await(place+` === %d && document.querySelector("#plot[data-painted]")`, from-1)
	s := readScreen(u.tab)
	if !maps.Equal(linkValues(s.Address), linkValues(want)) || harness.Eval[string](u.tab, theme) != themeBefore || harness.Eval[int](u.tab, place) != from-1 {
		u.t.Errorf("Back to %s with the %s theme gives %s", want, themeBefore, s.Address)
	}
	clear(u.given)
	clear(u.texts)
	return "one entry"
}
