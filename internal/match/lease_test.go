package match_test

import (
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

func TestALeaseIsRenewedByItsHolderAndTakenOnceItRunsOut(t *testing.T) {
	after := func(seconds int) time.Time { return mt.Now.Add(time.Duration(seconds) * time.Second) }
	held := match.Lease{}.Claim("a", mt.Now)
	mt.Same(t, "soon after", held.Claim("a", after(10)), match.Lease{Holder: "a", Until: after(60)})
	mt.Same(t, "renewed", held.Claim("a", after(40)), match.Lease{Holder: "a", Until: after(100)})
	mt.Same(t, "wanted by another", held.Claim("b", after(59)), held)
	mt.Same(t, "run out", held.Claim("b", after(60)), match.Lease{Holder: "b", Until: after(120)})
}

func TestAPulseDropsTheLeaseOfFormat1(t *testing.T) {
	old := match.Uptime{Seen: mt.Now, Format1Lease: match.Format1Lease{Uploader: "a", UploadsUntil: mt.Now}}
	mt.Same(t, "uptime", old.Pulse(mt.Now, false), match.Uptime{Seen: mt.Now})
}
