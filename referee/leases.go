package referee

import (
	"context"

	"mancalabot/internal/replica"
	"mancalabot/persistence"
)

// leases chooses one replica for a job that only one should do.
type leases struct {
	*core
	name string // random, to tell this process from other replicas
}

// ClaimUploads reports whether this process is the replica that may upload emoji now. Call it before each upload.
func (l *leases) ClaimUploads(ctx context.Context) (bool, error) {
	claimed, err := edit(ctx, l.core,
		func() (replica.Lease, error) { return l.store.Lease(ctx) },
		func(held *replica.Lease) error { *held = held.Claim(l.name, l.now()); return nil },
		func(held replica.Lease) persistence.Records { return persistence.Records{Lease: []replica.Lease{held}} })
	return err == nil && claimed.Holder == l.name, err
}
