// Package leases owns the jobs that one replica does for all.
package leases

import (
	"context"
	"crypto/rand"

	"mancalabot/internal/replica"
	"mancalabot/persistence"
	"mancalabot/referee/internal/steps"
)

// Service hands out leases to this process.
type Service struct {
	steps *steps.Runner
	name  string // sets this process apart from its replicas
}

// New returns the service.
func New(runner *steps.Runner) *Service { return &Service{runner, rand.Text()} }

// ClaimUploads reports whether this process is the one among replicas to upload emoji for now.
// Ask before each upload.
func (s *Service) ClaimUploads(ctx context.Context) (bool, error) {
	l, err := steps.Edit(ctx, s.steps, func() (replica.Lease, error) { return s.steps.Store.Lease(ctx) },
		func(l *replica.Lease) { *l = l.Claim(s.name, s.steps.Now()) },
		func(l replica.Lease) persistence.Records { return persistence.Records{Lease: []replica.Lease{l}} })
	return err == nil && l.Holder == s.name, err
}
