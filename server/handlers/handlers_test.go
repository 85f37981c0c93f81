package handlers

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
)

func TestTheHandlersNeedNoHTTPInWebAssembly(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".", "../lang")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := list.Output()
	if packages := strings.Fields(string(out)); err != nil || slices.Contains(packages, "net/http") || !slices.Contains(packages, "zigzag/engine") {
		t.Errorf("%v, error %v", packages, err)
	}
}

func TestTheRoutesAreTheDeclaredRequests(t *testing.T) {
	routes := NewService(scheduler.New(scheduler.Config{}), func(err error) { t.Log(err) }).routes
	routes[protocol.CancelRequest{}.MessageType()] = Route{}
	for _, request := range protocol.Requests {
		if _, ok := routes[request.MessageType()]; !ok {
			t.Errorf("%T has no handler", request)
		}
		delete(routes, request.MessageType())
	}
	for name := range routes {
		t.Errorf("“%s” is not in protocol.Requests", name)
	}
}

// frames is a Transport.
type frames chan protocol.Frame

func (f frames) Send(frame protocol.Frame) error {
	f <- frame
	return nil
}

func TestOnlyATableRequestMayBeLargeAndItsMemoryComesBack(t *testing.T) {
	listed := protocol.TableRequests
	protocol.TableRequests = []protocol.Message{protocol.PingRequest{}}
	t.Cleanup(func() { protocol.TableRequests = listed })
	replies := make(frames, 1)
	conn := NewService(scheduler.New(scheduler.Config{}), func(err error) { t.Log(err) }).Open(t.Context(), Peer{Language: lang.Match()}, replies)
	defer conn.Close()
	for range 5 { // more in all than there is memory for at once
		for kind, want := range map[string]string{"ping": "pong", "run": "too large", "dance": "too large"} {
			request := `{"type":"` + kind + `"}`
			request += strings.Repeat(" ", protocol.MaxTableRequest-len(request))
			if _, err := conn.ReceiveFrom(strings.NewReader(request)); err != nil {
				t.Fatal(err)
			}
			if got := string((<-replies).Header); !strings.Contains(got, want) {
				t.Fatalf("%s: %s", kind, got)
			}
		}
	}
}

func TestALargeRequestIsToldBusyWhileSlowUploadsHoldTheMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service := NewService(scheduler.New(scheduler.Config{}), func(err error) { t.Log(err) })
		replies := make(frames, 1)
		open := func() *Conn {
			conn := service.Open(t.Context(), Peer{Language: lang.Match()}, replies)
			t.Cleanup(conn.Close)
			return conn
		}
		paste := `{"lane":"id","other":{"id":3},"id":7,"type":"data","text":"` + strings.Repeat(`1,2\n3,5\n`, protocol.MaxRequest/8) + `"}`
		stalled, uploads := io.Pipe()
		for range 4 {
			conn := open()
			go func() { _, _ = conn.ReceiveFrom(io.MultiReader(strings.NewReader(paste), stalled)) }()
		}
		conn := open()
		for _, wantBusy := range []bool{true, false} {
			synctest.Wait()
			if size, err := conn.ReceiveFrom(strings.NewReader(paste)); err != nil || size != len(paste) {
				t.Fatalf("%d bytes, error %v", size, err)
			}
			if got := <-replies; got.ID != 7 || strings.Contains(string(got.Header), `"retry"`) != wantBusy {
				t.Errorf("request %d got %.200s", got.ID, got.Header)
			}
			uploads.CloseWithError(io.ErrUnexpectedEOF)
		}
	})
}
