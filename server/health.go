package server

import (
	"net/http"
	"runtime"
	"runtime/metrics"

	"zigzag/server/scheduler"
)

// Health is the reply of /healthz: how busy the server is.
type Health struct {
	Sockets    int `json:"sockets"`
	MaxSockets int `json:"maxSockets"`
	// LongJobs are the requests that are taking turns at the processors.
	LongJobs    int `json:"longJobs"`
	MaxLongJobs int `json:"maxLongJobs"`
	// ReplyBytes is the size of the replies that wait to be sent.
	ReplyBytes    int `json:"replyBytes"`
	MaxReplyBytes int `json:"maxReplyBytes"`
	// Computed counts the experiments that have been run for pages, drafts included.
	Computed   int64 `json:"computed"`
	Goroutines int   `json:"goroutines"`
	// HeapBytes is what was in use at the last garbage collection.
	HeapBytes uint64 `json:"heapBytes"`
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) error {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	w.Header().Set("Cache-Control", "no-store")
	return writeJSON(w, http.StatusOK, Health{
		Sockets: s.hub.Clients(), MaxSockets: s.service.Scheduler.MaxConnections(), LongJobs: s.service.Scheduler.LongJobs(), MaxLongJobs: scheduler.MaxLongJobs,
		ReplyBytes: s.service.Scheduler.ReplyBytes(), MaxReplyBytes: scheduler.MaxReplyBytes,
		Computed: s.service.Computed(), Goroutines: runtime.NumGoroutine(), HeapBytes: samples[0].Value.Uint64(),
	})
}
