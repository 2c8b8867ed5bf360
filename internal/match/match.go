// Package match owns a game between two players, from the challenge to the ratings, and the other
// records that are stored with it. Every step takes a value and the time and returns a new value, with no
// I/O, so it is safe to run again after a conflict.
//
// The JSON form of these records is the storage format: add to it, but never change what is there.
package match

import (
	"errors"
	"time"

	"mancalabot/mancala"
)

// Stage is how far a match has come.
type Stage string

// A match starts as Challenged. It goes on to Playing and Finished, or is CalledOff.
const (
	Challenged Stage = "challenged"
	Playing    Stage = "playing"
	Finished   Stage = "finished"
	CalledOff  Stage = "called-off"
)

// Ending is why a match is over.
type Ending string

// The ways a game ends, then the ways a challenge does.
const (
	PlayedOut Ending = "played-out"
	Resigned  Ending = "resigned"
	TimedOut  Ending = "timed-out"
	Agreed    Ending = "agreed"
	Stopped   Ending = "stopped" // by a moderator

	Declined  Ending = "declined"
	Withdrawn Ending = "withdrawn"
	Lapsed    Ending = "lapsed"
)

// Result is who won.
type Result string

// The results. NoResult also stands while a game goes on.
const (
	NoResult Result = ""
	AWon     Result = "a"
	BWon     Result = "b"
	Drawn    Result = "draw"
)

func wonBy(side mancala.Side) Result { return [...]Result{AWon, BWon}[side] }

// Winner returns the side that won, if one did.
func (r Result) Winner() (mancala.Side, bool) {
	if r == BWon {
		return mancala.B, true
	}
	return mancala.A, r == AWon
}

// The holders of seats who are not Discord users.
const (
	Anyone    UserID = 0 // the free seat of an open challenge
	Computer  UserID = 1
	Forgotten UserID = 2 // a user who has had their data erased
)

// IsPerson reports whether a seat's holder is a Discord user.
func IsPerson(u UserID) bool { return u > Forgotten }

// Seat is one side of a match.
type Seat struct {
	User UserID `json:"user"`
	// Name is filled in from the user's record when the match is to be shown.
	Name string `json:"-"`
	// Plain is set if the user wants a board in words.
	Plain bool `json:"plain,omitempty"`
	// Quiet is set if the user wants no notices.
	Quiet      bool `json:"quiet,omitempty"`
	OffersDraw bool `json:"offers_draw,omitempty"`
	// DMs is the user's setting for notices away from servers.
	DMs DMSetting `json:"dms,omitempty"`
	// Seen is when the user last did something in the match, and Owed what they have yet to be told.
	Seen time.Time `json:"seen,omitzero"`
	Owed Notice    `json:"owed,omitempty"`
	// Rating is what the game did to the user's rating over all rule sets.
	Rating RatingChange `json:"rating,omitzero"`
}

// RatingChange is a rating before and after a game, rounded as players see it.
type RatingChange struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// Match is a challenge and the game that follows it.
type Match struct {
	ID       ID        `json:"id"`
	Revision uint64    `json:"revision"`
	Guild    GuildID   `json:"guild"`
	Channel  ChannelID `json:"channel"`
	// Place is what the channel was at the last step, since a server can add or remove the bot. Guild never changes.
	Place Place `json:"place,omitzero"`

	Stage      Stage        `json:"stage"`
	Seats      [2]Seat      `json:"seats"`
	Challenger mancala.Side `json:"challenger"`
	Game       Game         `json:"game"`
	Unrated    Unrated      `json:"unrated,omitempty"`
	// Level is the computer's, if it plays.
	Level int `json:"level,omitempty"`
	// ThinkAt is when to take up the computer's turn, while it is to move.
	ThinkAt time.Time `json:"think_at,omitzero"`

	Clock Clock `json:"clock"`
	// Deadline is when the mover's time runs out, or the challenge lapses.
	Deadline time.Time `json:"deadline,omitzero"`
	// Credited is the bot's downtime as far as Deadline allows for it.
	Credited Downtime `json:"credited_ms,omitempty"`

	Created time.Time `json:"created"`
	// Changed is the time of the last move, or of the step that began the present stage.
	Changed time.Time `json:"changed"`
	// LastAct is the interaction that last changed the match, by which a repeat is known.
	LastAct ID `json:"last_act,omitempty"`

	Ending Ending `json:"ending,omitempty"`
	// EndedBy is the side that resigned or ran out of time.
	EndedBy mancala.Side `json:"ended_by,omitzero"`
	Result  Result       `json:"result,omitempty"`
	// Rematch is the challenge made from this match's final board.
	Rematch ID `json:"rematch,omitempty"`
	// Tournament is the one that began the game, if any, and After the last interaction that it knew of then.
	Tournament ID `json:"tournament,omitempty"`
	After      ID `json:"after,omitempty"`

	Display Display `json:"display"`
}

// Position returns the board as it stands.
func (m Match) Position() mancala.Position { return m.Game.Position() }

// Ply returns the number of moves made.
func (m Match) Ply() int { return m.Game.Len() }

// Over reports whether nothing more can be played.
func (m Match) Over() bool { return m.Stage == Finished || m.Stage == CalledOff }

// Rated reports whether the game counts, or counted, for the ratings.
func (m Match) Rated() bool { return m.Unrated == "" }

// User returns who holds a side.
func (m Match) User(side mancala.Side) UserID { return m.Seats[side].User }

// Mover returns whose turn it is.
func (m Match) Mover() UserID { return m.User(m.Position().Turn()) }

// SideOf returns the side that a user holds, if any.
func (m Match) SideOf(u UserID) (mancala.Side, bool) {
	if m.User(mancala.B) == u {
		return mancala.B, true
	}
	return mancala.A, m.User(mancala.A) == u
}

// Has reports whether u holds a seat.
func (m Match) Has(u UserID) bool {
	_, seated := m.SideOf(u)
	return seated
}

// People returns the Discord users in the match, the first player first.
func (m Match) People() []UserID {
	people := make([]UserID, 0, len(m.Seats))
	for _, seat := range m.Seats {
		if IsPerson(seat.User) {
			people = append(people, seat.User)
		}
	}
	return people
}

// Awaits reports whether it is for the user to answer or to move.
func (m Match) Awaits(u UserID) bool {
	return m.Stage == Challenged && m.Invited() == u || m.Stage == Playing && m.Mover() == u
}

// changed stamps a move or a new stage, and starts the wait for the next.
func (m Match) changed(now time.Time) Match {
	m.Changed, m.ThinkAt = now, time.Time{}
	if m.ComputerToMove() {
		m.ThinkAt = now.Add(thinkPause)
		if m.Display.Message == 0 { // wait for the board, or the reply would need one of its own
			m.ThinkAt = now.Add(thinkClaim)
		}
	}
	m.Deadline = m.deadline(now)
	m.Display.Edition++
	m.Display.Unseen = m.Stage == Playing
	m.Display.discard(m.Display.Notice)
	m.Display.Notice, m.Display.Noticed = 0, NoNotice
	return m
}

// Step turns a match into the next. It may run more than once.
type Step func(m Match, now time.Time) (Match, error)

// ErrNoChange lets a step succeed with nothing to commit.
var ErrNoChange = errors.New("no change")

// By returns the step in which a user does something that needs no other argument, such as [Match.Resign].
func By(u UserID, do func(Match, UserID, time.Time) (Match, error)) Step {
	return func(m Match, now time.Time) (Match, error) { return do(m, u, now) }
}
