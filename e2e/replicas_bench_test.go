package e2e

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
)

// BenchmarkReplicas keeps 64 games going on PostgreSQL over HTTP. An operation is one whole game.
func BenchmarkReplicas(b *testing.B) {
	line := lineTo(kalah, toTheEnd)
	for _, replicas := range []int{1, 2} {
		b.Run(fmt.Sprint(replicas), func(b *testing.B) {
			f := newFleet(b, 1)
			f.DeliverBy(f.toOne)
			f.grow(replicas)
			var begun atomic.Int64
			var crowd sync.WaitGroup
			b.ResetTimer()
			for range 64 {
				crowd.Go(func() {
					for begun.Add(1) <= int64(b.N) {
						f.newGame(kalah).play(line)
					}
				})
			}
			crowd.Wait()
			b.ReportMetric(float64(b.N*len(line))/b.Elapsed().Seconds(), "moves/s")
		})
	}
}
