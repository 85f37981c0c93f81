package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"zigzag/server/scheduler"
	"zigzag/server/socket/sockettest"
)

func TestAClassGetsIntoAFullServerAndStays(t *testing.T) {
	const places = 5
	s := newSite(t, Config{Scheduler: scheduler.Config{Connections: places}})
	crowd := make([]*sockettest.Client, places)
	for i := range crowd {
		crowd[i] = s.dial()
		ask(t, crowd[i], request{"type": "draft", "quantum": 0.01})
	}
	lecturer := s.lecturer()
	student, _ := s.student("a")
	if _, err := crowd[0].Next(); !websocket.IsCloseError(err, websocket.CloseTryAgainLater) {
		t.Errorf("the oldest of the crowd ended with %v", err)
	}
	for range 3 * places {
		ask(t, s.enter(request{"type": "ping"}).Client, request{"type": "ping"})
	}
	ask(t, lecturer.Client, request{"type": "ping"})
	ask(t, student.Client, request{"type": "ping"})
}

func TestAStalledDownloadGivesWayWhenRepliesFillTheirMemory(t *testing.T) {
	s := newSite(t, Config{})
	work, file := s.app.service.Scheduler, make([]byte, scheduler.MaxReplyBytes/2)
	files := httptest.NewServer(compress(s.app.answer(func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Type", "image/gif")
		return s.app.writeFile(w, r, file)
	})))
	defer files.Close()
	response, err := files.Client().Get(files.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // it is only read
	if got := work.ReplyBytes(); got != len(file) {
		t.Fatalf("%d bytes are counted", got)
	}
	// Without the drop, the write would wait until its own deadline.
	for start := time.Now(); work.ReplyBytes() > 0; time.Sleep(10 * time.Millisecond) {
		if free, err := work.NewClient(nil).HoldReply("another", 1); err == nil {
			free()
		}
		if time.Since(start) > writeWait*3/4 {
			t.Fatal("the download was not dropped")
		}
	}
	if _, err := io.Copy(io.Discard, response.Body); err == nil {
		t.Error("a file that was cut short passed for a whole one")
	}
}
