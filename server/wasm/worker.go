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

// Serve answers requests for as long as the worker lives. It talks to the global object "host",
// which web/src/transport/worker/main.ts sets up.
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
	conn := service.Open(context.Background(), handlers.Peer{Language: language}, &port{host: host})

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
		for request := host.Call("take"); request.Truthy(); request = host.Call("take") {
			conn.Receive([]byte(request.String()))
		}
	}
}

// port is the worker's link to the page, as a handlers.Transport.
type port struct{ host js.Value }

var uint8Array = js.Global().Get("Uint8Array")

// Send posts one frame.
func (p *port) Send(frame protocol.Frame) error {
	var encoded bytes.Buffer
	if err := frame.Write(&encoded); err != nil {
		return err
	}
	array := uint8Array.New(encoded.Len())
	js.CopyBytesToJS(array, encoded.Bytes())
	p.host.Call("send", array)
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
