package handlers

import (
	"fmt"
	"testing"
	"testing/synctest"

	"zigzag/server/protocol"
	"zigzag/server/scheduler"
)

func TestTheSeventeenthDraftOfALongRunWaitsAndAShorterOneDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPage(t, Peer{})
		occupy := func() (free func()) {
			free, err := p.service.Scheduler.NewGroup(0).Start(t.Context()).Reserve(scheduler.Histories, historyBytes)
			if err != nil {
				t.Fatal(err)
			}
			return free
		}
		draftOf := func(steps int) protocol.DraftRequest {
			// It ends at once, so that it takes no turns.
			return protocol.DraftRequest{Link: fmt.Sprint("run=newton&steps=", steps), Screen: protocol.Screen{Grid: protocol.Grid{Quantum: 0.01}}}
		}
		for range 15 {
			occupy()
		}
		header[protocol.DraftReply](t, p.ask("a", draftOf(10_001))[0])
		free := occupy()
		header[protocol.DraftReply](t, p.ask("a", draftOf(10_000))[0])

		answered := make(chan protocol.Frame, 1)
		go func() { answered <- p.ask("a", draftOf(10_001))[0] }()
		if synctest.Wait(); len(answered) > 0 {
			t.Error("the draft did not wait")
		}
		free()
		header[protocol.DraftReply](t, <-answered)
	})
}
