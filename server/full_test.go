package server

import (
	"testing"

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
