package load

import (
	"fmt"
	"testing"

	"zigzag/e2e/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// The loads are benchmarks, so that go test leaves them out. Each runs once: make load.

func BenchmarkHall(b *testing.B) {
	r := Hall(b)
	fmt.Printf("300 students, 10 moves a second each\n  latency   %v (target: p99 ≤ 10 ms; an empty reply: %v)\n", r.Latency, r.Floor)
	fmt.Printf("  CPU       %v a reply, %.1f× less than /api/run's %v (target: 5×)\n", r.CPU, float64(r.APICPU)/float64(r.CPU), r.APICPU)
	fmt.Printf("  memory    %d MB (target: ≤ 100)\n  a reply   at most %d bytes (target: ≤ 4,000)\n", r.Memory/1e6, r.Bytes)
}

func BenchmarkFollowers(b *testing.B) {
	r := Followers(b)
	fmt.Printf("1,000 followers, 30 updates a second\n  latency   %v (target: p99 ≤ 50 ms; the pointer alone: %v)\n", r.Latency, r.Floor)
	fmt.Printf("  computed  %d times for %d updates\n  CPU       %v an update\n  memory    %d MB\n", r.Computed, r.Updates, r.CPU, r.Memory/1e6)
	if r.Computed > r.Updates {
		b.Error("the presenter's run was computed more than once")
	}
}
