// Package match owns a game between two players, from the challenge to the result, and keeps track of what the bot has
// yet to show of it in Discord.
//
// A step is a function that takes a match and the time, and returns the changed match. It does no I/O, so it is safe
// to run again when another commit came first.
//
// The JSON form of a Match is the storage format: add to it, but never change what is there.
package match

import (
	"errors"
	"time"

	"mancalabot/internal/words"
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

// The first six endings are those of a game, and the last three those of a challenge.
const (
	PlayedOut Ending = "played-out"
	Resigned  Ending = "resigned"
	TimedOut  Ending = "timed-out"
	Agreed    Ending = "agreed"
	Stopped   Ending = "stopped"   // by a moderator
	NotShown  Ending = "not-shown" // the bot could not show the board to the player to move

	Declined  Ending = "declined"
	Withdrawn Ending = "withdrawn"
	Lapsed    Ending = "lapsed" // nobody answered in time
)

// Result is who won.
type Result string

// The results. A game has NoResult while it is being played, and also if it ends too early to count.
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

// These ids stand in a seat that no Discord user holds.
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
	// Language is the one that the user read when they sat down. See [Match.Speaking].
	Language words.Language `json:"language,omitempty"`
	// Plain is set if the user wants the board as text, for a screen reader. Like Quiet and DMs, it is a copy from
	// their profile.
	Plain bool `json:"plain,omitempty"`
	// Quiet is set if the user wants no notices.
	Quiet        bool `json:"quiet,omitempty"`
	OffersDraw   bool `json:"offers_draw,omitempty"`
	AsksTakeBack bool `json:"asks_take_back,omitempty"`
	// DMs says whether the user gets notices by direct message, in place of a ping in the channel.
	DMs DMSetting `json:"dms,omitempty"`
	// Seen is when the user last did something in the match.
	Seen time.Time `json:"seen,omitzero"`
	// Pending is the notice, Accepted or Ended, that the user has not been sent yet.
	Pending Notice `json:"owed,omitempty"`
	// DM is the direct message that tells the user that it is their turn. Once that is no longer true it becomes OldDM,
	// to be deleted.
	DM    MessageID `json:"dm,omitempty"`
	OldDM MessageID `json:"old_dm,omitempty"`
	// Rating is how the game changed the user's overall rating.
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
	// Place is the kind of channel that the match was in at its last step. It changes if the server adds or removes
	// the bot, while Guild never does.
	Place Place `json:"place,omitzero"`
	// Language is that of the board and of the other messages that the whole channel sees.
	Language words.Language `json:"language,omitempty"`

	Stage      Stage        `json:"stage"`
	Seats      [2]Seat      `json:"seats"`
	Challenger mancala.Side `json:"challenger"`
	Game       Game         `json:"game"`
	Unrated    Unrated      `json:"unrated,omitempty"`
	// Skipped is how far [Match.Stamp] is ahead of the number of moves, after take-backs.
	Skipped int `json:"skipped,omitempty"`
	// TakenBack is set from a take-back until the next move, so that the board can tell of it.
	TakenBack bool `json:"taken_back,omitempty"`
	// Helped is set once the player has had a hint or an undo against the computer. A win then does not count as
	// beating that level.
	Helped bool `json:"helped,omitempty"`
	// Newcomer is set if one of a challenge's players had no result yet, so that its card offers lessons.
	Newcomer bool `json:"newcomer,omitempty"`
	// Level is the computer's strength, or 0 in a game between people.
	Level int `json:"level,omitempty"`
	// ThinkAt is when the computer should start to work out its turn. It is set only while the computer is to move.
	ThinkAt time.Time `json:"think_at,omitzero"`

	Clock Clock `json:"clock"`
	// Deadline is when the player to move runs out of time, or when the challenge expires.
	Deadline time.Time `json:"deadline,omitzero"`
	// Extended is set once the player to move has been given more time for this move.
	Extended bool `json:"extended,omitempty"`
	// Credited is how much of the bot's total downtime Deadline already allows for. See [Match.Credit].
	Credited Downtime `json:"credited_ms,omitempty"`

	Created time.Time `json:"created"`
	// Changed is the time of the last move, or of the step that began the present stage.
	Changed time.Time `json:"changed"`
	// LastAct is the interaction that last changed the match. If Discord sends it again, it is recognized and ignored.
	LastAct ID `json:"last_act,omitempty"`

	Ending Ending `json:"ending,omitempty"`
	// EndedBy is the side that resigned or ran out of time.
	EndedBy mancala.Side `json:"ended_by,omitzero"`
	Result  Result       `json:"result,omitempty"`
	// Rematch is the challenge made from this match's final board.
	Rematch ID `json:"rematch,omitempty"`
	// Series counts the games that led to this one, if it is a rematch.
	Series Series `json:"series,omitzero"`
	// Tournament is the tournament that this game belongs to, if any, and Table is the message that shows it.
	Tournament ID        `json:"tournament,omitempty"`
	Table      MessageID `json:"table,omitempty"`
	// After is the last interaction that the tournament had seen when it began this game. See [Match.Predates].
	After ID `json:"after,omitempty"`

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

// Opponent returns who holds the seat that u does not.
func (m Match) Opponent(u UserID) UserID {
	side, _ := m.SideOf(u)
	return m.User(side.Other())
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

// Awaits reports whether the match is waiting for the user, either to answer the challenge or to move.
func (m Match) Awaits(u UserID) bool {
	return m.Stage == Challenged && m.Invited() == u || m.Stage == Playing && m.Mover() == u
}

// changed does what follows every move and every new stage: it starts the next clock, raises the edition, and lists
// the last turn's reminder for deletion.
func (m Match) changed(now time.Time) Match {
	m.Changed, m.ThinkAt = now, time.Time{}
	m.Extended, m.TakenBack = false, false
	if m.ComputerToMove() {
		m.ThinkAt = now.Add(thinkPause)
		if m.Display.Message == 0 { // give the first board time to be posted, or the computer's move would post a second
			m.ThinkAt = now.Add(thinkClaim)
		}
	}
	m.Deadline = m.deadline(now)
	m.Display.Edition++
	m.Display.Unseen = m.Stage == Playing
	m.Seats[0].AsksTakeBack, m.Seats[1].AsksTakeBack = false, false
	m.withdrawNotice()
	return m
}

// Step changes a match. It is run again if another commit came first, so it must have no side effects.
type Step func(m Match, now time.Time) (Match, error)

// ErrNoChange is returned by a step that has succeeded and has nothing to commit.
var ErrNoChange = errors.New("no change")

// By returns the step in which a user does something that needs no other argument, such as [Match.Resign].
func By(u UserID, do func(Match, UserID, time.Time) (Match, error)) Step {
	return func(m Match, now time.Time) (Match, error) { return do(m, u, now) }
}
