package handlers

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/server/socket/sockettest"
)

// page is a connection with no network.
type page struct {
	*Conn
	t       *testing.T
	replies frames
}

func openPage(t *testing.T, peer Peer) page {
	peer.Language = lang.Match()
	replies := make(frames, 1000)
	conn := NewService(scheduler.New(scheduler.Config{}), func(err error) { t.Log(err) }).Open(t.Context(), peer, replies)
	t.Cleanup(conn.Close)
	return page{conn, t, replies}
}

// ask returns a whole reply, after a trip through its binary form.
func (p page) ask(lane string, request protocol.Message) (reply []protocol.Frame) {
	body, _ := protocol.NewBody(request, nil)
	p.Receive(fmt.Appendf(nil, `{"id":7,"lane":%q,%s`, lane, body.Header[1:]))
	for frame := range p.replies {
		var message bytes.Buffer
		if err := frame.Write(&message); err != nil || (message.Len()-len(frame.Payload))%8 != 0 {
			p.t.Fatalf("the payload is not aligned; error %v", err)
		}
		if frame = protocol.ReadFrame(message.Bytes()); frame.ID != 7 {
			p.t.Fatalf("a frame has the id %d", frame.ID)
		}
		if reply = append(reply, frame); frame.Last {
			break
		}
	}
	return reply
}

func header[T protocol.Message](t *testing.T, frame protocol.Frame) (h T) {
	t.Helper()
	if err := json.Unmarshal(frame.Header, &h); err != nil || !bytes.HasPrefix(frame.Header, []byte(`{"type":"`+h.MessageType()+`"`)) {
		t.Fatalf("%.200s is no %T: %v", frame.Header, h, err)
	}
	return h
}

const bowl = "f=x^2%2B3y^2&domain=-4,4,-2,2&start=2,1&steps=20&run=gd,eta:0.1"

func TestAStepsRowHoldsPointCostGradientAndEvaluations(t *testing.T) {
	reply := openPage(t, Peer{}).ask("a", protocol.RunRequest{Link: bowl})
	scene := header[protocol.Scene](t, reply[0])
	if scene.Start != (protocol.Vec{2, 1}) || scene.Surface.Domain != (protocol.Box{-4, 4, -2, 2}) {
		t.Errorf("start %v, domain %v", scene.Start, scene.Surface.Domain)
	}
	row := make([]float64, 6)
	if _, err := binary.Decode(reply[1].Payload, binary.LittleEndian, row); err != nil || !slices.Equal(row[:5], []float64{2, 1, 7, 4, 6}) || row[5] < 1 {
		t.Errorf("%v, error %v", row, err)
	}
}

func TestDetailsAreOfTheStepsInTheWindow(t *testing.T) {
	request := protocol.DetailsRequest{Link: bowl, Windows: []protocol.DetailsWindow{{From: 2, Stride: 3, Count: 4}}}
	var steps []int
	for _, encoded := range header[protocol.Details](t, openPage(t, Peer{}).ask("a", request)[0]).Details {
		var detail struct{ K int }
		_ = json.Unmarshal(encoded, &detail)
		steps = append(steps, detail.K)
	}
	if !slices.Equal(steps, []int{2, 5, 8, 11}) {
		t.Error(steps)
	}
}

func TestAMeshIsLowestAtTheMinimum(t *testing.T) {
	frame := openPage(t, Peer{}).ask("a", protocol.MeshRequest{Link: bowl, Box: protocol.Box{-1, 3, -1, 1}})[0]
	size := header[protocol.Mesh](t, frame).Size
	heights := make([]float32, size*size)
	if _, err := binary.Decode(frame.Payload, binary.LittleEndian, heights); err != nil {
		t.Fatal(err)
	}
	lowest := slices.Index(heights, slices.Min(heights))
	if x, y := float64(lowest%size)/float64(size), float64(lowest/size)/float64(size); math.Hypot(x-0.25, y-0.5) > 0.05 {
		t.Errorf("it is lowest at %v, %v of the box", x, y)
	}
}

func TestAConnectionHasABoundOnLanes(t *testing.T) {
	p := openPage(t, Peer{})
	for lane := range maxLanes {
		header[protocol.Pong](t, p.ask(fmt.Sprint(lane), protocol.PingRequest{})[0])
	}
	if got := header[protocol.InputError](t, p.ask("more", protocol.PingRequest{})[0]); !strings.Contains(got.Message, "lanes") {
		t.Error(got.Message)
	}
	p.Receive([]byte(`{"type":"cancel","lane":"0"}`))
	header[protocol.Pong](t, p.ask("more", protocol.PingRequest{})[0])
}

func TestLargeRepliesAreBusyWhileThereIsNoRoomForThem(t *testing.T) {
	for _, peer := range []Peer{{}, {Class: "SHARED00"}} {
		p := openPage(t, peer)
		request := protocol.RunRequest{Link: "steps=2000&run=anneal"}
		last := func() protocol.Frame {
			reply := p.ask("a", request)
			return reply[len(reply)-1]
		}
		for range 2 { // a class's reply is made the first time, and cached the second
			free, err := p.service.Scheduler.NewClient(nil).HoldReply("others", scheduler.MaxReplyBytes)
			if err != nil {
				t.Fatal(err)
			}
			if header[protocol.InputError](t, last()).Retry == 0 {
				t.Error("the page was not told to try again")
			}
			free()
			header[protocol.End](t, last())
			_ = p.calls.Wait()
		}
		if left := p.service.Scheduler.ReplyBytes(); left != 0 {
			t.Errorf("%d bytes are still counted", left)
		}
	}
}

func TestADraftBringsThePanelsThatDetailsWould(t *testing.T) {
	const link = "surface=regression&steps=30&run=gd&run=lms"
	p := openPage(t, Peer{})
	panelsIn := func(encoded protocol.EncodedDetail) string {
		var detail struct{ Panels json.RawMessage }
		_ = json.Unmarshal(encoded, &detail)
		return string(detail.Panels)
	}
	screen := protocol.Screen{Grid: protocol.Grid{Quantum: 0.01}, At: []int{9, 9}}
	runs := header[protocol.DraftReply](t, p.ask("a", protocol.DraftRequest{Link: link, Screen: screen, PanelsOf: 2})[0]).Runs
	window := protocol.DetailsWindow{Run: 1, From: 9, Stride: 1, Count: 1, Panels: true}
	want := panelsIn(header[protocol.Details](t, p.ask("a", protocol.DetailsRequest{Link: link, Windows: []protocol.DetailsWindow{window}})[0]).Details[0])
	if first, second := panelsIn(runs[0].Detail), panelsIn(runs[1].Detail); first != "" || second != want || want == "" {
		t.Errorf("the runs have %.200q and %.200q; want none and %.200q", first, second, want)
	}
}

func TestADraftHoldsTheStepOnShowWhereTheRunWas(t *testing.T) {
	const link, quantum = "surface=rastrigin&run=anneal,steps:20000", 0.001
	p, steps := openPage(t, Peer{}), enginetest.Run(t, link).Steps
	for at := 30; at < len(steps); at += at / 2 {
		screen := protocol.Screen{Grid: protocol.Grid{Quantum: quantum}, At: []int{at}}
		payload := bytes.NewReader(p.ask("a", protocol.DraftRequest{Link: link, Screen: screen})[0].Payload)
		var point sockettest.DraftPoint
		for point.Step < at && payload.Len() > 0 {
			point = point.Next(payload)
		}
		if w := steps[at].W; point.Step != at || math.Hypot(float64(point.X)-w.X/quantum, float64(point.Y)-w.Y/quantum) > 1 {
			t.Errorf("step %d is at %v, and the draft has step %d at (%d, %d) quanta", at, w, point.Step, point.X, point.Y)
		}
	}
}
