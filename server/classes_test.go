package server

import (
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"zigzag/server/class"
	"zigzag/server/protocol"
	"zigzag/server/socket/sockettest"
)

const (
	lecturerSecret = "the lecturer's long random secret"
	challengeLink  = "surface=rosenbrock&start=-1.2,1&seed=3&evals=400"
)

var classCode, _ = class.CodeOf(lecturerSecret)

// classFrame has the fields of every frame about a class.
type classFrame struct {
	Type, Link, Lesson, Member, Message string
	Signature                           string
	Methods                             []string
	Playhead                            *float64
	Draft                               *protocol.Draft
	Live                                bool
	Following                           int
	Students                            int
	Phase                               class.Phase
	Round                               class.Round
	Activity                            *class.Activity
	Leaders, Standings                  []class.Standing
	Standing                            *class.Standing
	Answer                              *class.Submission
	Removed                             bool
	Right                               *bool
	Tally                               *class.Tally
	Solution                            *protocol.Solution
}

// seat is one socket of a class, which keeps the frames of its class lane while it asks for more.
type seat struct {
	*sockettest.Client
	t       testing.TB
	waiting []classFrame
}

func (s site) enter(r request, query ...string) *seat {
	s.t.Helper()
	c, err := sockettest.Dial(s.URL, append(query, "class="+classCode)...)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = c.Close() })
	r["lane"] = "class"
	_, _ = c.Send(r)
	return &seat{Client: c, t: s.t}
}

func (s site) lecturer() *seat {
	l := s.enter(request{"type": "class-host", "secret": lecturerSecret})
	l.await("class-report", nil)
	l.must("class-done", request{"type": "class-restore"})
	return l
}

func (s site) student(name string) (*seat, string) {
	student := s.enter(request{"type": "class-follow", "token": strings.Repeat(name, 22)})
	return student, student.await("class-seat", nil).Member
}

func (s *seat) next() sockettest.Frame {
	s.t.Helper()
	frame, err := s.Next()
	if err != nil {
		s.t.Fatal(err)
	}
	if frame.ID == 1 {
		s.waiting = append(s.waiting, sockettest.Header[classFrame](frame))
	}
	return frame
}

func (s *seat) await(kind string, holds func(classFrame) bool) classFrame {
	s.t.Helper()
	for {
		for len(s.waiting) == 0 {
			s.next()
		}
		frame := s.waiting[0]
		if s.waiting = s.waiting[1:]; frame.Type == kind && (holds == nil || holds(frame)) {
			return frame
		}
	}
}

func (s *seat) tell(r request) (classFrame, []byte) {
	s.t.Helper()
	id, _ := s.Send(r)
	for {
		if frame := s.next(); frame.ID == id {
			return sockettest.Header[classFrame](frame), frame.Payload
		}
	}
}

func (s *seat) must(want string, r request) classFrame {
	s.t.Helper()
	reply, _ := s.tell(r)
	if reply.Type != want {
		s.t.Fatalf("%v: %s %s, want %s", r, reply.Type, reply.Message, want)
	}
	return reply
}

// openRound restores a round of version 1, so that a test knows its id.
func openRound(activity request) request {
	return request{"type": "class-restore", "round": request{"version": 1, "id": "r", "phase": "open", "activity": activity}}
}

var (
	challengeActivity = request{"challenge": request{"link": challengeLink, "methods": []string{"gd", "bfgs"}}}
	pointActivity     = request{"question": request{"kind": "point", "link": "surface=himmelblau&run=bfgs", "answer": "end"}}
)

func answerOf(version int, answer request) request {
	answer["version"] = version
	return request{"type": "class-answer", "roundId": "r", "answer": answer}
}

func entryOf(version int, nickname, run string) request {
	return answerOf(version, request{"nickname": nickname, "run": run, "cost": 0, "reached": true})
}

func TestStudentsFollowAndLatecomersCatchUp(t *testing.T) {
	s := newSite(t, Config{})
	lecturer := s.lecturer()
	early, _ := s.student("a")
	steer := request{"type": "class-steer", "link": "surface=beale&run=bfgs&lang=ja", "lesson": "zigzag/2", "quantum": 0.01, "playhead": 4}
	lecturer.must("class-done", steer)
	late, _ := s.student("b")
	for _, student := range []*seat{early, late} {
		v := student.await("class-view", nil)
		if !strings.Contains(v.Link, "beale") || strings.Contains(v.Link, "lang") || v.Lesson != "zigzag/2" || *v.Playhead != 4 || v.Draft.Runs[0].Points < 3 {
			t.Errorf("%+v", v)
		}
	}
	steer["playhead"] = 5
	lecturer.must("class-done", steer)
	if v := early.await("class-view", nil); *v.Playhead != 5 || v.Link != "" || v.Draft != nil {
		t.Errorf("a move of the playhead sent %+v", v)
	}
	late.must("class-done", request{"type": "class-attend", "following": false})
	lecturer.await("class-report", func(r classFrame) bool { return r.Following == 1 })
	lecturer.must("class-done", request{"type": "class-end"})
	early.await("class-ended", nil)

	t.Log("an ended class stays ended, for latecomers and for the lecturer's other tabs")
	s.enter(request{"type": "class-follow", "token": lecturerSecret}).await("class-ended", nil)
	s.enter(request{"type": "class-host", "secret": lecturerSecret}).await("class-ended", nil)
}

func TestOnlyTheLecturerSteers(t *testing.T) {
	s := newSite(t, Config{})
	usurp := request{"type": "class-host", "secret": "a different secret, just as long"}
	s.enter(usurp).await("error", nil) // even while the server has never heard of the class
	s.enter(request{"type": "class-follow", "token": lecturerSecret}).await("class-absent", nil)
	s.lecturer()
	student, _ := s.student("a")
	for _, kind := range []string{"class-steer", "class-command", "class-restore", "class-results", "class-end"} {
		student.must("class-absent", request{"type": kind})
	}
}

func TestCodesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, typed := range []string{"A01BC1DE", "a01b-c1de", " aOlb cIde ", "Ａ０１Ｂ－Ｃ１ＤＥ", "ａ０１ｂーｃ１ｄｅ", "http://x/r/A01BC1DE?lang=es"} {
		if code, err := class.ParseCode(typed); code != "A01BC1DE" {
			t.Errorf("%q gave %q, error %v", typed, code, err)
		}
	}
	s := newSite(t, Config{})
	for _, path := range []string{"/r/%3Cb%3E", "/r?code=%3Cb%3E"} {
		if page := s.get(path).body; !strings.Contains(page, "is not a class code") || !strings.Contains(page, `value="&lt;b&gt;"`) {
			t.Error(page)
		}
	}
}

func TestTheInvitationSaysWhetherPhonesCanJoin(t *testing.T) {
	invite := func(config Config) class.Invitation {
		s := newSite(t, config)
		response, err := s.Client().Post(s.URL+"/api/class", "application/json", strings.NewReader(`{"secret":"`+lecturerSecret+`"}`))
		if err != nil || response.StatusCode != http.StatusOK {
			t.Fatal(response, err)
		}
		defer response.Body.Close() //nolint:errcheck // read to its end
		body, _ := io.ReadAll(response.Body)
		return decode[class.Invitation](t, string(body))
	}
	loopback := netip.MustParseAddrPort("127.0.0.1:8099")
	if got := invite(Config{Listening: loopback}); got.Code != classCode || got.Command != "zigzag -addr :8099" {
		t.Errorf("on loopback: %+v", got)
	}
	proxied := Config{Listening: loopback, BaseURL: url.URL{Scheme: "https", Host: "example.org", Path: "/z"}}
	if got := invite(proxied); got.Command != "" || got.Links[0] != "https://example.org/z/r/"+classCode {
		t.Errorf("behind a proxy: %+v", got)
	}
}
