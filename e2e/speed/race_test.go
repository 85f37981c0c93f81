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

// lap is one timing of a piece of work: the nanoseconds for one unit of it, and the numbers that came of it.
type lap struct {
	Time   float64
	Result []float64
}

// contender does the work once.
type contender func() lap

// race lets the contenders take turns, so that noise affects them all, and returns each one's best lap.
func race(rounds int, contenders ...contender) []lap {
	best := slices.Repeat([]lap{{Time: math.Inf(1)}}, len(contenders))
	for range rounds {
		for i, run := range contenders {
			if latest := run(); latest.Time < best[i].Time {
				best[i] = latest
			}
		}
	}
	return best
}

// stopwatch returns the mean nanoseconds of so many repeats of the work.
func stopwatch(repeats int, work func()) float64 {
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
		b.Fatalf("Zigzag has %.300s, and %s has %.300s", spell(b, ours), peer, spell(b, theirs))
	}
}

func spell(b *testing.B, value any) []byte {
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

// outsider is a peer in another language. It has a process of its own, which stays warm, and times itself.
func outsider(b *testing.B, worker []string, work string, input object) contender {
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
	_, err = requests.Write(spell(b, object{"work": work, "input": input}))
	check(b, err)
	decoder := json.NewDecoder(replies)
	return func() (reply lap) {
		_, err := io.WriteString(requests, "\n")
		check(b, err)
		check(b, decoder.Decode(&reply))
		return reply
	}
}
