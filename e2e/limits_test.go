//go:build linux

package e2e

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/gorilla/websocket"
	"golang.org/x/sys/unix"

	"zigzag/e2e/harness"
	"zigzag/e2e/load"
	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/server"
	"zigzag/server/class"
	"zigzag/server/scheduler"
	"zigzag/server/socket/sockettest"
	"zigzag/surfaces/base/table"
	"zigzag/surfaces/samples"
)

// memoryCap is the most that the kernel lets the server map for its data. Past it, the server dies.
const memoryCap = 512 << 20

var soak = flag.Duration("soak", time.Second, "how long each crowd of heavy requests has to build up memory")

func serveCapped(t *testing.T) *load.Target {
	s := load.Serve(t)
	if err := unix.Prlimit(s.Command.Process.Pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: memoryCap, Max: memoryCap}, nil); err != nil {
		t.Fatal(err)
	}
	return s
}

func fetchText(t *testing.T, address string) (status int, body string) {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // read to its end
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

func lastFrame(t *testing.T, c *sockettest.Client, request sockettest.Request) sockettest.Frame {
	t.Helper()
	reply, err := c.Ask(request)
	if err != nil {
		t.Fatal(err)
	}
	return reply[len(reply)-1]
}

func TestEachLimitJustUnderAndJustOver(t *testing.T) {
	s := serveCapped(t)
	c := s.Dial()
	format := func(link string) func(int) string { return func(n int) string { return fmt.Sprintf(link, n) } }
	// A character of these formulas is a byte of the link, and nine of its canonical form.
	wide := func(n int) string {
		return "f=x" + strings.Repeat("　", 1700) + "-1." + strings.Repeat("0", n) + "&run=gd&run=gd"
	}
	wideRoom := 16<<10 - len(enginetest.Parse(t, wide(1)+strings.Repeat("&run=ga", 6)).Link()) + 1
	products := func(n int) string { return "steps=5&def=r:B=H;" + strings.Repeat("B=B*B*B*B*B*B*B*B;", n) + "w-=B*g/9" }
	path := func(n int) string { return "run=gd&run=p&path=p:" + strings.Repeat("-1.2345,0.1234;", n) }
	data := func(n int) string { return "model=a*x%2Bb&domain=0,1,0,1&data=0,0" + numbered(";%d.25,1.5", n) }
	sums := func(n int) string {
		return "steps=2&run=gd" + strings.Repeat("&st=sum(x/i%2By/i%20for%20i%20in%201:500)<=1", n)
	}
	for _, limit := range []struct {
		name, named string
		most        int
		link        func(n int) string
	}{
		{"link", "16 KiB", 16 << 10, func(n int) string { return "note=" + strings.Repeat("a", n-len("note=")) }},
		{"canonical link", "16 KiB", wideRoom, func(n int) string { return wide(n) + strings.Repeat("&run=ga", 6) }},
		{"formula", "2000", 2000, func(n int) string { return "f=x-1." + strings.Repeat("0", n-len("x-1.")) }},
		{"nesting", "100", 100, func(n int) string { return "f=" + strings.Repeat("(", n) + "x" + strings.Repeat(")", n) }},
		{"runs", "8", 8, func(n int) string { return strings.Repeat("&run=gd", n) }},
		{"steps", "100000", 100_000, format("run=anneal&steps=%d")},
		{"a run's steps", "100000", 100_000, format("run=anneal,steps:%d")},
		{"population", "1000", 1000, format("steps=20&run=ga,pop:%d")},
		{"swarm", "1000", 1000, format("steps=20&run=pso,pop:%d")},
		{"samples", "10000", 10_000, format("steps=20&surface=neuron,n:%d")},
		{"terms", "1000", 1000, format("steps=2&domain=0,1,0,1&f=sum(x*y/i%%20for%%20i%%20in%%201:%d)")},
		{"a rule", "2000", 2000, func(n int) string { return "def=r:w-=g*0." + strings.Repeat("1", n-len("w-=g*0.")) }},
		{"a rule's settings", "16", 16, func(n int) string { return "def=r:w-=g" + numbered("*c%d", n) }},
		{"a rule's operations", "5000", mostThatOpens(t, products), products},
		{"rules and paths", "8", 8, func(n int) string { return "path=p:1,2;3,4&run=p" + numbered("&def=r%d:w-=g", n-1) }},
		{"iterates in a link", "16 KiB", mostThatOpens(t, path), path},
		{"rows in a link", "16 KiB", mostThatOpens(t, data), data},
		{"constraints", "8", 8, func(n int) string { return "run=sqp" + numbered("&st=x*y<=%d", n) }},
		{"the constraints' operations", "20000", mostThatOpens(t, sums), sums},
		{"a label", "60", 60, func(n int) string { return "run=gd,label:" + strings.Repeat("%E9%81%93", n) }},
	} {
		under, over := limit.link(limit.most), limit.link(limit.most+1)
		if status, body := fetchText(t, s.URL+"/api/run?"+under); status != http.StatusOK || !strings.HasSuffix(body, "]}\n") {
			t.Errorf("%s, just under: %d %.200s", limit.name, status, body)
		}
		if last := lastFrame(t, c, sockettest.Request{"type": "run", "link": under}); last.Type() != "end" {
			t.Errorf("%s, just under: %s", limit.name, last.Header)
		}
		for _, path := range []string{"/api/run", "/api/run.csv", "/api/figure.svg", "/api/map"} {
			if status, body := fetchText(t, s.URL+path+"?"+over); status != http.StatusBadRequest || !names(body, limit.named) {
				t.Errorf("%s, just over, at %s: %d %.200s", limit.name, path, status, body)
			}
		}
		if last := lastFrame(t, c, sockettest.Request{"type": "run", "link": over}); last.Type() != "error" || !names(string(last.Header), limit.named) {
			t.Errorf("%s, just over: %s", limit.name, last.Header)
		}
	}
}

// numbered repeats a format with the numbers from 1 to n.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

// mostThatOpens finds a limit that is not stated in the units of n.
func mostThatOpens(t *testing.T, link func(n int) string) int {
	most := sort.Search(engine.MaxSteps/8, func(n int) bool {
		_, err := experiment.Parse(link(n + 1))
		return err != nil
	})
	if most == 0 {
		t.Fatalf("%s does not open", link(1))
	}
	return most
}

func TestEachLimitOfATableJustUnderAndJustOver(t *testing.T) {
	c := serveCapped(t).Dial()
	rows := func(n int) string { return "x,y\n" + numbered("%d,2\n", n) }
	padded := func(size int) string { return "1,2\n3,4" + strings.Repeat(" ", size-len("1,2\n3,4")) }
	wide := func(n int) string {
		return "x,y" + strings.Repeat(",a", 98) + strings.Repeat("\n1"+strings.Repeat(",2", 99), n/100-1) + strings.Repeat("\n1", n%100)
	}
	const gd, fit = "run=gd,eta:0", "steps=1&model=a*x%2Bb&domain=0,1,0,1&run=gd,eta:0"
	for _, limit := range []struct {
		named string
		most  int
		table func(n int) string
		// The page sends this request, and the command line has these arguments before the file.
		request string
		args    []string
	}{
		{"100001", engine.MaxSteps + 1, rows, "iterates", []string{"check", gd}},
		{"10000", samples.MaxRows, rows, "", []string{"run", fit, "-data"}},
		{"200000", table.MaxRows - 1, rows, "data", nil},
		{"1500000", table.MaxCells, wide, "", []string{"check", gd}},
		{"16 MiB", table.MaxSize, padded, "", []string{"check", gd}},
	} {
		for over, text := range map[bool]string{false: limit.table(limit.most), true: limit.table(limit.most + 1)} {
			if limit.request != "" {
				last := lastFrame(t, c, sockettest.Request{"type": limit.request, "link": gd, "text": text})
				if refused := last.Type() == "error"; refused != over || refused && !names(string(last.Header), limit.named) {
					t.Errorf("%s, over %v: %.200s", limit.named, over, last.Header)
				}
			}
			if limit.args != nil {
				file := filepath.Join(t.TempDir(), "table.csv")
				if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
				if refused, message := runCapped(t, append(limit.args, file)...); refused != over || refused && !names(message, limit.named) {
					t.Errorf("%s, over %v: %.200s", limit.named, over, message)
				}
			}
		}
	}
}

// runCapped runs a command under the cap on memory. Running out of it has the status of a refusal too.
func runCapped(t *testing.T, args ...string) (refused bool, message string) {
	command := exec.Command("sh", append([]string{"-c", fmt.Sprintf(`ulimit -d %d && exec "$0" "$@"`, memoryCap>>10), harness.Binary(t)}, args...)...)
	var stderr strings.Builder
	command.Stderr = &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return command.ProcessState.ExitCode() > 1, stderr.String()
}

func TestEachFormatsLargestFigureAndOneLarger(t *testing.T) {
	s := serveCapped(t)
	for format, most := range map[string]int{"svg": 3200, "pdf": 3200, "png": 3200, "gif": 1600} {
		address := s.URL + "/api/figure." + format + "?steps=2&run=gd&size=%dx%d"
		if status, body := fetchText(t, fmt.Sprintf(address, most, most)); status != http.StatusOK {
			t.Errorf("%s: %d %.200s", format, status, body)
		}
		if status, body := fetchText(t, fmt.Sprintf(address, most, most+1)); status != http.StatusBadRequest || !names(body, fmt.Sprint(most)) {
			t.Errorf("%s, just over: %d %.200s", format, status, body)
		}
	}
}

// names reports whether a message holds the limit, with or without separators of thousands.
func names(message, limit string) bool {
	return strings.Contains(strings.ReplaceAll(message, ",", ""), limit)
}

// mostSteps gives the most steps that the cap on work allows a link.
func mostSteps(t *testing.T, link string) int {
	steps := sort.Search(engine.MaxSteps, func(steps int) bool {
		_, err := experiment.Parse(fmt.Sprint(link, "&steps=", steps+1))
		return err != nil
	})
	if steps == 0 {
		t.Fatalf("%s takes no step", link)
	}
	return steps
}

func TestWorkJustUnderTheCapStartsAndJustOverIsRefused(t *testing.T) {
	s := serveCapped(t)
	c := s.Dial()
	const link = "surface=mixture,n:10000&run=ga,pop:1000"
	steps := mostSteps(t, link)
	over := fmt.Sprint(link, "&steps=", steps+1)
	if status, body := fetchText(t, s.URL+"/api/run?"+over); status != http.StatusBadRequest || !strings.Contains(body, "limit on one request’s work") {
		t.Errorf("%d %s", status, body)
	}
	_, _ = c.Send(sockettest.Request{"type": "run", "link": fmt.Sprint(link, "&steps=", steps)})
	if frame, err := c.Next(); err != nil || frame.Type() != "scene" {
		t.Errorf("%s, error %v", frame.Header, err)
	}
}

func TestTheHeaviestRequestsLeaveRoomAndStopWithTheirClients(t *testing.T) {
	chains := "surface=eggholder&steps=100000" + strings.Repeat("&run=boltzmann", 8)
	slow := "surface=mixture,n:10000" + strings.Repeat("&run=anneal", 8)
	slow = fmt.Sprint(slow, "&steps=", mostSteps(t, slow))
	const crowded = "surface=eggholder&steps=2000&run=ga,pop:1000"
	ask := func(kind string, links ...string) (visits []load.Visit) {
		for _, link := range links {
			visits = append(visits, load.Ask(sockettest.Request{
				"type": kind, "link": link, "quantum": 0.01, "at": slices.Repeat([]int{-1}, 8), "panels": true, "why": true,
				"windows": []sockettest.Request{{"run": 0, "from": 99_000, "stride": 1, "count": 256}},
				"box":     []int{-500, 500, -500, 500}, "width": 8192, "height": 8192,
			}))
		}
		return visits
	}
	for name, heavy := range map[string]struct {
		clients int
		visits  []load.Visit
	}{
		"runs":      {120, ask("run", chains, slow, crowded)},
		"stalled":   {120, []load.Visit{load.Stall(sockettest.Request{"type": "run", "link": chains})}},
		"drafts":    {120, ask("draft", chains, slow)},
		"details":   {120, ask("details", chains, crowded)},
		"charts":    {120, ask("charts", chains, slow)},
		"backdrops": {120, append(ask("backdrop", "surface=eggholder&layers=field&domain=-512,512,-512,{n}1", "surface=neuron,n:10000,data:{n}"), ask("mesh", "surface=mixture,n:10000,data:{n}")...)},
		"maps":      {120, ask("map", "surface=eggholder&run=bfgs&map=basins,n:1024", "run=anneal&map=seeds,n:10000", "run=momentum&map=sweep")},
		"API": {120, []load.Visit{
			load.Fetch("/api/run?" + chains), load.Fetch("/api/run.csv?" + slow), load.Fetch("/api/map?steps=100&run=gd&map=basins,n:1024"),
		}},
		"figures": {120, []load.Visit{
			load.Fetch("/api/figure.gif?size=1600x1600&" + chains), load.Fetch("/api/figure.png?size=3200x3200&" + chains), load.Fetch("/api/figure.svg?" + crowded),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := serveCapped(t)
			bystander := s.Dial()
			lastFrame(t, bystander, sockettest.Request{"type": "ping"})
			before := s.Health()
			crowd := s.StartCrowd(heavy.clients, heavy.visits...)
			s.Await("the crowd was at work", func(h server.Health) bool { return h.LongJobs >= 10 })
			time.Sleep(*soak)
			for _, request := range []sockettest.Request{{"type": "draft", "quantum": 0.01}, {"type": "run", "link": "steps=50000&run=anneal"}} {
				if last := lastFrame(t, bystander, request); last.Type() == "error" {
					t.Errorf("a bystander was told %s", last.Header)
				}
			}
			crowd.Leave()
			s.AwaitIdle(before)
			t.Logf("%d served, %d told busy, %d MB at the peak", crowd.Served.Load(), crowd.Busy.Load(), s.PeakMemory()/1e6)
		})
	}
}

func TestASaturatedServerSaysBusyToLargePastesAndClosesNoSocket(t *testing.T) {
	s := serveCapped(t)
	before := s.Health()
	const slow = "surface=eggholder&steps=20000&run=ga,pop:1000"
	workers := s.StartCrowd(scheduler.MaxLongJobs+8, load.Ask(sockettest.Request{"type": "charts", "link": slow}))
	s.Await("the server was full", func(h server.Health) bool { return h.LongJobs >= scheduler.MaxLongJobs })
	pasters := s.StartCrowd(40, load.Ask(sockettest.Request{"type": "data", "link": "", "text": numbered("%d,2\n", 190_000)}))
	s.Await("each paste had a reply", func(server.Health) bool { return t.Failed() || pasters.Busy.Load()+pasters.Served.Load() >= 40 })
	pasters.Leave()
	workers.Leave()
	s.AwaitIdle(before)
	t.Logf("%d served, %d told busy, %d MB at the peak", pasters.Served.Load(), pasters.Busy.Load(), s.PeakMemory()/1e6)
}

func TestUnreadRepliesFitInMemory(t *testing.T) {
	for name, crowd := range map[string]struct {
		sockets int
		request sockettest.Request
	}{"meshes": {500, load.Mesh}, "details": {200, load.LargeDetails}} {
		t.Run(name, func(t *testing.T) {
			s := serveCapped(t)
			before := s.Health()
			clients := s.AskWithoutReading(crowd.sockets, 24, crowd.request)
			time.Sleep(*soak)
			if last := lastFrame(t, s.Dial(), sockettest.Request{"type": "draft", "quantum": 0.01}); last.Type() != "draft" {
				t.Errorf("a bystander was told %s", last.Header)
			}
			for _, c := range clients {
				_ = c.Close()
			}
			before.Sockets, before.Goroutines = before.Sockets+1, before.Goroutines+2 // the bystander's
			s.AwaitIdle(before)
			t.Logf("%d MB at the peak", s.PeakMemory()/1e6)
		})
	}
}

func TestAFullServerSaysSoAndThePageGetsInLater(t *testing.T) {
	app, err := server.New(server.Config{Scheduler: scheduler.Config{Connections: 1}})
	if err != nil {
		t.Fatal(err)
	}
	s := httptest.NewServer(app)
	defer s.Close()
	// A lecturer's request lasts as long as her socket, so she is never idle.
	const secret = "the lecturer's long random secret"
	code, _ := class.CodeOf(secret)
	lecturer, err := sockettest.Dial(s.URL, "class="+code)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = lecturer.Send(sockettest.Request{"type": "class-host", "lane": "class", "secret": secret})
	if _, err := sockettest.Dial(s.URL); !errors.Is(err, websocket.ErrBadHandshake) {
		t.Errorf("a second socket: %v", err)
	}
	tab := harness.NewTab(t, harness.Phone)
	tab.Do(chromedp.Navigate(s.URL))
	tab.AwaitText("body", "The server is full.")
	_ = lecturer.Close()
	settle(tab, "run=cg")
	tab.Await(`!document.body.textContent.includes("The server is full.")`)
}
