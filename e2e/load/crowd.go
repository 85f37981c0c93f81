package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"zigzag/server/protocol"
	"zigzag/server/socket/sockettest"
)

// Visit is what one client does at a server, once. Each visit has its own number.
type Visit func(ctx context.Context, address string, number int) error

var errBusy = errors.New("the server is busy")

// Crowd is clients who keep a server at work.
type Crowd struct {
	// Served and Busy count the visits that were answered, and those that were told to come back.
	Served, Busy atomic.Int64

	leave   context.CancelFunc
	members sync.WaitGroup
}

// StartCrowd starts so many clients, who take the visits in turn, over and over, until they leave.
// Any reply other than an answer or "busy" fails the test.
func (s *Target) StartCrowd(clients int, visits ...Visit) *Crowd {
	ctx, leave := context.WithTimeout(context.Background(), 2*time.Minute)
	c := &Crowd{leave: leave}
	s.t.Cleanup(c.Leave)
	for i := range clients {
		c.members.Go(func() {
			for number := i; ctx.Err() == nil; number += clients {
				pause := 100 * time.Millisecond
				switch err := visits[i%len(visits)](ctx, s.URL, number); {
				case ctx.Err() != nil:
				case errors.Is(err, errBusy):
					c.Busy.Add(1)
					pause = 2 * time.Second
				case err != nil:
					s.t.Error(err)
					return
				default:
					c.Served.Add(1)
				}
				select {
				case <-time.After(pause):
				case <-ctx.Done():
				}
			}
		})
	}
	return c
}

// Leave drops every connection of the crowd, in the middle of whatever it is doing.
func (c *Crowd) Leave() {
	c.leave()
	c.members.Wait()
}

// seeded keeps a cache from answering for the server: the visit's number is its seed, and stands for any {n}.
func seeded(link string, number int) string {
	return strings.ReplaceAll(link+"&seed={n}", "{n}", strconv.Itoa(number))
}

// Fetch gets a path with a link in its query.
func Fetch(path string) Visit {
	return func(ctx context.Context, address string, number int) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+seeded(path, number), nil)
		if err != nil {
			return err
		}
		return drain(client.Do(request)) //nolint:bodyclose // drain closes it
	}
}

// overSocket sends a request on a socket of its own, and lets read deal with the reply.
func overSocket(request sockettest.Request, read func(context.Context, *sockettest.Client) error) Visit {
	return func(ctx context.Context, address string, number int) error {
		c, err := sockettest.Dial(address)
		if errors.Is(err, websocket.ErrBadHandshake) {
			return errBusy
		}
		if err != nil {
			return err
		}
		defer c.Close() //nolint:errcheck // the visit is over
		defer context.AfterFunc(ctx, func() { _ = c.Close() })()
		own := maps.Clone(request)
		own["link"] = seeded(request["link"].(string), number)
		if _, err := c.Send(own); err != nil {
			return err
		}
		return read(ctx, c)
	}
}

// Ask reads the whole reply to a request.
func Ask(request sockettest.Request) Visit {
	return overSocket(request, func(_ context.Context, c *sockettest.Client) error {
		for {
			if frame, err := c.Next(); err != nil || frame.Last {
				return cmp.Or(err, refusalIn(frame))
			}
		}
	})
}

func refusalIn(frame sockettest.Frame) error {
	if frame.Size == 0 || frame.Type() != "error" {
		return nil
	}
	if sockettest.Header[protocol.InputError](frame).Retry > 0 {
		return errBusy
	}
	return fmt.Errorf("refused: %s", frame.Header)
}

// Stall never reads the reply.
func Stall(request sockettest.Request) Visit {
	return overSocket(request, func(ctx context.Context, _ *sockettest.Client) error {
		<-ctx.Done()
		return nil
	})
}

// Disconnect reads the start of the reply, and disconnects with half of another request sent.
func Disconnect(request sockettest.Request) Visit {
	return overSocket(request, func(_ context.Context, c *sockettest.Client) error {
		if _, err := c.Next(); err != nil {
			return err
		}
		// A masked text frame that promises 100 bytes, and has one.
		_, err := c.NetConn().Write([]byte{0x81, 0x80 | 100, 0, 0, 0, 0, '{'})
		return err
	})
}
