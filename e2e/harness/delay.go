package harness

import (
	"io"
	"net"
	"testing"
	"time"
)

// Delayed returns the address of a proxy to the server that adds a round trip, as a hall's Wi-Fi does.
func Delayed(t testing.TB, server *Server, roundTrip time.Duration) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", server.Addr())
			if err != nil {
				_ = near.Close()
				continue
			}
			go copyLate(near, far, roundTrip/2)
			go copyLate(far, near, roundTrip/2)
		}
	}()
	return "http://" + listener.Addr().String()
}

// copyLate passes on each piece of a stream after a delay, without holding up the pieces behind it.
func copyLate(to io.WriteCloser, from io.Reader, delay time.Duration) {
	type piece struct {
		bytes []byte
		due   time.Time
	}
	pieces := make(chan piece, 1024)
	go func() {
		defer close(pieces)
		for {
			bytes := make([]byte, 32<<10)
			n, err := from.Read(bytes)
			pieces <- piece{bytes[:n], time.Now().Add(delay)}
			if err != nil {
				return
			}
		}
	}()
	for p := range pieces {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.bytes) // the reader sees a broken connection too
	}
	_ = to.Close()
}
