// Package selfcheck describes an installation of the bot, and what happened when it tried out a channel.
// Package bot fills these values in, and package commands puts them into words. They hold no secret.
package selfcheck

import (
	"context"
	"time"

	"mancalabot/internal/match"
)

// Install is what the handlers know about the running bot.
type Install struct {
	Version, InviteLink string
	// LastSnapshot returns the time of the newest snapshot, or the zero time. It is nil if the database takes none.
	LastSnapshot func() time.Time
	// ShutOut asks Discord whether the bot has no access to a channel. It may be nil.
	ShutOut func(context.Context, match.ChannelID) bool
}

// Outcome is how one trial went.
type Outcome int

// The outcomes. All after Worked are failures, by their cause.
const (
	NotTried Outcome = iota
	Worked
	Forbidden // the bot lacks a permission
	Filtered  // the server's rules refused or changed the message
	Failed    // an outage, or any other cause
)

// Trial is one thing that was tried. If Discord refused it, Status is the HTTP status and Code is Discord's own.
type Trial struct {
	Outcome      Outcome
	Status, Code int
}

// Results holds the trials, and how long Discord took to answer one call.
type Results struct {
	Post, Edit, Emoji, Picture, Delete Trial
	Delay                              time.Duration
}
