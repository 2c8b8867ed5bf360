// Package prefs holds the stored record of each user and each server, which is mostly their settings. The JSON form of
// these records is the storage format: add to it, but never change what is there.
package prefs

import (
	"errors"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/puzzle"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Profile is a user's settings and puzzle record. It is the same in every server.
type Profile struct {
	User     match.UserID `json:"user"`
	Revision uint64       `json:"revision"`
	// Plain asks for boards in words, which a screen reader can follow.
	Plain bool `json:"plain,omitempty"`
	// Quiet turns notices off.
	Quiet bool `json:"quiet,omitempty"`
	// DMs says whether the user gets notices by direct message. DMChannel is the
	// channel for those messages, once it has been opened.
	DMs       match.DMSetting `json:"dms,omitempty"`
	DMChannel match.ChannelID `json:"dm_channel,omitempty"`

	// Language is the one that the user has chosen, if any. Locale is that of their Discord app, and is kept only for
	// writing DMs.
	Language words.Locale `json:"language,omitempty"`
	Locale   words.Locale `json:"locale,omitempty"`

	Puzzles puzzle.Record `json:"puzzles,omitzero"`

	// EraseAt is set from a request to be forgotten until that is done, and the profile itself is deleted. If it is
	// still there at that time, the work was interrupted, and is taken up again.
	EraseAt time.Time `json:"erase_at,omitzero"`
}

// WithDMs changes the DMs setting. Unless it is on, the channel's id and the locale are forgotten.
func (p Profile) WithDMs(d match.DMSetting) Profile {
	p.DMs = d
	if d != match.DMsOn {
		p.DMChannel, p.Locale = 0, ""
	}
	return p
}

// Using notes the locale of the user's app, if they get DMs.
func (p Profile) Using(locale words.Locale) Profile {
	if p.DMs == match.DMsOn && locale != "" {
		p.Locale = locale.Language().Locale()
	}
	return p
}

// Validate reports what is wrong with a profile that came from outside the process.
func (p Profile) Validate() error {
	if !match.IsPerson(p.User) {
		return errors.New("a profile needs a user")
	}
	return errors.Join(p.DMs.Validate(), p.Puzzles.Validate(), p.Language.Validate(), p.Locale.Validate())
}

// Apply copies a player's settings to their seat, so that a match can be shown without reading anything else.
func (p Profile) Apply(m match.Match) match.Match {
	if side, playing := m.SideOf(p.User); playing {
		m.Seats[side].Plain, m.Seats[side].Quiet, m.Seats[side].DMs = p.Plain, p.Quiet, p.DMs
	}
	return m
}

// Sitting returns the user's progress on one day's puzzle.
func (p Profile) Sitting(rules mancala.Rules, date puzzle.Date, now time.Time) puzzle.Sitting {
	return puzzle.Sitting{Attempt: p.Puzzles.Attempt(rules, date), Rules: rules, Late: date < puzzle.DateOf(now), Streak: p.Puzzles.Streak.At(now), Plain: p.Plain}
}
