package load

import (
	"fmt"
	"maps"

	"zigzag/server/socket/sockettest"
)

// AskWithoutReading opens sockets that each send a request in so many lanes, and read nothing.
// The request's link is given a seed for each socket and lane.
func (s *Target) AskWithoutReading(sockets, lanes int, request sockettest.Request) []*sockettest.Client {
	clients := make([]*sockettest.Client, sockets)
	for i := range clients {
		clients[i] = s.Dial()
		for lane := range lanes {
			own := maps.Clone(request)
			own["lane"], own["link"] = fmt.Sprint(lane), seeded(request["link"].(string), i*lanes+lane)
			_, _ = clients[i].Send(own) // the server may have dropped the socket
		}
	}
	return clients
}

// Two requests whose replies are large.
var (
	Mesh = sockettest.Request{"type": "mesh", "link": "surface=rastrigin", "box": []int{-5, 5, -5, 5}}

	LargeDetails = sockettest.Request{
		"type": "details", "link": "surface=eggholder&steps=2000&run=ga,pop:1000", "panels": true, "why": true,
		"windows": []sockettest.Request{{"run": 0, "from": 1, "stride": 1, "count": 256, "panels": true, "why": true}},
	}
)
