package boards

import (
	"context"
	"testing"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
)

// oneProfile holds a user's settings. Like the referee, it copies no change to a finished game.
type oneProfile struct{ stored prefs.Profile }

func (p *oneProfile) Profile(context.Context, match.UserID) (prefs.Profile, error) {
	return p.stored, nil
}

func (p *oneProfile) Configure(_ context.Context, _ match.UserID, change func(*prefs.Profile)) (prefs.Profile, error) {
	change(&p.stored)
	return p.stored, nil
}

func TestAnEndThatCannotBeToldByDMIsToldInTheChannel(t *testing.T) {
	for name, dms := range map[string]match.DMSetting{"refused now": match.DMsOn, "refused for another game": match.DMsRefused} {
		t.Run(name, func(t *testing.T) {
			play(t, func(_ *testing.T, f *fixture) {
				f.Profiles = &oneProfile{prefs.Profile{User: mt.Ann, DMs: dms}}
				f.OpenDM = func(context.Context, string) (string, error) { return "", rest.ErrDMsRefused }
				time.Sleep(time.Hour)
				f.change(func(m match.Match) match.Match {
					m.Seats[0].DMs = match.DMsOn
					return mt.Must(m.Outbox().SeenBy(mt.Bob, time.Now()).Resign(mt.Bob, time.Now()))
				})
				f.deliverUntil(time.Now().Add(time.Minute))
				f.want("post ping " + mt.Ann.String())
				f.wantSettled()
			})
		})
	}
}
