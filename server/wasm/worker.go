//go:build js

package wasm

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"runtime/debug"
	"syscall/js"
	"time"

	"zigzag/server/handlers"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
)

// WriteFile writes the file that a request names, and returns its media type.
type WriteFile func(ctx context.Context, call *handlers.Call, request *protocol.FileRequest, w io.Writer) (mediaType string, err error)

// Requests and frames pass through memory, since a call through syscall/js takes as long as a short run.
// web/src/transport/worker/worker.ts has the other side.

// nextSize is the size of the request that has waited longest, or 0 if there is none.
//
//go:wasmimport host nextSize
func nextSize() int32

//go:wasmimport host take
//go:noescape
func take(into *byte)

//go:wasmimport host send
//go:noescape
func send(frame *byte, size int32)

// Serve answers requests for as long as the worker lives. The global object "host" tells it of them.
func Serve(write WriteFile) {
	// The collector has no thread of its own, so every cycle delays a slider. A small heap would bring many.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(256 * scheduler.MiB)

	host := js.Global().Get("host")
	service := handlers.NewService(scheduler.New(scheduler.Config{Cores: 1, Pause: newPause()}), logToConsole)
	service.Add(handlers.Handle(func(ctx context.Context, call *handlers.Call, request *protocol.FileRequest) error {
		var file bytes.Buffer
		mediaType, err := write(ctx, call, request, &file)
		if err != nil {
			return err
		}
		return call.Finish(protocol.File{MediaType: mediaType}, file.Bytes())
	}))
	// The page brings its own language's translations, so that the engine need not hold them all.
	language := &lang.Language{ID: host.Get("lang").String()}
	if err := json.Unmarshal([]byte(host.Get("words").String()), &language.Words); err != nil {
		panic(err) // web/build wrote them
	}
	conn := service.Open(context.Background(), handlers.Peer{Language: language}, port{})

	// A callback must not wait, and Receive may. So the requests queue up in JavaScript.
	arrived := make(chan struct{}, 1)
	host.Call("listen", js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case arrived <- struct{}{}:
		default:
		}
		return nil
	}))
	for range arrived {
		for size := nextSize(); size > 0; size = nextSize() {
			request := make([]byte, size)
			take(&request[0])
			conn.Receive(request)
		}
	}
}

// port is the worker's link to the page, as a handlers.Transport.
type port struct{}

// Send posts one frame.
func (port) Send(frame protocol.Frame) error {
	encoded := bytes.NewBuffer(make([]byte, 0, frame.Size()+32))
	if err := frame.Write(encoded); err != nil {
		return err
	}
	send(&encoded.Bytes()[0], int32(encoded.Len()))
	return nil
}

// pauseEvery is how long work may keep new requests waiting.
const pauseEvery = 2 * time.Millisecond

// newPause returns a function that lets the worker's event loop run. It waits for a message to
// itself, because browsers delay a timer by several milliseconds.
func newPause() func() {
	channel := js.Global().Get("MessageChannel").New()
	var resumed chan struct{}
	last := time.Now()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(resumed)
		resumed, last = nil, time.Now()
		return nil
	}))
	return func() {
		if resumed == nil {
			if time.Since(last) < pauseEvery {
				return
			}
			resumed = make(chan struct{})
			channel.Get("port2").Call("postMessage", nil)
		}
		<-resumed
	}
}

func logToConsole(err error) { js.Global().Get("console").Call("error", err.Error()) }
