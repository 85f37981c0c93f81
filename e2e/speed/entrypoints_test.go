package speed

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"
	"time"

	"zigzag/e2e/harness"
	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/server/socket/sockettest"
)

// user reaches one server in every way that a person or a script can.
type user struct {
	b      *testing.B
	server *harness.Server
	socket *sockettest.Client
	tab    *harness.Tab
	asked  int
}

// begin gives an entry point a socket of its own, since the server drops one that lies unread.
func (u *user) begin(b *testing.B) {
	u.b = b
	var err error
	u.socket, err = sockettest.Dial(u.server.URL)
	check(b, err)
	b.Cleanup(func() { _ = u.socket.Close() })
}

func (u *user) entryPoints() []entryPoint {
	ratio := func(x float64) string { return figure(x, 2) + "×" }
	return []entryPoint{
		{"estimate", "A run’s time ÷ its estimated work", 1, u.overEstimate, ratio},
		{"page", "Page: slider moved to path painted, p50", 29, u.onPage(func() string { return u.server.URL }), duration},
		{"site", "The same in an exported site", 29, u.onPage(func() string { return harness.ServeSite(u.b) }), duration},
		{"draft", "Socket: a path in mid-drag", 1, u.draft, duration},
		{"run", "Socket: every step", 1, func(p trial) float64 { return u.ask("run", p.link, object{}) }, duration},
		{"details", "Socket: the last step’s marks, panels and reasons", 1, u.details, duration},
		{"charts", "Socket: charts", 1, func(p trial) float64 { return u.ask("charts", p.link, object{}) }, duration},
		{"sliding", "Socket: a new surface’s path and contours, in mid-drag", 1, u.sliding, duration},
		{"contours", "Socket: a new surface’s contours, at rest", 13, func(p trial) float64 { return u.contours(p, false) }, duration},
		{"map", "Socket: a map’s first picture", 7, u.firstMap, duration},
		{"json", "`/api/run`", 1, u.get("run"), duration},
		{"csv", "`/api/run.csv`", 1, u.get("run.csv"), duration},
		{"command", "`zigzag run`", 5, u.command, duration},
		{"svg", "`/api/figure.svg`", 5, u.get("figure.svg"), duration},
		{"png", "`/api/figure.png`", 13, u.get("figure.png"), duration},
		{"gif", "`/api/figure.gif`", 19, u.get("figure.gif"), duration},
	}
}

// uncached moves a link's domain very slightly, so that no cache has the answer.
func (u *user) uncached(p trial) trial {
	u.asked++
	d := p.Surface.Domain
	p.link = fmt.Sprintf("domain=%v,%v,%v,%v&%s", d.Min.X-float64(u.asked)*1e-12, d.Max.X, d.Min.Y, d.Max.Y, p.link)
	return p
}

func (u *user) run(p trial) engine.Outcome {
	outcome, err := engine.Run(u.b.Context(), &p.Problem, &p.Runs[0].Setup, engine.Observer{Terse: true})
	check(u.b, err)
	return outcome
}

// overEstimate is above 1 where the limit on a request's work lets through more than it means to.
func (u *user) overEstimate(p trial) float64 {
	return meanTime(1, func() { u.run(p) }) / p.Work()
}

func (u *user) ask(kind, link string, request object) float64 {
	request["type"], request["link"] = kind, link
	var reply []sockettest.Frame
	var err error
	time.Sleep(3 * time.Millisecond) // or the socket's limit of 400 requests a second would be timed
	took := meanTime(1, func() { reply, err = u.socket.Ask(request) })
	check(u.b, err)
	u.accept(link, reply[len(reply)-1])
	return took
}

func (u *user) accept(link string, frame sockettest.Frame) {
	if frame.Type() == "error" {
		u.b.Fatalf("%s: %s", link, frame.Header)
	}
}

// plotSide is that of a laptop's plot, in pixels.
const plotSide = 600

// view adds to a request a plot that shows the domain.
func view(p trial, request object) object {
	d := p.Surface.Domain
	request["box"], request["width"], request["height"] = [4]float64{d.Min.X, d.Max.X, d.Min.Y, d.Max.Y}, plotSide, plotSide
	return request
}

func (u *user) draft(p trial) float64 {
	centre := p.Surface.Domain.Center()
	return u.ask("draft", p.link, object{"centre": [2]float64{centre.X, centre.Y}, "quantum": p.Problem.Width() / plotSide / 2, "at": []int{-1}})
}

func (u *user) details(p trial) float64 {
	return u.ask("details", p.link, object{"windows": []object{{"from": u.run(p).Steps, "count": 1, "panels": true, "why": true}}})
}

func (u *user) contours(p trial, draft bool) float64 {
	return u.ask("backdrop", u.uncached(p).link, view(p, object{"draft": draft}))
}

func (u *user) sliding(p trial) float64 {
	p = u.uncached(p)
	return u.draft(p) + u.ask("backdrop", p.link, view(p, object{"draft": true}))
}

func (u *user) firstMap(p trial) float64 {
	kinds := []maps.Kind{maps.Basins, maps.Seeds, maps.Sweep}
	link := p.link + "&map=" + string(kinds[slices.IndexFunc(kinds, func(k maps.Kind) bool { return k.Suits(&p.Runs[0].Setup) == nil })])
	defer u.ask("ping", "", object{"lane": "map"}) // which cancels the rest
	return meanTime(1, func() {
		id, err := u.socket.Send(view(p, object{"type": "map", "link": link}))
		check(u.b, err)
		for pictured := false; !pictured; {
			frame, err := u.socket.Next()
			check(u.b, err)
			u.accept(link, frame)
			pictured = frame.ID == id && len(frame.Payload) > 0
		}
	})
}

func (u *user) get(path string) func(trial) float64 {
	return func(p trial) float64 {
		address := u.server.URL + "/api/" + path + "?" + u.uncached(p).link
		return meanTime(1, func() {
			response, err := http.Get(address)
			check(u.b, err)
			defer response.Body.Close() //nolint:errcheck // it was only read
			if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
				u.b.Fatalf("%s: %s, %v", address, response.Status, err)
			}
		})
	}
}

func (u *user) command(p trial) float64 { return u.execute("run", p.link) }
