package handlers

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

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
