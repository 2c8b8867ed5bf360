package referee

import (
	"context"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// uploadLease is how long a replica that dies keeps the others from uploading emoji.
const uploadLease = time.Minute

// ClaimUploads reports whether this process is the one among replicas to upload emoji for now.
// Ask before each upload.
func (r *Referee) ClaimUploads(ctx context.Context) (bool, error) {
	u, err := edit(ctx, r, func() (match.Uptime, error) { return r.store.Uptime(ctx) },
		func(u *match.Uptime) {
			if left := u.UploadsUntil.Sub(r.now()); left <= 0 || u.Uploader == r.name && left < uploadLease/2 {
				u.Uploader, u.UploadsUntil = r.name, r.now().Add(uploadLease)
			}
		},
		func(u match.Uptime) persistence.Records { return persistence.Records{Uptime: []match.Uptime{u}} })
	return err == nil && u.Uploader == r.name, err
}
