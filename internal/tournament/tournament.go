// Package tournament owns a round robin, in which every player meets every other once, from sign-up to the final
// table. As in package match, a step takes a value and the time and returns a new value, and the JSON form is the
// storage format.
package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// The limits on a tournament's size.
const (
	MinPlayers = 3
	MaxPlayers = 8
)

// MaxHosted is how many tournaments one person may have opened that are live, or ended less than a day ago.
const MaxHosted = 10

const (
	day = 24 * time.Hour
	// openFor is how long an open tournament waits for its host to start it.
	openFor = 3 * day
	// keptFor is how long a tournament's record is kept after it ends. Its games are kept like any other games.
	keptFor = day
)

// Stage is how far a tournament has come.
type Stage string

// A tournament is Open, then Running, and ends at any of the other stages. Only Finished has a result.
const (
	Open      Stage = "open"
	Running   Stage = "running"
	Finished  Stage = "finished"
	Cancelled Stage = "cancelled" // by its host
	Lapsed    Stage = "lapsed"    // nobody started it
	Stopped   Stage = "stopped"   // by a moderator
	Stalled   Stage = "stalled"   // its boards could not be posted
)

// The refusals.
const (
	ErrUnknown    match.Refusal = "refusal.tournament_unknown"
	ErrNone       match.Refusal = "refusal.tournament_none"
	ErrMuted      match.Refusal = "refusal.tournament_muted"
	ErrOneAtATime match.Refusal = "refusal.tournament_one_at_a_time"
	ErrStarted    match.Refusal = "refusal.tournament_started"
	ErrJoined     match.Refusal = "refusal.tournament_joined"
	ErrFull       match.Refusal = "refusal.tournament_full"
	ErrNotIn      match.Refusal = "refusal.tournament_not_in"
	ErrHostLeaves match.Refusal = "refusal.tournament_host_leaves"
	ErrNotHost    match.Refusal = "refusal.tournament_not_host"
	ErrTooFew     match.Refusal = "refusal.tournament_too_few"
	ErrTooMany    match.Refusal = "refusal.tournament_too_many"
)

// Entrant is a player who has joined a tournament.
type Entrant struct {
	User match.UserID `json:"user"`
	// Name is the player's display name when they joined. [Tournament.WithPlayer] brings it up to date.
	Name string `json:"name,omitempty"`
	// Language is the one that the player read when they joined.
	Language words.Language `json:"language,omitempty"`
	// Out is set once the player has left or has timed out too often, and so forfeits their remaining games.
	Out bool `json:"out,omitempty"`
	// Timeouts counts the games in a row that the player has lost on time.
	Timeouts int `json:"timeouts,omitempty"`
	// Plain and Quiet are filled in from the player's settings when the tournament is to be shown.
	Plain bool `json:"-"`
	Quiet bool `json:"-"`
}

// Tournament is a round robin in one channel. It takes the ID of the interaction that opened it.
type Tournament struct {
	ID       match.ID        `json:"id"`
	Revision uint64          `json:"revision"`
	Guild    match.GuildID   `json:"guild"`
	Channel  match.ChannelID `json:"channel"`
	// Locale is the server's language when the tournament was opened, if it had one. The card, the announcement and
	// the games are in it.
	Locale words.Locale `json:"locale,omitempty"`

	Stage Stage `json:"stage"`
	// Game holds the position that every game of the tournament starts from. It has no moves.
	Game   match.Game  `json:"game"`
	Clock  match.Clock `json:"clock"`
	Casual bool        `json:"casual,omitempty"`

	// Ticket is a number from 1 to MaxHosted that none of the host's other tournaments has. The store keeps it
	// unique, which enforces that limit. It is 0 in data from format 2.
	Ticket int `json:"ticket,omitempty"`

	// Entrants are in the order that they joined, so the host is first.
	Entrants []Entrant `json:"entrants"`
	Pairings []Pairing `json:"pairings,omitempty"`

	// Changed is when the present stage began.
	Changed time.Time `json:"changed"`
	// LookAt is when the bot should next check whether any games need to begin or end.
	LookAt time.Time `json:"look_at,omitzero"`
	// LastAct is the latest interaction that changed the tournament or ended one of its games.
	LastAct match.ID `json:"last_act,omitempty"`

	Card Card `json:"card"`
}

// Step changes a tournament. It is run again if another commit came first, so it must have no side effects.
type Step func(t Tournament, now time.Time) (Tournament, error)

// New opens a tournament with its host as the first player. It uses only Start, Clock and Casual from the terms.
func New(act match.Act, name string, terms match.Terms, now time.Time) (Tournament, error) {
	if act.Muted {
		return Tournament{}, ErrMuted
	}
	t := Tournament{
		ID: act.ID, Guild: act.Guild, Channel: act.Channel, LastAct: act.ID, Stage: Open, Changed: now,
		Game: match.Game{Game: mancala.NewGame(terms.Start)}, Clock: cmp.Or(terms.Clock, match.DefaultClock), Casual: terms.Casual,
		Entrants: []Entrant{{User: act.User, Name: name, Language: act.Language}},
	}
	return t.Stale().AwaitReply(now), nil
}

// Host returns who opened the tournament.
func (t Tournament) Host() match.UserID { return t.Entrants[0].User }

// WithTicket gives a new tournament a free ticket, given all the stored tournaments that its host is in.
func (t Tournament) WithTicket(others []Tournament) (Tournament, error) {
	for t.Ticket = 1; t.Ticket <= MaxHosted; t.Ticket++ {
		if !slices.ContainsFunc(others, func(o Tournament) bool { return o.Host() == t.Host() && o.Ticket == t.Ticket }) {
			return t, nil
		}
	}
	return t, ErrTooMany
}

// Terms returns the terms that each of the tournament's games is played on.
func (t Tournament) Terms() match.Terms {
	return match.Terms{Start: t.Game.Start(), Clock: t.Clock, Casual: t.Casual}
}

// Live reports whether the tournament is open or running. A channel can have only one live tournament.
func (t Tournament) Live() bool { return t.Stage == Open || t.Stage == Running }

// Has reports whether u has joined.
func (t Tournament) Has(u match.UserID) bool { return t.indexOf(u) >= 0 }

func (t Tournament) indexOf(u match.UserID) int {
	return slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.User == u })
}

// clone returns a copy whose Entrants and Pairings can be changed without changing the original.
func (t Tournament) clone() Tournament {
	t.Entrants, t.Pairings = slices.Clone(t.Entrants), slices.Clone(t.Pairings)
	return t
}

// WithPlayer brings an entrant's name and settings up to date.
func (t Tournament) WithPlayer(p standings.Player, settings prefs.Profile) Tournament {
	if i := t.indexOf(p.User); i >= 0 {
		t = t.clone()
		t.Entrants[i].Plain, t.Entrants[i].Quiet = settings.Plain, settings.Quiet
		if p.Name != "" {
			t.Entrants[i].Name = p.Name
		}
	}
	return t
}

func (t Tournament) requireOpen() error {
	switch t.Stage {
	case Open:
		return nil
	case Running:
		return ErrStarted
	default:
		return ErrUnknown
	}
}

func (t Tournament) requireHost(u match.UserID) error {
	if t.Stage == Open && t.indexOf(u) != 0 {
		return ErrNotHost
	}
	return t.requireOpen()
}

// Join adds a user to an open tournament.
func (t Tournament) Join(e Entrant) (Tournament, error) {
	switch err := t.requireOpen(); {
	case err != nil:
		return t, err
	case t.Has(e.User):
		return t, ErrJoined
	case len(t.Entrants) == MaxPlayers:
		return t, ErrFull
	}
	t.Entrants = append(slices.Clip(t.Entrants), e)
	return t.Stale(), nil
}

// Leave takes a user out of an open tournament. In a running one, they forfeit their remaining games instead.
func (t Tournament) Leave(u match.UserID, now time.Time) (Tournament, error) {
	switch i := t.indexOf(u); {
	case !t.Live():
		return t, ErrUnknown
	case i < 0 || t.Entrants[i].Out:
		return t, ErrNotIn
	case t.Stage == Running:
		t = t.clone()
		t.Entrants[i].Out = true
		return t.afterResult(now), nil
	case i == 0:
		return t, ErrHostLeaves
	default:
		t.Entrants = slices.Delete(slices.Clone(t.Entrants), i, i+1)
		return t.Stale(), nil
	}
}

// Start closes sign-up and pairs the players. Only the host may start a tournament.
func (t Tournament) Start(act match.Act, now time.Time) (Tournament, error) {
	switch err := t.requireHost(act.User); {
	case err != nil:
		return t, err
	case len(t.Entrants) < MinPlayers:
		return t, ErrTooFew
	case act.Muted:
		return t, ErrMuted
	}
	t.Pairings = roundRobin(len(t.Entrants), uint64(t.ID))
	return t.enterStage(Running, now), nil
}

// Cancel calls off a tournament that has not started. Only the host may cancel it.
func (t Tournament) Cancel(u match.UserID, now time.Time) (Tournament, error) {
	if err := t.requireHost(u); err != nil {
		return t, err
	}
	return t.enterStage(Cancelled, now), nil
}

// Stop ends the tournament with no result, at a moderator's request.
func (t Tournament) Stop(now time.Time) (Tournament, error) {
	if !t.Live() {
		return t, ErrUnknown
	}
	return t.enterStage(Stopped, now), nil
}

// Forget makes a user leave, and erases their id and name. Their results stay in the table. If they are the host of an
// open tournament, it is cancelled.
func (t Tournament) Forget(u match.UserID, now time.Time) Tournament {
	if left, err := t.Leave(u, now); err == nil {
		t = left
	} else if errors.Is(err, ErrHostLeaves) {
		t = t.enterStage(Cancelled, now)
	}
	if i := t.indexOf(u); i >= 0 {
		t = t.clone()
		t.Entrants[i] = Entrant{User: match.Forgotten, Out: t.Entrants[i].Out}
	}
	return t.Stale()
}

// enterStage moves the tournament to a stage. Its end is announced only if it had started.
func (t Tournament) enterStage(stage Stage, now time.Time) Tournament {
	t.Card.Announce = t.Stage == Running
	t.Stage, t.Changed, t.LookAt = stage, now, now
	return t.Stale()
}

// LapsesAt returns when an open tournament expires if nobody starts it.
func (t Tournament) LapsesAt() time.Time { return t.Changed.Add(openFor) }

// Expire calls off a tournament that nobody has started in time.
func (t Tournament) Expire(now time.Time) (expired Tournament, ok bool) {
	if t.Stage != Open || now.Before(t.LapsesAt()) {
		return t, false
	}
	return t.enterStage(Lapsed, now), true
}

// Spent reports whether the record should be erased.
func (t Tournament) Spent(now time.Time) bool {
	return !t.Live() && t.LookAt.IsZero() && !now.Before(t.Changed.Add(keptFor))
}

// DueAt returns when the bot next has something to do for the tournament. It is never zero, since even a finished
// tournament has yet to be erased.
func (t Tournament) DueAt() time.Time {
	at := t.LookAt
	if t.Stage == Open {
		at = t.LapsesAt()
	} else if at.IsZero() {
		at = t.Changed.Add(keptFor)
	}
	if delivery := t.outboxAt(); !delivery.IsZero() && delivery.Before(at) {
		return delivery
	}
	return at
}

// Validate reports what is wrong with a tournament that came from outside the process.
func (t Tournament) Validate() error {
	n := len(t.Entrants)
	switch {
	case t.ID == 0 || t.Guild == 0 || t.Channel == 0 || t.Changed.Unix() <= 0:
		return errors.New("a tournament needs an id, a guild, a channel and the time it changed")
	case !slices.Contains([]Stage{Open, Running, Finished, Cancelled, Lapsed, Stopped, Stalled}, t.Stage):
		return fmt.Errorf("stage %.30q is not known", t.Stage)
	case t.Game.Position().Pits() == 0 || t.Game.Len() > 0 || t.Game.Position().Over():
		return errors.New("a tournament needs a position to start from, and no moves")
	case t.Clock.Duration() == 0:
		return fmt.Errorf("clock %.30q is not known", t.Clock)
	case n == 0 || n > MaxPlayers:
		return fmt.Errorf("a tournament cannot have %d players", n)
	case t.Stage == Running && t.LookAt.IsZero():
		return errors.New("a running tournament needs a time to be looked at")
	case t.Card.Tries < 0:
		return errors.New("the number of tries is negative")
	}
	for i, e := range t.Entrants {
		if gone := e.User == match.Forgotten && (e.Out || !t.Live()); !gone && (!match.IsPerson(e.User) || t.indexOf(e.User) != i) {
			return fmt.Errorf("player %d is no user, or has joined twice", i+1)
		}
		if err := e.Language.Locale().Validate(); err != nil {
			return err
		}
	}
	return errors.Join(t.Locale.Validate(), t.validatePairings())
}
