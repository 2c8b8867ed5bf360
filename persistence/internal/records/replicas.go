package records

import (
	"context"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

var uptime = declare(declaration[match.Uptime]{
	name: "uptime", columns: []string{"id"},
	key: only[match.Uptime],
	fields: func(r *persistence.Record, s *persistence.Records) (**match.Uptime, *[]match.Uptime) {
		return &r.Uptime, &s.Uptime
	},
	revision: func(u *match.Uptime) *uint64 { return &u.Revision },
})

// Uptime implements [persistence.UptimeReader].
func (s Reads) Uptime(ctx context.Context) (match.Uptime, error) {
	return uptime.getOr(ctx, s.backend, match.Uptime{})
}

var lease = declare(declaration[match.Lease]{
	name: "lease", columns: []string{"id"},
	key: only[match.Lease],
	fields: func(r *persistence.Record, s *persistence.Records) (**match.Lease, *[]match.Lease) {
		return &r.Lease, &s.Lease
	},
	revision: func(l *match.Lease) *uint64 { return &l.Revision },
})

// Lease implements [persistence.LeaseReader].
func (s Reads) Lease(ctx context.Context) (match.Lease, error) {
	return lease.getOr(ctx, s.backend, match.Lease{})
}
