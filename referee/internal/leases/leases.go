// Package leases owns the jobs that one replica does for all.
package leases

import (
	"context"
	"crypto/rand"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
	"mancalabot/referee/internal/steps"
)

// uploadLease is how long a replica that dies keeps the others from uploading emoji.
const uploadLease = time.Minute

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
	u, err := steps.Edit(ctx, s.steps, func() (match.Uptime, error) { return s.steps.Store.Uptime(ctx) },
		func(u *match.Uptime) {
			if left := u.UploadsUntil.Sub(s.steps.Now()); left <= 0 || u.Uploader == s.name && left < uploadLease/2 {
				u.Uploader, u.UploadsUntil = s.name, s.steps.Now().Add(uploadLease)
			}
		},
		func(u match.Uptime) persistence.Records { return persistence.Records{Uptime: []match.Uptime{u}} })
	return err == nil && u.Uploader == s.name, err
}
