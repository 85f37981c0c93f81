package load

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"zigzag/server/socket/sockettest"
)

const students, movesPerSecond = 300, 10

// HallResult is what 300 students, each making 10 slider moves a second, get and cost.
type HallResult struct {
	// Latency is from a move's request to its path.
	Latency
	// Floor is the same for an empty reply: what the machine and the test's own clients add.
	Floor Latency
	// CPU is the server's time for a reply, and APICPU for the same link through /api/run, uncompressed.
	CPU, APICPU time.Duration
	// Memory is the server's peak in RAM, and Bytes the size of the largest reply.
	Memory uint64
	Bytes  int
}

// Hall measures a hall of students who drag sliders.
func Hall(t testing.TB) HallResult {
	t.Helper()
	s := Serve(t)
	defer s.Kill()
	hall := s.dialMany(students)
	var r HallResult
	r.CPU = s.cpu(func() { r.Latency, r.Bytes = s.drag(hall, "draft") })
	r.CPU /= time.Duration(r.Count)
	r.Memory = s.PeakMemory()
	r.Floor, _ = s.drag(hall, "ping")

	api := &http.Client{Transport: &http.Transport{DisableCompression: true}}
	links := sliderLinks()
	r.APICPU = s.cpu(func() {
		for _, link := range links {
			s.check(drain(api.Get(s.URL + "/api/run?" + link))) //nolint:bodyclose // drain closes it
		}
	}) / time.Duration(len(links))
	return r
}

func (s *Target) dialMany(n int) []*sockettest.Client {
	hall := make([]*sockettest.Client, n)
	for i := range hall {
		hall[i] = s.Dial()
	}
	return hall
}

// drag has each student move a slider. Like the page, each keeps one request in flight.
func (s *Target) drag(hall []*sockettest.Client, kind string) (_ Latency, largest int) {
	const every = time.Second / movesPerSecond
	sliderLinks()
	var watch latencies
	var sizes sync.Mutex
	var dragging errgroup.Group
	start := time.Now()
	for i, c := range hall {
		dragging.Go(func() error {
			due := start.Add(every * time.Duration(i) / time.Duration(len(hall)))
			for position := 37 * i; time.Since(start) < duration && due.Sub(start) < duration; position, due = position+1, due.Add(every) {
				time.Sleep(time.Until(due))
				asked := time.Now()
				reply, err := c.Ask(slide(kind, position))
				if err != nil {
					return err
				}
				watch.add(time.Since(asked))
				if kind == "draft" && len(reply[0].Payload) == 0 {
					return fmt.Errorf("a slider got no path: %s", reply[0].Header)
				}
				sizes.Lock()
				largest = max(largest, reply[0].Size)
				sizes.Unlock()
			}
			return nil
		})
	}
	s.check(dragging.Wait())
	return watch.latency(), largest
}
