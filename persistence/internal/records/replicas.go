package records

import (
	"context"

	"mancalabot/internal/match"
)

var uptime = single[match.Uptime]("uptime")

// Uptime implements [persistence.UptimeReader].
func (s Reads) Uptime(ctx context.Context) (match.Uptime, error) {
	return uptime.getOr(ctx, s.backend, match.Uptime{})
}

var lease = single[match.Lease]("lease")

// Lease implements [persistence.LeaseReader].
func (s Reads) Lease(ctx context.Context) (match.Lease, error) {
	return lease.getOr(ctx, s.backend, match.Lease{})
}
