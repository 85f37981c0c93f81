package speed

import (
	"testing"

	"zigzag/e2e/load"
)

func hall(b *testing.B, t *table) {
	r := load.Hall(b)
	t.compare("300 students, 10 slider moves a second each: CPU for a reply", 5, float64(r.CPU), timing{"`/api/run`", float64(r.APICPU)})
	t.limit("The same: latency, p99", 10e6, float64(r.P99), duration)
	t.limit("The same: the server’s peak memory", 100e6, float64(r.Memory), size)
	t.limit("The same: the largest reply", 4e3, float64(r.Bytes), size)
}

func followers(b *testing.B, t *table) {
	t.limit("1,000 followers, 30 updates a second: latency, p99", 50e6, float64(load.Followers(b).P99), duration)
}
