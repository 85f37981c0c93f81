package server

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
	"zigzag/server/protocol"
	"zigzag/server/socket/sockettest"
)

type request = sockettest.Request

func contextWithGrace(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func (s site) dial() *sockettest.Client {
	s.t.Helper()
	c, err := sockettest.Dial(s.URL)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

// ask returns a reply that must be no refusal.
func ask(t testing.TB, c *sockettest.Client, r request) []sockettest.Frame {
	t.Helper()
	frames, err := c.Ask(r)
	if err != nil {
		t.Fatal(err)
	}
	if last := frames[len(frames)-1]; last.Type() == "error" {
		t.Fatalf("%v: %s", r, last.Header)
	}
	return frames
}

func TestEveryIterationArrivesAtFullPrecision(t *testing.T) {
	const link = "surface=rastrigin&steps=5000&run=anneal"
	want := enginetest.Run(t, link)
	frames := ask(t, newSite(t, Config{}).dial(), request{"type": "run", "link": link})
	if frames[0].Type() != "scene" || sockettest.Header[protocol.End](frames[len(frames)-1]).Steps != 5000 {
		t.Fatalf("from %s to %s", frames[0].Header, frames[len(frames)-1].Header)
	}
	k := 0
	for _, frame := range frames[1 : len(frames)-1] {
		batch := sockettest.Header[protocol.Steps](frame)
		width := len(frame.Payload) / batch.Count
		for row := range batch.Count {
			y := math.Float64frombits(binary.LittleEndian.Uint64(frame.Payload[row*width+8:]))
			if batch.First+row != k || y != want.Steps[k].W.Y {
				t.Fatalf("step %d has y = %v, want %v", k, y, want.Steps[k].W.Y)
			}
			k++
		}
	}
	if k != len(want.Steps) {
		t.Errorf("%d steps, want %d", k, len(want.Steps))
	}
}

func TestADraftIsSmallAndLiesOnTheTruePath(t *testing.T) {
	c := newSite(t, Config{}).dial()
	const quantum = 0.008
	for _, link := range []string{
		"steps=1000&run=gd,eta:0.1999", "steps=100000&stop=grad:0&run=gd,eta:0.2", "steps=1000&run=momentum,eta:0.02,beta:0.995",
		"surface=rosenbrock&steps=1000&run=gd,eta:0.001",
	} {
		steps := enginetest.Run(t, link).Steps
		frame := ask(t, c, request{"type": "draft", "link": link, "centre": []int{1, 0}, "quantum": quantum, "at": []int{-1}})[0]
		if frame.Size > 4000 {
			t.Errorf("%s: %d bytes", link, frame.Size)
		}
		payload := bytes.NewReader(frame.Payload)
		var p sockettest.DraftPoint
		for range sockettest.Header[protocol.Draft](frame).Runs[0].Points {
			p = p.Next(payload)
			if w := steps[p.Step].W; math.Hypot(1+float64(p.X)*quantum-w.X, float64(p.Y)*quantum-w.Y) > quantum {
				t.Fatalf("%s: step %d is drawn at %d, %d quanta, not at %v", link, p.Step, p.X, p.Y, w)
			}
		}
		if p.Step != len(steps)-1 || payload.Len() > 0 {
			t.Errorf("%s: the draft ends at step %d of %d", link, p.Step, len(steps)-1)
		}
	}
}

func TestEveryMethodAnswersEveryRequest(t *testing.T) {
	c := newSite(t, Config{}).dial()
	for _, m := range methods.Methods() {
		links := []string{methods.Home(m)}
		if m.Needs == nil && m.Variables != 1 {
			links = append(links, "f=log(x)+y^2&start=-1,1", "f=5", "f=x+y")
		}
		for _, link := range links {
			for _, kind := range []string{"run", "draft", "details", "charts"} {
				ask(t, c, request{
					"type": kind, "link": link + "&steps=20&run=" + m.ID, "quantum": 0.01, "at": []int{3}, "why": true, "panels": true,
					"windows": []request{{"run": 0, "from": 0, "stride": 1, "count": 3}},
				})
			}
		}
	}
}

const endless = "surface=eggholder&steps=100000&run=ga,pop:1000"

func TestALaterRequestCancelsTheEarlier(t *testing.T) {
	c := newSite(t, Config{}).dial()
	first, _ := c.Send(request{"type": "run", "link": endless})
	second, _ := c.Send(request{"type": "run", "link": ""})
	for begun, ended := false, false; !ended; {
		frame, err := c.Next()
		if err != nil || frame.ID == first && (begun || frame.Last) {
			t.Fatalf("the superseded run went on: %s, error %v", frame.Header, err)
		}
		begun, ended = begun || frame.ID == second, frame.Last
	}
}

func TestStalledAndVanishedClientsCostOthersNothing(t *testing.T) {
	s := newSite(t, Config{})
	for i := range 8 {
		stalled := s.dial()
		_, _ = stalled.Send(request{"type": "run", "link": "steps=100000" + strings.Repeat("&run=anneal", 8)})
		if _, err := stalled.Next(); err != nil {
			t.Fatal(err)
		}
		if i%2 == 0 {
			_ = stalled.NetConn().Close()
		}
	}
	ask(t, s.dial(), request{"type": "run", "link": "steps=100000&run=anneal"})
}

func TestARefusalLeavesTheSocketUsable(t *testing.T) {
	c := newSite(t, Config{}).dial()
	for _, bad := range []request{
		{"type": "dance"}, {"type": "run", "link": 7}, {"type": "draft"}, {"type": "backdrop"},
		{"type": "details", "windows": []request{{"run": 9}}}, {"type": "run", "link": "f=x%2B"},
	} {
		frames, err := c.Ask(bad)
		if err != nil || frames[0].Type() != "error" || strings.Contains(string(frames[0].Header), "went wrong") {
			t.Fatalf("%v: %v, error %v", bad, frames, err)
		}
	}
	ask(t, c, request{"type": "run", "link": "f=a*x^2", "fill": true})
}

func TestShutdownSaysGoodbye(t *testing.T) {
	s := newSite(t, Config{})
	c := s.dial()
	ask(t, c, request{"type": "run"})
	if err := s.app.Close(contextWithGrace(t)); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Next(); !websocket.IsCloseError(err, websocket.CloseGoingAway) {
		t.Errorf("the socket ended with %v", err)
	}
}

func TestAnotherSitesPageCannotOpenTheSocket(t *testing.T) {
	got := newSite(t, Config{}).get("/ws", "Origin", "https://example.net", "Connection", "Upgrade", "Upgrade", "websocket",
		"Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")
	if got.status != http.StatusForbidden {
		t.Errorf("status %d", got.status)
	}
}
