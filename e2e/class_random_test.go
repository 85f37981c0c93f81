package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"zigzag/e2e/harness"
	"zigzag/e2e/random"
)

// pupil is a student with two tabs, and what they have done in this round.
type pupil struct {
	tabs []*harness.Tab
	// answer is the nickname of their entry, or the letter of their choice.
	answer string
	// eta is what they last tuned their run to.
	eta             string
	hidden, removed bool
}

// classUsers are a lecturer and her students, and what all their screens must show.
type classUsers struct {
	t         *testing.T
	hall      lectureHall
	lecturers []*harness.Tab
	pupils    []*pupil
	// kind is "", "challenge" or "question".
	kind, phase string
	entries     int
}

func TestRandomActionsInAClassLoseNothing(t *testing.T) {
	t.Parallel()
	u := &classUsers{t: t, hall: openHall(t, "/?surface=camel&run=gd"), phase: "idle"}
	u.lecturers = []*harness.Tab{u.hall.lecturer, u.resumeIn(u.hall.lecturer.Sibling(harness.Projector))}
	for _, tab := range []*harness.Tab{u.hall.student, joinClass(t, u.hall.address())} {
		second := tab.Sibling(harness.Phone)
		second.SetScale(harness.Phone, 2)
		second.Visit(u.hall.address())
		u.pupils = append(u.pupils, &pupil{tabs: []*harness.Tab{tab, second}})
	}
	random.Run(t, slices.Concat(u.lecturing(), u.answering(), u.accidents()), u.check)
}

// resumeIn opens the site in a tab that has no memory of its own, as a new one has not.
func (u *classUsers) resumeIn(tab *harness.Tab) *harness.Tab {
	tab.BeforeEachPage("window.confirm = () => true")
	tab.Front()
	tab.Visit(u.hall.server.URL + "/?surface=camel&run=gd")
	tab.Press("start-class")
	awaitPhase(tab, u.phase)
	return tab
}

func inFront(r *rand.Rand, tabs []*harness.Tab) *harness.Tab {
	tab := random.Pick(r, tabs...)
	tab.Front()
	return tab
}

// press clicks a button once or twice.
func press(r *rand.Rand, tab *harness.Tab, selector string) string {
	if r.IntN(3) == 0 {
		tab.DoubleClick(selector)
		return "double click"
	}
	tab.Click(selector)
	return "click"
}

func (u *classUsers) lecturing() []random.Action {
	// command makes an action of a button that is there in one kind of round.
	command := func(name string, weight int, kind string, do func(*rand.Rand, *harness.Tab) string) random.Action {
		return random.Action{Name: name, Weight: weight, Do: func(r *rand.Rand) string {
			if u.kind != kind {
				return ""
			}
			return do(r, inFront(r, u.lecturers))
		}}
	}
	finish := func(r *rand.Rand, tab *harness.Tab) string {
		u.kind, u.phase = "", "idle"
		for _, p := range u.pupils {
			*p = pupil{tabs: p.tabs}
		}
		return press(r, tab, `[data-action="finish"]`)
	}
	followingStudent := func(r *rand.Rand) *harness.Tab {
		student := inFront(r, random.Pick(r, u.pupils...).tabs)
		if harness.Eval[bool](student, `!document.querySelector('[data-action="rejoin"]').hidden`) {
			student.Press("rejoin")
		}
		return student
	}
	moderate := func(button string, change func(*pupil)) func(*rand.Rand, *harness.Tab) string {
		return func(r *rand.Rand, tab *harness.Tab) string {
			p := random.Pick(r, u.pupils...)
			if p.answer == "" || p.removed {
				return ""
			}
			member := harness.Eval[string](p.tabs[0], `JSON.parse(localStorage["zigzag.student"])[%q].accepted.answer.member`, u.hall.code)
			change(p)
			return press(r, tab, fmt.Sprintf(`[data-entry=%q] [data-action=%q]`, member, button))
		}
	}
	return []random.Action{
		command("set a challenge", 12, "", func(r *rand.Rand, tab *harness.Tab) string {
			u.kind, u.phase = "challenge", "open"
			tab.Press("challenge")
			return press(r, tab, `[data-action="open-challenge"]`)
		}),
		command("ask a question", 6, "", func(r *rand.Rand, tab *harness.Tab) string {
			u.kind, u.phase = "question", "open"
			tab.Press("question")
			tab.Type("[data-prompt]", random.WithSlips(r, "Which?"))
			return press(r, tab, `[data-action="open-question"]`)
		}),
		command("change the surface", 4, "", func(r *rand.Rand, tab *harness.Tab) string {
			surface := random.Pick(r, "camel", "beale", "himmelblau")
			tab.Choose("[data-surface]", surface)
			awaitSurface(followingStudent(r), surface)
			return surface
		}),
		command("swap the stage", 3, "", func(r *rand.Rand, tab *harness.Tab) string {
			const stage = `document.documentElement.dataset.stage ?? "plot"`
			picture := random.Pick(r, "chart", "why")
			if harness.Eval[string](tab, stage) == "plot" {
				tab.Click(`[data-tab="` + picture + `"]`)
			} else {
				picture = "plot"
			}
			press(r, tab, `[data-action="stage"]`)
			tab.Await(`(`+stage+`) === %q`, picture)
			followingStudent(r).Await(`(`+stage+`) === %q`, picture)
			return picture
		}),
		command("close or reopen", 2, "challenge", func(r *rand.Rand, tab *harness.Tab) string {
			u.phase = map[string]string{"open": "closed", "closed": "open"}[u.phase]
			return press(r, tab, `[data-action="toggle-entries"]`)
		}),
		command("hide or show a name", 3, "challenge", moderate("hide-name", func(p *pupil) { p.hidden = !p.hidden })),
		command("remove an entry", 2, "challenge", moderate("remove-entry", func(p *pupil) { p.removed = true })),
		command("undo the removals", 4, "challenge", func(r *rand.Rand, tab *harness.Tab) (did string) {
			for _, p := range u.pupils {
				if p.removed {
					p.removed, did = false, press(r, tab, `[data-action="undo-removal"]`)
					awaitPhase(tab, u.phase)
				}
			}
			return did
		}),
		command("play the run", 3, "question", func(r *rand.Rand, tab *harness.Tab) string {
			u.phase = "revealed"
			return press(r, tab, `[data-action="reveal"]`)
		}),
		command("finish the challenge", 1, "challenge", finish),
		command("finish the question", 3, "question", finish),
	}
}

func (u *classUsers) answering() []random.Action {
	answer := func(name string, weight int, kind string, do func(*rand.Rand, *pupil, *harness.Tab) string) random.Action {
		return random.Action{Name: name, Weight: weight, Do: func(r *rand.Rand) string {
			p := random.Pick(r, u.pupils...)
			if u.kind != kind || u.phase != "open" {
				return ""
			}
			return do(r, p, inFront(r, p.tabs))
		}}
	}
	const eta = `[data-number="1.eta"]`
	ownRun := func(tab *harness.Tab) {
		if harness.Eval[bool](tab, `!document.querySelector('[data-action="own-run"]').hidden`) {
			tab.Press("own-run")
		}
		tab.Frames()
		tab.Await(`"settled" in document.documentElement.dataset`)
	}
	submit := func(r *rand.Rand, p *pupil, tab *harness.Tab) string {
		u.entries++
		name := fmt.Sprint("Entry ", u.entries)
		tab.Type("[data-nickname]", random.WithSlips(r, name))
		if !p.removed {
			p.answer = name
		}
		return press(r, tab, `[data-action="submit-entry"]`)
	}
	return []random.Action{
		answer("tune", 5, "challenge", func(r *rand.Rand, p *pupil, tab *harness.Tab) string {
			ownRun(tab)
			if r.IntN(2) == 0 {
				tab.Type(eta, random.WithSlips(r, fmt.Sprint("0.0", 11+r.IntN(9)))+kb.Enter)
			} else {
				tab.DragBy(`[data-slider="1.eta"]`, float64(r.IntN(80)-40), 0)
			}
			tab.Frames()
			tab.Await(`"settled" in document.documentElement.dataset`)
			p.eta = strings.TrimPrefix(tab.Value(eta), "≈")
			return p.eta
		}),
		answer("submit", 8, "challenge", func(r *rand.Rand, p *pupil, tab *harness.Tab) string {
			did := submit(r, p, tab)
			if p.eta != "" {
				tab.Await(`document.querySelector(%q).value.replace("≈", "") === %q`, eta, p.eta)
			}
			return did
		}),
		answer("submit with the server away", 2, "challenge", func(r *rand.Rand, p *pupil, tab *harness.Tab) string {
			u.hall.server.Kill()
			defer u.hall.server.Start()
			return submit(r, p, tab)
		}),
		answer("go back to the lecturer", 3, "challenge", func(r *rand.Rand, _ *pupil, tab *harness.Tab) string {
			if harness.Eval[bool](tab, `document.querySelector('[data-action="rejoin"]').hidden`) {
				return ""
			}
			return press(r, tab, `[data-action="rejoin"]`)
		}),
		answer("choose", 10, "question", func(r *rand.Rand, p *pupil, tab *harness.Tab) string {
			choice := r.IntN(4)
			p.answer = string(rune('A' + choice))
			return press(r, tab, fmt.Sprintf(`[data-choice="%d"]`, choice))
		}),
	}
}

func (u *classUsers) accidents() []random.Action {
	anyone := func(r *rand.Rand) (*harness.Tab, string) {
		if r.IntN(2) == 0 {
			return inFront(r, u.lecturers), "the lecturer"
		}
		return inFront(r, random.Pick(r, u.pupils...).tabs), "a student"
	}
	restart := func() {
		u.hall.server.Kill()
		u.hall.server.Start()
	}
	return []random.Action{
		{Name: "reload", Weight: 4, Do: func(r *rand.Rand) string {
			tab, who := anyone(r)
			tab.Reload()
			return who
		}},
		{Name: "restart the server", Weight: 1, Do: func(*rand.Rand) string {
			restart()
			return "at once"
		}},
		{Name: "close the tab and resume", Weight: 1, Do: func(r *rand.Rand) string {
			tab := inFront(r, u.lecturers)
			leave(tab)
			tab.Run("sessionStorage.clear()")
			u.resumeIn(tab)
			return "the lecturer"
		}},
		// The page in the back/forward cache misses what happens meanwhile, and then comes back with its old state.
		{Name: "leave, and come back later", Weight: 3, Do: func(r *rand.Rand) string {
			p := random.Pick(r, u.pupils...)
			tabs := random.Pick(r, &u.lecturers, &u.lecturers, &p.tabs)
			all := *tabs
			away := inFront(r, all)
			leave(away)
			*tabs = slices.DeleteFunc(slices.Clone(all), func(tab *harness.Tab) bool { return tab == away })
			log := make([]string, 1+r.IntN(3))
			for i := range log {
				random.Take(r, slices.Concat(u.lecturing(), u.answering()), &log[i])
				u.check()
			}
			if r.IntN(3) == 0 {
				restart()
				log = append(log, "restart")
			}
			*tabs = all
			away.Front()
			return fmt.Sprintf("lecturer %t, cached %t, meanwhile %q", tabs == &u.lecturers, comeBack(away), log)
		}},
	}
}

// check waits until every tab shows all that was submitted, and the round as the lecturer left it.
func (u *classUsers) check() {
	var names []string
	counts := make([]int, 4)
	for _, p := range u.pupils {
		switch {
		case p.answer == "" || p.removed:
		case u.kind == "question":
			counts[p.answer[0]-'A']++
		case p.hidden:
			names = append(names, "Anonymous")
		default:
			names = append(names, p.answer)
		}
	}
	slices.Sort(names)
	shows := func(tab *harness.Tab) {
		tab.Front()
		tab.Await(`!("offline" in document.documentElement.dataset)`)
		awaitPhase(tab, u.phase)
		tab.Await(`[...document.querySelectorAll(".board bdi")].map((e) => e.textContent).sort().join() === %q`, strings.Join(names, ","))
		tab.Await(`"held" in document.documentElement.dataset === %t`, u.kind == "question" && u.phase == "open")
	}
	for _, tab := range u.lecturers {
		shows(tab)
		tab.AwaitText("[data-following]", "of 2 ")
		if u.kind == "question" {
			tab.Await(`"[" + [...document.querySelectorAll(".option output")].map((e) => e.textContent).join(" ") + "]" === %q`, fmt.Sprint(counts))
		}
	}
	for _, p := range u.pupils {
		receipt := "^$"
		switch {
		case p.answer == "":
		case p.removed:
			receipt = "^The lecturer has removed[^…]*$"
		case u.kind == "challenge":
			receipt = fmt.Sprintf("^Your entry is in place . of %d[^…]*$", len(names))
		default:
			receipt = "^(Your answer,|You answered) " + p.answer
		}
		for _, tab := range p.tabs {
			shows(tab)
			tab.Await(`new RegExp(%q).test(document.querySelector("[data-receipt]")?.textContent ?? "")`, receipt)
			tab.Await(`/^(Following|In the challenge)/.test(document.querySelector("[data-class-status]").textContent)`)
		}
	}
}
