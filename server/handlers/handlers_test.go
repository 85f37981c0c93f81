package handlers

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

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
	routes := NewService(scheduler.New(scheduler.Config{})).routes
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
