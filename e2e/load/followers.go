package load

import (
	"bytes"
	"fmt"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"zigzag/engine/experiment"
	"zigzag/server/class"
	"zigzag/server/socket/sockettest"
)

const (
	followers, updatesPerSecond = 1000, 30
	updates                     = updatesPerSecond * int(duration/time.Second)
)

// FollowersResult is how 1,000 students, in three languages, keep up with a lecturer who drags a slider.
type FollowersResult struct {
	// Latency is from an update's sending until a student has its path, or a later one.
	Latency
	// Floor is the same when only the pointer moves: what a small message takes on this machine.
	Floor Latency
	// Computed is how many times the server ran an experiment for so many Updates.
	Updates, Computed int
	// CPU is the server's time for one update to reach everyone, and Memory its peak in RAM.
	CPU    time.Duration
	Memory uint64
}

// Followers measures a class that follows its lecturer.
func Followers(t testing.TB) FollowersResult {
	t.Helper()
	s := Serve(t)
	defer s.Kill()
	const secret = "the lecturer's long random secret"
	code, err := class.CodeOf(secret)
	s.check(err)
	lecturer := s.join(sockettest.Request{"type": "class-host", "secret": secret}, "class="+code)
	_, err = lecturer.Ask(sockettest.Request{"type": "class-restore"})
	s.check(err)
	hall := make([]*sockettest.Client, followers)
	for i := range hall {
		language := experiment.Languages[i%len(experiment.Languages)]
		hall[i] = s.join(sockettest.Request{"type": "class-follow", "token": fmt.Sprintf("%032d", i)}, "class="+code, "lang="+language)
	}

	r := FollowersResult{Updates: updates}
	r.CPU = s.cpu(func() { r.Latency = s.steer(lecturer, hall, true) }) / time.Duration(updates)
	r.Computed, r.Memory = int(s.Health().Computed), s.PeakMemory()
	r.Floor = s.steer(lecturer, hall, false)
	return r
}

func (s *Target) join(request sockettest.Request, query ...string) *sockettest.Client {
	c := s.Dial(query...)
	request["lane"] = "class"
	_, err := c.Send(request)
	s.check(err)
	frame, err := c.Next()
	s.check(err)
	if frame.Type() != "class-seat" {
		s.t.Fatalf("no seat: %s", frame.Header)
	}
	return c
}

// steer sends the lecturer's updates. Each update carries its number as the pointer's x.
func (s *Target) steer(lecturer *sockettest.Client, hall []*sockettest.Client, dragging bool) Latency {
	sliderLinks()
	var sent [updates]time.Time
	arrived := make([][updates]time.Time, len(hall))
	var class errgroup.Group
	for i, c := range hall {
		class.Go(func() error { return follow(c, &arrived[i], dragging) })
	}
	tick := time.NewTicker(time.Second / updatesPerSecond)
	defer tick.Stop()
	for i := range updates {
		<-tick.C
		position := positions + updates - 1
		if dragging {
			position = positions + i
		}
		request := slide("class-steer", position)
		request["moving"], request["pointer"] = true, []int{i, 0}
		sent[i] = time.Now()
		_, err := lecturer.Ask(request)
		s.check(err)
	}
	s.check(class.Wait())
	var watch latencies
	for _, student := range arrived {
		for i, at := range student {
			watch.add(at.Sub(sent[i]))
		}
	}
	return watch.latency()
}

// follow notes when each update, or a later one, arrives. It does not decode the frames, since the
// thousand clients share the server's processors.
func follow(c *sockettest.Client, arrived *[updates]time.Time, dragging bool) error {
	for next := 0; next < updates; {
		frame, err := c.Next()
		if err != nil {
			return err
		}
		_, rest, isView := bytes.Cut(frame.Header, []byte(`"pointer":[`))
		if !isView {
			continue
		}
		number, _, _ := bytes.Cut(rest, []byte(","))
		latest, err := strconv.Atoi(string(number))
		if err != nil || dragging && len(frame.Payload) == 0 {
			return fmt.Errorf("a follower got no path: %s", frame.Header)
		}
		for now := time.Now(); next <= latest; next++ {
			arrived[next] = now
		}
	}
	return nil
}
