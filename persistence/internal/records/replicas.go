package records

import (
	"context"

	"mancalabot/internal/replica"
)

var uptime = single[replica.Uptime]("uptime")

// Uptime implements [persistence.UptimeReader].
func (s Reads) Uptime(ctx context.Context) (replica.Uptime, error) {
	return uptime.getOr(ctx, s.backend, replica.Uptime{})
}

var lease = single[replica.Lease]("lease")

// Lease implements [persistence.LeaseReader].
func (s Reads) Lease(ctx context.Context) (replica.Lease, error) {
	return lease.getOr(ctx, s.backend, replica.Lease{})
}
