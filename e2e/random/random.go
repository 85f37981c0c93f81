// Package random takes seeded sequences of a user's actions, and checks the product after each.
// Faults lie between features, in orders of use that no written test thinks of.
package random

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

var (
	count = flag.Int("actions", 30, "how many random actions a test takes")
	seed  = flag.Uint64("seed", 1, "the seed of the random actions")
)

// Action is one thing that a user may do.
type Action struct {
	Name string
	// Weight is how often it is drawn, beside the others.
	Weight int
	// Do acts, and says what it did. It returns "" if it cannot be done now, and another action is drawn.
	Do func(*rand.Rand) string
}

// Run takes as many actions as the flag -actions says, and calls check after each. A failure lists them.
func Run(t *testing.T, actions []Action, check func()) {
	t.Helper()
	r := rand.New(rand.NewPCG(*seed, 0))
	var taken []string
	defer func() {
		if t.Failed() && !testing.Verbose() {
			t.Logf("with -seed %d, after:\n%s", *seed, strings.Join(taken, "\n"))
		}
	}()
	for len(taken) < *count && !t.Failed() {
		taken = append(taken, "")
		Take(r, actions, &taken[len(taken)-1])
		if testing.Verbose() {
			t.Log(len(taken), taken[len(taken)-1])
		}
		check()
	}
}

// Take does one of the actions that can be done, and writes it in log: its name first, in case it fails.
func Take(r *rand.Rand, actions []Action, log *string) {
	var weighted []Action
	for _, action := range actions {
		for range action.Weight {
			weighted = append(weighted, action)
		}
	}
	for {
		action := Pick(r, weighted...)
		*log = action.Name
		if did := action.Do(r); did != "" {
			*log += ": " + did
			return
		}
	}
}

// Pick returns one of the choices.
func Pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// WithSlips returns keys that type a text, with a few wrong keys that are taken back.
func WithSlips(r *rand.Rand, text string) string {
	var keys strings.Builder
	for _, key := range text {
		if r.IntN(8) == 0 {
			keys.WriteString(Pick(r, "q", "(", "0", ",", " ", "-") + kb.Backspace)
		}
		keys.WriteRune(key)
	}
	return keys.String()
}
