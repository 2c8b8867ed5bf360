package replica_test

import (
	"testing"
	"time"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/replica"
)

var later = mt.Now.Add(time.Minute)

func TestALeaseIsRenewedByItsHolderAndTakenOnceItRunsOut(t *testing.T) {
	after := func(seconds int) time.Time { return mt.Now.Add(time.Duration(seconds) * time.Second) }
	held := replica.Lease{}.Claim("a", mt.Now)
	mt.Same(t, "soon after", held.Claim("a", after(10)), replica.Lease{Holder: "a", Until: after(60)})
	mt.Same(t, "renewed", held.Claim("a", after(40)), replica.Lease{Holder: "a", Until: after(100)})
	mt.Same(t, "wanted by another", held.Claim("b", after(59)), held)
	mt.Same(t, "run out", held.Claim("b", after(60)), replica.Lease{Holder: "b", Until: after(120)})
}

func TestAPulseDropsTheLeaseOfFormat1(t *testing.T) {
	old := replica.Uptime{Seen: mt.Now, Format1Lease: replica.Format1Lease{Uploader: "a", UploadsUntil: mt.Now}}
	mt.Same(t, "uptime", old.Pulse(mt.Now, false), replica.Uptime{Seen: mt.Now})
}

func TestAPulseCountsOnlyOutages(t *testing.T) {
	up := replica.Uptime{Seen: mt.Now, Down: 7}
	mt.Same(t, "the first pulse", replica.Uptime{}.Pulse(mt.Now, true), replica.Uptime{Seen: mt.Now})
	mt.Same(t, "a pulse missed", up.Pulse(mt.Now.Add(2*replica.PulseEvery), false).Down, 7)
	mt.Same(t, "a silence", up.Pulse(later, false), replica.Uptime{Seen: later, Down: 60_007})
	mt.Same(t, "a brief absence", up.Pulse(mt.Now.Add(time.Second), true).Down, 1007)
	earlier := mt.Now.Add(-time.Hour)
	mt.Same(t, "a replica whose clock is behind", up.Pulse(earlier, false), up)
	mt.Same(t, "a start after the clock was set back", up.Pulse(earlier, true), replica.Uptime{Seen: earlier, Down: 7})
}
