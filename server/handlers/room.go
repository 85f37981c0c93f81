package handlers

import (
	"context"
	"slices"

	"golang.org/x/sync/semaphore"

	"zigzag/engine/experiment"
	"zigzag/server/socket"
)

// A map holds some 5 MB while it is made, and so may a watched run of very many steps, whose method
// keeps its history. Only so many of each are under way at once.
const mostMaps, mostHistories, manySteps = 16, 16, 10_000

var mapRoom, historyRoom = semaphore.NewWeighted(mostMaps), semaphore.NewWeighted(mostHistories)

// watching does work that watches the experiment's runs, once there is room for their histories.
// The work must not wait on the client.
func watching(ctx context.Context, call *socket.Call, e *experiment.Experiment, work func() error) error {
	if slices.ContainsFunc(e.Runs, func(r *experiment.Run) bool { return r.Steps > manySteps }) {
		if err := call.Pass.Admit(); err != nil {
			return err
		}
		call.Pass.Rest()
		if err := historyRoom.Acquire(ctx, 1); err != nil {
			return err
		}
		defer historyRoom.Release(1)
	}
	return work()
}
