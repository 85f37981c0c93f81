// Package load puts a lecture hall's load on the real binary, on loopback, for a few seconds at a
// time. It reads the server's use of processor and memory from Linux's /proc.
package load

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"zigzag/e2e/harness"
	"zigzag/engine/experiment"
	"zigzag/server"
	"zigzag/server/socket/sockettest"
)

// duration is how long each load lasts.
const duration = 3 * time.Second

// Latency sums up how long replies took.
type Latency struct {
	Count    int
	P50, P99 time.Duration
}

func (l Latency) String() string {
	return fmt.Sprintf("p50 %v, p99 %v of %d", l.P50.Round(10*time.Microsecond), l.P99.Round(10*time.Microsecond), l.Count)
}

// latencies gathers durations from many goroutines.
type latencies struct {
	mu    sync.Mutex
	times []time.Duration
}

func (w *latencies) add(d time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.times = append(w.times, d)
}

func (w *latencies) latency() Latency {
	w.mu.Lock()
	defer w.mu.Unlock()
	n := len(w.times)
	if n == 0 {
		return Latency{}
	}
	slices.Sort(w.times)
	return Latency{n, w.times[n/2], w.times[n*99/100]}
}

// Target is a running server, watched from outside.
type Target struct {
	*harness.Server
	t       testing.TB
	process procfs.Proc
}

// Serve starts a server that ends with the test.
func Serve(t testing.TB) *Target {
	t.Helper()
	s := &Target{Server: harness.Serve(t), t: t}
	var err error
	s.process, err = procfs.NewProc(s.Command.Process.Pid)
	s.check(err)
	return s
}

func (s *Target) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// cpu is the processor time that the server spends during work.
func (s *Target) cpu(work func()) time.Duration {
	before, err := s.process.Stat()
	s.check(err)
	work()
	after, err := s.process.Stat()
	s.check(err)
	return time.Duration((after.CPUTime() - before.CPUTime()) * float64(time.Second))
}

// PeakMemory is the most that the server has held in RAM, in bytes.
func (s *Target) PeakMemory() uint64 {
	status, err := s.process.NewStatus()
	s.check(err)
	return status.VmHWM
}

// client keeps no connection open, which would count among the server's goroutines.
var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 3 * time.Minute}

// Health asks the server how busy it is.
func (s *Target) Health() (health server.Health) {
	response, err := client.Get(s.URL + "/healthz")
	s.check(err)
	defer response.Body.Close() //nolint:errcheck // it was only read
	s.check(json.NewDecoder(response.Body).Decode(&health))
	return health
}

// Await waits until the server's health is as wanted, and fails after half a minute.
func (s *Target) Await(what string, holds func(server.Health) bool) server.Health {
	s.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		health := s.Health()
		if holds(health) {
			return health
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("timed out waiting until %s: %+v", what, health)
		}
	}
}

// AwaitIdle waits until all work has ended, and the sockets and goroutines are no more than before.
func (s *Target) AwaitIdle(before server.Health) server.Health {
	s.t.Helper()
	return s.Await("all was as before", func(h server.Health) bool {
		const healthChecks = 3 // whose goroutines may still be ending
		return h.LongJobs == 0 && h.ReplyBytes == 0 && h.Sockets <= before.Sockets && h.Goroutines <= before.Goroutines+healthChecks
	})
}

// Dial opens a socket that ends with the test.
func (s *Target) Dial(query ...string) *sockettest.Client {
	c, err := sockettest.Dial(s.URL, query...)
	s.check(err)
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

func drain(response *http.Response, err error) error {
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // it was only read
	switch {
	case response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != "":
		return errBusy
	case response.StatusCode != http.StatusOK:
		body, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s: %s %s", response.Request.URL.Path, response.Status, body)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// positions is how many places a slider has.
const positions = 500

// sliderLinks are the canonical links that a page sends as η is dragged. Each runs all its 1,000
// steps: a crawl along Rosenbrock's valley, and then a zig-zag that fills the screen.
var sliderLinks = sync.OnceValue(func() (links []string) {
	for _, format := range []string{"surface=rosenbrock&steps=1000&run=gd,eta:0.001%03d", "surface=quadratic,l1:1,l2:10&steps=1000&run=gd,eta:0.199%03d"} {
		for i := range positions {
			e, err := experiment.Parse(fmt.Sprintf(format, 2*i))
			if err != nil {
				panic(err)
			}
			links = append(links, e.Link())
		}
	}
	return links
})

// slide is a request as the page sends it with the slider at a position, on a plot 640 pixels wide.
func slide(kind string, position int) sockettest.Request {
	links := sliderLinks()
	return sockettest.Request{"type": kind, "link": links[position%len(links)], "centre": []int{0, 0}, "quantum": 0.005, "at": []int{-1}}
}
