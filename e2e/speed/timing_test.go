package speed

import (
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
)

// measurement is one timing of a piece of work: the nanoseconds for one unit of it, and the numbers that came of it.
type measurement struct {
	Time   float64
	Result []float64
}

// timer does the work once, and times it.
type timer func() measurement

// bestOf lets the timers take turns, so that noise affects them all, and returns each one's best measurement.
func bestOf(rounds int, timers ...timer) []measurement {
	best := slices.Repeat([]measurement{{Time: math.Inf(1)}}, len(timers))
	for range rounds {
		for i, run := range timers {
			if latest := run(); latest.Time < best[i].Time {
				best[i] = latest
			}
		}
	}
	return best
}

// meanTime returns the mean nanoseconds of so many repeats of the work.
func meanTime(repeats int, work func()) float64 {
	start := time.Now()
	for range repeats {
		work()
	}
	return float64(time.Since(start)) / float64(repeats)
}

// agree fails unless two results match to an absolute or a relative tolerance.
func agree(b *testing.B, peer string, ours, theirs []float64, tolerance float64) {
	b.Helper()
	if len(ours) == 0 || !floats.EqualApprox(ours, theirs, tolerance) {
		b.Fatalf("Zigzag has %.300s, and %s has %.300s", toJSON(b, ours), peer, toJSON(b, theirs))
	}
}

func toJSON(b *testing.B, value any) []byte {
	b.Helper()
	text, err := json.Marshal(value)
	check(b, err)
	return text
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

type object = map[string]any

var (
	node   = []string{"node", "peers/worker.js"}
	python = []string{"peers/.python/bin/python", "peers/worker.py"}
)

// foreignPeer is a peer in another language. It has a process of its own, which stays warm, and times itself.
func foreignPeer(b *testing.B, worker []string, work string, input object) timer {
	b.Helper()
	command := exec.CommandContext(b.Context(), worker[0], worker[1:]...)
	command.Stderr = os.Stderr
	requests, err := command.StdinPipe()
	check(b, err)
	replies, err := command.StdoutPipe()
	check(b, err)
	if err := command.Start(); err != nil {
		b.Fatalf("%v (\"make speed\" installs the peers)", err)
	}
	b.Cleanup(func() { _ = command.Wait() })
	_, err = requests.Write(toJSON(b, object{"work": work, "input": input}))
	check(b, err)
	decoder := json.NewDecoder(replies)
	return func() (reply measurement) {
		_, err := io.WriteString(requests, "\n")
		check(b, err)
		check(b, decoder.Decode(&reply))
		return reply
	}
}
