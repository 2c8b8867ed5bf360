package commands

import (
	"context"
	"fmt"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/words"
	"mancalabot/persistence"
)

// profileCounter counts the reads of a profile.
type profileCounter struct {
	persistence.Store
	reads int
}

func (s *profileCounter) Profile(ctx context.Context, u match.UserID) (prefs.Profile, error) {
	s.reads++
	return s.Store.Profile(ctx, u)
}

func TestOneReadOfTheProfileGivesTheLanguageTheStyleAndAnyRefusedDM(t *testing.T) {
	c := newChannel(t)
	final := c.playUntil(c.start(), match.Match.Over)
	c.done(c.command(mt.Ann, "mancala settings", `{"type":3,"name":"board","value":"text"}`), "")
	counter := &profileCounter{Store: c.store.Store}
	c.store.Store = counter
	for _, task := range []Task{
		c.command(mt.Ann, "mancala help", `{"type":3,"name":"rules","value":"kalah"}`),
		c.command(mt.Ann, "mancala learn"),
		c.press(mt.Ann, fmt.Sprint("replay:", final.Match.ID)),
		c.press(mt.Ann, fmt.Sprint("retry:", final.Match.ID, ":0.3")),
	} {
		counter.reads = 0
		c.done(task, "Pit 1 faces")
		mt.Same(t, task.Name+": profiles read", counter.reads, 1)
	}
}

func TestARefusedDMIsToldInTheLanguageJustChosen(t *testing.T) {
	c := newChannel(t)
	mt.Must(c.handlers.referee.Players.Configure(t.Context(), mt.Ann, func(p *prefs.Profile) { p.DMs = match.DMsRefused }))
	german := words.Locale("de").Language()
	reply := c.done(c.command(mt.Ann, "mancala settings", `{"type":3,"name":"language","value":"de"}`), german.Text("settings.title"))
	if reply.Aside == nil || reply.Aside.Content != german.Text("settings.dms_refused") {
		t.Errorf("told %+v", reply.Aside)
	}
}
