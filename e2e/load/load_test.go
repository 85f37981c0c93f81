package load

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"zigzag/e2e/harness"
	"zigzag/server"
	"zigzag/server/socket/sockettest"
	"zigzag/static"
)

func TestMain(m *testing.M) { harness.Main(m) }

// The loads are benchmarks, so that go test leaves them out. Each runs once: make load.

func BenchmarkHall(b *testing.B) {
	r := Hall(b)
	fmt.Printf("300 students, 10 moves a second each\n  latency   %v (target: p99 ≤ 10 ms; an empty reply: %v)\n", r.Latency, r.Floor)
	fmt.Printf("  CPU       %v a reply, %.1f× less than /api/run's %v (target: 5×)\n", r.CPU, float64(r.APICPU)/float64(r.CPU), r.APICPU)
	fmt.Printf("  memory    %d MB (target: ≤ 100)\n  a reply   at most %d bytes (target: ≤ 4,000)\n", r.Memory/1e6, r.Bytes)
}

func BenchmarkFollowers(b *testing.B) {
	r := Followers(b)
	fmt.Printf("1,000 followers, 30 updates a second\n  latency   %v (target: p99 ≤ 50 ms; the pointer alone: %v)\n", r.Latency, r.Floor)
	fmt.Printf("  computed  %d times for %d updates\n  CPU       %v an update\n  memory    %d MB\n", r.Computed, r.Updates, r.CPU, r.Memory/1e6)
	if r.Computed > r.Updates {
		b.Error("the lecturer's run was computed more than once")
	}
}

var (
	basins = Ask(sockettest.Request{
		"type": "map", "link": "surface=himmelblau&steps=500&run=gd,eta:0.005&map=basins", "box": []int{-5, 5, -5, 5}, "width": 640, "height": 640,
	})
	gif     = Fetch("/api/figure.gif?surface=rastrigin&run=anneal&run=ga")
	longRun = sockettest.Request{"type": "run", "link": "steps=100000" + strings.Repeat("&run=anneal", 8)}
)

func BenchmarkHallUnderLoad(b *testing.B) {
	s := Serve(b)
	hall := s.dialMany(students)
	fmt.Println("The hall's latency")
	calm, _ := s.drag(hall, "draft")
	before := s.Health()
	fmt.Printf("  alone                        %v\n", calm)

	crowd := s.StartCrowd(1, basins)
	latency, _ := s.drag(hall, "draft")
	crowd.Leave()
	fmt.Printf("  beside a map                 %v\n", latency)

	crowd = s.StartCrowd(40, basins, gif, Stall(longRun), Disconnect(longRun))
	latency, _ = s.drag(hall, "draft")
	fmt.Printf("  beside 10 each of maps, GIFs, stalled and vanishing readers\n    as they all arrive         %v\n", latency)
	latency, _ = s.drag(hall, "draft")
	crowd.Leave()
	fmt.Printf("    while they stay            %v\n", latency)

	s.AwaitIdle(before)
	latency, _ = s.drag(hall, "draft")
	after := s.Health()
	fmt.Printf("  afterwards                   %v\n", latency)
	fmt.Printf("  goroutines %d before, %d after; heap %d MB before, %d MB after, caches included; peak in RAM %d MB\n",
		before.Goroutines, after.Goroutines, before.HeapBytes/1e6, after.HeapBytes/1e6, s.PeakMemory()/1e6)
}

func BenchmarkTenHalls(b *testing.B) {
	s := Serve(b)
	before := s.Health()
	crowd := s.StartCrowd(400, basins, gif)
	s.Await("it was busy", func(server.Health) bool { return crowd.Busy.Load() > 0 })
	// They come a hall at a time. One by one would take so long that the first were idle, and gave way to the last.
	hall := make([]*sockettest.Client, 10*students)
	var arriving errgroup.Group
	arriving.SetLimit(students)
	for i := range hall {
		arriving.Go(func() (err error) {
			if hall[i], err = sockettest.Dial(s.URL); errors.Is(err, websocket.ErrBadHandshake) {
				return nil
			}
			return err
		})
	}
	s.check(arriving.Wait())
	hall = slices.DeleteFunc(hall, func(c *sockettest.Client) bool { return c == nil })
	latency, _ := s.drag(hall, "draft")
	crowd.Leave()
	fmt.Printf("3,000 students, 200 maps and 200 GIFs\n  seated      %d, and the rest turned away\n  latency     %v\n", len(hall), latency)
	fmt.Printf("  \"busy\"      %d times\n  memory      %d MB\n", crowd.Busy.Load(), s.PeakMemory()/1e6)
	for _, c := range hall {
		_ = c.Close()
	}
	s.AwaitIdle(before)
	latency, _ = s.drag(s.dialMany(students), "draft")
	fmt.Printf("  afterwards  %v for one hall\n", latency)
}

func BenchmarkAHallArrives(b *testing.B) {
	s := Serve(b)
	scripts, err := fs.Glob(static.Files, "*/*.js")
	s.check(err)
	paths := []string{"/"}
	for _, script := range scripts {
		paths = append(paths, "/static/any/"+script)
	}
	start := time.Now()
	cpu := s.cpu(func() {
		var phones errgroup.Group
		for range students {
			phones.Go(func() (err error) {
				for _, path := range paths {
					request, _ := http.NewRequest(http.MethodGet, s.URL+path, nil)
					request.Header.Set("Accept-Encoding", "gzip")     // by hand, so that the client does not unpack it
					err = errors.Join(err, drain(client.Do(request))) //nolint:bodyclose // drain closes it
				}
				return err
			})
		}
		s.check(phones.Wait())
	})
	fmt.Printf("300 phones fetch the page and every script at once\n  took    %v\n  CPU     %v\n  memory  %d MB\n",
		time.Since(start).Round(time.Millisecond), cpu.Round(time.Millisecond), s.PeakMemory()/1e6)
}

func BenchmarkUnreadReplies(b *testing.B) {
	fmt.Println("Peak memory, with sockets that never read")
	for _, crowd := range []struct {
		sockets int
		request sockettest.Request
	}{{500, Mesh}, {200, LargeDetails}, {2400, Mesh}} {
		s := Serve(b)
		s.AskWithoutReading(crowd.sockets, 24, crowd.request)
		for end := time.Now().Add(5 * duration); time.Now().Before(end) && s.PeakMemory() < 1<<30; {
			time.Sleep(50 * time.Millisecond)
		}
		fmt.Printf("  %4d sockets, 24 of %-8s %d MB\n", crowd.sockets, crowd.request["type"], s.PeakMemory()/1e6)
		s.Kill()
	}
}
