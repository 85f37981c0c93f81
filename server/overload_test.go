package server

import (
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zigzag/engine"
	"zigzag/engine/methods"
	"zigzag/engine/methods/descent"
	"zigzag/server/class"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/server/socket/sockettest"
	"zigzag/surfaces/base/param"
)

// faultLog holds what the server logs as errors.
type faultLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *faultLog) Write(b []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(b)
}

func (l *faultLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func catchFaults(t testing.TB) *faultLog {
	faults, before := &faultLog{}, slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(faults, &slog.HandlerOptions{Level: slog.LevelError})))
	t.Cleanup(func() { slog.SetDefault(before) })
	return faults
}

func (s site) awaitLongJobs(n int) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); s.app.service.Scheduler.LongJobs() != n; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("%d long jobs, want %d", s.app.service.Scheduler.LongJobs(), n)
		}
	}
}

// floods gives each request its own seed, so that a class cannot share the work.
var floods atomic.Int32

// flood asks for endless work in so many lanes of a socket.
func flood(c *sockettest.Client, lanes int) {
	for lane := range lanes {
		_, _ = c.Send(request{"type": "charts", "lane": fmt.Sprint(lane), "link": fmt.Sprint(endless, "&seed=", floods.Add(1))})
	}
}

const longRun = "steps=100000&run=anneal"

func TestAFullSchedulerSaysBusyAndRecovers(t *testing.T) {
	s := newSite(t, Config{})
	const lanes = 8
	var crowd []*sockettest.Client
	for range scheduler.MaxLongJobs / lanes {
		crowd = append(crowd, s.dial())
		flood(crowd[len(crowd)-1], lanes)
	}
	s.awaitLongJobs(scheduler.MaxLongJobs)

	student := s.dial()
	reply, err := student.Ask(request{"type": "run", "link": longRun})
	if err != nil {
		t.Fatal(err)
	}
	if got := sockettest.Header[protocol.InputError](reply[len(reply)-1]); got.Retry == 0 || !strings.Contains(got.Message, "busy") {
		t.Errorf("a long run got %+v", got)
	}
	expensive := "?surface=mixture,n:10000&run=anneal"
	for _, path := range []string{"/api/run?" + longRun, "/api/figure.svg?seed=77", "/api/map?run=gd", "/" + expensive, "/?pin=" + strings.ReplaceAll(expensive, "&", "%26")} {
		if got := s.get(path); got.status != http.StatusServiceUnavailable || got.header.Get("Retry-After") == "" || !strings.Contains(got.body, "busy") {
			t.Errorf("%s: %d %.200s", path, got.status, got.body)
		}
	}
	// Slow uploads would take all the memory for large requests like this.
	for free := true; free; {
		_, err := s.app.service.Scheduler.NewGroup(0).Start(t.Context()).Reserve(scheduler.LargeRequests, 8*scheduler.MiB)
		free = err == nil
	}
	paste := request{"type": "data", "text": strings.Repeat("1,2\n", protocol.MaxRequest)}
	if reply, err = student.Ask(paste); err != nil || sockettest.Header[protocol.InputError](reply[0]).Retry == 0 {
		t.Fatalf("a large paste got %v, error %v", reply, err)
	}
	ask(t, student, request{"type": "draft", "quantum": 0.01})
	if got := s.get("/api/run"); got.status != http.StatusOK {
		t.Errorf("quick work: %d", got.status)
	}

	for _, c := range crowd {
		_ = c.Close()
	}
	s.awaitLongJobs(0)
	ask(t, student, request{"type": "run", "link": longRun})
}

func TestFloodingClientsDoNotStarveAClass(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	for range 10 { // their lanes are more than the server's long jobs
		flooder, _ := s.student("f")
		flood(flooder.Client, 20)
		flooder.awaitBusy()
	}
	lecturer.must("class-done", openRound(challengeActivity))
	student, _ := s.student("a")
	lecturer.must("class-done", request{"type": "class-steer", "link": "run=bfgs", "quantum": 0.01})
	student.await("class-view", func(v classFrame) bool { return v.Draft != nil })
	student.must("class-done", entryOf(1, "", "bfgs"))
	ask(t, student.Client, request{"type": "run", "link": "steps=30000&run=anneal"})
}

func (s *seat) awaitBusy() {
	for sockettest.Header[protocol.InputError](s.next()).Retry == 0 {
		s.waiting = nil
	}
}

func TestAClassSharesOneDraftInAllLanguagesAndOneRunInEach(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	computed := func() int64 { return decode[Health](t, s.get("/healthz").body).Computed }
	before := computed()
	lecturer.must("class-done", request{"type": "class-steer", "link": "run=gd", "quantum": 0.01})
	var hall []*seat
	for _, language := range []string{"en", "es", "ja", "en", "es", "ja"} {
		hall = append(hall, s.enter(request{"type": "class-follow", "token": lecturerSecret}, "lang="+language))
		hall[len(hall)-1].await("class-view", func(v classFrame) bool { return v.Draft != nil })
	}
	if n := computed() - before; n != 1 {
		t.Errorf("%d drafts", n)
	}
	for _, student := range hall {
		ask(t, student.Client, request{"type": "run", "link": "run=gd"})
	}
	if n := computed() - before - 1; n != 3 {
		t.Errorf("%d runs", n)
	}
}

func TestAClassHasBoundsOnMembersAndEntries(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	lecturer.must("class-done", openRound(pointActivity))
	guess := answerOf(1, request{"point": []int{1, 2}})
	var student *seat
	for i := range class.MaxMembers {
		student, _ = s.student(fmt.Sprintf("%04d", i))
		student.must("class-done", guess)
	}
	follow := request{"type": "class-follow", "token": lecturerSecret}
	if got := s.enter(follow).await("error", nil); !strings.Contains(got.Message, "class is full") {
		t.Error(got.Message)
	}
	student.must("class-done", answerOf(2, request{"point": []int{2, 1}})) // a second answer replaces the first
	_ = student.Close()
	lecturer.await("class-report", func(classFrame) bool { return s.app.hub.Clients() <= class.MaxMembers+1 })
	latecomer, _ := s.student("z")
	if got := latecomer.must("error", guess); !strings.Contains(got.Message, "limit") {
		t.Error(got.Message)
	}
}

func TestAServerHasABoundOnClasses(t *testing.T) {
	s := newSite(t, Config{})
	host := func(i int) *seat {
		secret := fmt.Sprint(lecturerSecret, i)
		code, _ := class.CodeOf(secret)
		return s.enter(request{"type": "class-host", "secret": secret}, "class="+code)
	}
	var last *seat
	for i := range class.MaxClasses {
		last = host(i)
		last.await("class-seat", nil)
	}
	if got := host(-1).await("error", nil); !strings.Contains(got.Message, "limit") {
		t.Error(got.Message)
	}
	last.must("class-done", request{"type": "class-end"})
	host(-1).await("class-seat", nil)
}

func TestAPanicEndsOnlyItsOwnRun(t *testing.T) {
	inSearch, inSuit := *descent.GD, *descent.GD
	inSearch.ID, inSearch.Search = "faulty", func(*engine.Search) { panic("a fault") }
	inSearch.SearchMany = func(*engine.Many) { panic("a fault") }
	inSuit.ID, inSuit.AutoDefaults = "unsuited", func(p *engine.Problem, v param.Values) {
		if descent.GD.AutoDefaults(p, v); p.Start.X == 13 {
			panic("a fault")
		}
	}
	families := methods.Families
	methods.Families = append(slices.Clip(families), methods.Family{Methods: []*engine.Method{&inSearch, &inSuit}})
	t.Cleanup(func() { methods.Families = families })
	s, faults := newSite(t, Config{}), catchFaults(t)

	c := s.dial()
	neighbour, _ := c.Send(request{"type": "run", "lane": "neighbour", "link": endless})
	for _, link := range []string{"run=faulty", "start=13,0&run=unsuited"} {
		for _, kind := range []string{"run", "draft", "details", "charts", "map"} {
			reply, err := c.Ask(request{
				"type": kind, "link": link, "quantum": 0.01, "windows": []request{{"count": 1}}, "box": []int{-1, 1, -1, 1}, "width": 64, "height": 64,
			})
			if err != nil || !strings.Contains(string(reply[len(reply)-1].Header), "went wrong") {
				t.Fatalf("%s of %s: %v, error %v", kind, link, reply, err)
			}
		}
		for _, path := range []string{"/api/run", "/api/figure.svg", "/api/map"} {
			if got := s.get(path + "?" + link); got.status != http.StatusInternalServerError || strings.Contains(got.body, "a fault") {
				t.Errorf("%s?%s: %d %s", path, link, got.status, got.body)
			}
		}
	}
	if !strings.Contains(faults.String(), "a fault") {
		t.Error("the panic was not logged")
	}
	s.awaitLongJobs(1)
	if frame, err := c.Next(); err != nil || frame.ID != neighbour || frame.Type() != "steps" {
		t.Errorf("the run beside them sent %s, error %v", frame.Header, err)
	}
}
