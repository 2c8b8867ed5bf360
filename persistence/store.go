// Package persistence owns the contract between the referee and a database, in the game's own terms.
// Package storetest holds every backend to it.
package persistence

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/prefs"
	"mancalabot/internal/replica"
	"mancalabot/internal/standings"
	"mancalabot/internal/tournament"
)

// Format is the version of the stored data. A backend refuses a newer one untouched.
const Format = 3

var (
	// ErrNotFound means that no such match or tournament is stored.
	ErrNotFound = errors.New("not found")
	// ErrDamaged means that a record is stored but cannot be read. Lists leave such records out.
	ErrDamaged = errors.New("damaged record")
	// ErrConflict means that a record has changed since it was read. Read it again and retry.
	ErrConflict = errors.New("changed since it was read")
	// ErrChannelTaken refuses a change that would give a channel two live tournaments.
	ErrChannelTaken = errors.New("the channel already has a tournament")
	// ErrUnconfirmed means that a commit was sent and no answer came, so it may have been made.
	// After any other error it was not.
	ErrUnconfirmed = errors.New("the commit was not confirmed")
)

// SeatTakenError refuses a change that would give two players a second unfinished game together in one channel.
// User is one of them.
type SeatTakenError struct{ User match.UserID }

func (e SeatTakenError) Error() string {
	return fmt.Sprintf("user %v is already playing that opponent in the channel", e.User)
}

// Store keeps the records. It is safe for concurrent use, and no read scans all games.
// A record other than a match or a tournament that was never stored, or is damaged, reads as a blank one with revision 0.
type Store interface {
	MatchReader
	PlayerReader
	ScoreReader
	ProfileReader
	ServerReader
	TournamentReader
	UptimeReader
	LeaseReader
	Committer
	Streamer
	Close() error
}

// MatchReader reads matches.
type MatchReader interface {
	Match(ctx context.Context, id match.ID) (match.Match, error)
	// Matches lists one user's matches at one stage, the latest to end, or else to be created, first.
	Matches(ctx context.Context, filter Filter) ([]match.Match, error)
	// OpenChallenges lists the challenges that anyone may accept in a channel, oldest first, or with channel 0 in a whole server.
	OpenChallenges(ctx context.Context, guild match.GuildID, channel match.ChannelID, limit int) ([]match.Match, error)
	// Meetings lists the results between two users, latest first, from the side of the first.
	Meetings(ctx context.Context, guild match.GuildID, user, opponent match.UserID) ([]match.Meeting, error)
	// Due lists the matches, tournaments and requests to be forgotten whose work is due no later than until, earliest first.
	Due(ctx context.Context, until time.Time, limit int) ([]Appointment, error)
}

// PlayerReader reads users' records in servers.
type PlayerReader interface {
	Player(ctx context.Context, guild match.GuildID, user match.UserID) (standings.Player, error)
	// Ranking lists the players on a ladder by falling rating, then by rising id.
	// It leaves out those who are unlisted, or whose standings are not of the server's present season.
	Ranking(ctx context.Context, guild match.GuildID, ladder standings.Ladder, page Page) ([]standings.Player, error)
	// Standings lists the same players as a table does: the ranked, those who need more games, and then the idle
	// in those two groups. Each group is in Ranking's order.
	Standings(ctx context.Context, guild match.GuildID, ladder standings.Ladder, now time.Time, page Page) ([]standings.Player, error)
	// RankedAbove counts the ranked players whose ratings round to more than points.
	RankedAbove(ctx context.Context, guild match.GuildID, ladder standings.Ladder, now time.Time, points int) (int, error)
	// Guilds lists the servers in which a user has a player's record or any match, by rising id. [match.NoServer] counts as one.
	Guilds(ctx context.Context, user match.UserID) ([]match.GuildID, error)
}

// ScoreReader reads what users have earned in months.
type ScoreReader interface {
	Score(ctx context.Context, guild match.GuildID, month monthly.Month, user match.UserID) (monthly.Score, error)
	// MonthRanking lists a month's scores on a ladder by falling points, then by rising id.
	MonthRanking(ctx context.Context, guild match.GuildID, month monthly.Month, ladder standings.Ladder, page Page) ([]monthly.Score, error)
	// Scores lists a user's scores in a server, latest first.
	Scores(ctx context.Context, guild match.GuildID, user match.UserID) ([]monthly.Score, error)
	// ScoresNaming returns up to limit of a user's scores in any server, and as many that have them as an opponent.
	ScoresNaming(ctx context.Context, user match.UserID, limit int) (own, others []monthly.Score, err error)
	// MatchesAfter lists a server's matches that have a person in them by rising id, for counting them into scores.
	MatchesAfter(ctx context.Context, guild match.GuildID, after match.ID, limit int) ([]match.Match, error)
}

// ProfileReader reads users' own settings.
type ProfileReader interface {
	Profile(ctx context.Context, user match.UserID) (prefs.Profile, error)
}

// ServerReader reads what is kept for servers.
type ServerReader interface {
	Server(ctx context.Context, guild match.GuildID) (prefs.Server, error)
	// Servers lists every server that has a record, by rising id.
	Servers(ctx context.Context) ([]prefs.Server, error)
	// Residue returns up to limit of a server's players, and as many of its scores, its tournaments and its matches that have a person in them.
	Residue(ctx context.Context, guild match.GuildID, limit int) (Records, error)
}

// TournamentReader reads tournaments.
type TournamentReader interface {
	Tournament(ctx context.Context, id match.ID) (tournament.Tournament, error)
	// LiveTournament returns the one that is open or running in a channel, or ErrNotFound.
	LiveTournament(ctx context.Context, guild match.GuildID, channel match.ChannelID) (tournament.Tournament, error)
	// Tournaments lists those that a user is in, in every server.
	Tournaments(ctx context.Context, user match.UserID) ([]tournament.Tournament, error)
}

// UptimeReader reads when the bot was last up.
type UptimeReader interface {
	Uptime(ctx context.Context) (replica.Uptime, error)
}

// LeaseReader reads which replica may upload emoji.
type LeaseReader interface {
	Lease(ctx context.Context) (replica.Lease, error)
}

// Committer changes records.
type Committer interface {
	// Commit applies a change whole and durably, or not at all. Each record must carry the revision
	// that was read, 0 if it is new, and is stored with the next one. A record may appear only once.
	Commit(ctx context.Context, change Change) error
}

// Streamer moves all of the records at once.
type Streamer interface {
	// Dump yields every record as of one moment: the uptime, servers, profiles, players, scores, matches, tournaments and then the lease,
	// each by rising ids. It goes on after an error that is ErrDamaged, and ends with any other.
	Dump(ctx context.Context) Stream
	// Check is Dump, but also yields an ErrDamaged for each fault in the indexes or in the storage itself.
	Check(ctx context.Context) Stream
	// Load fills a store that nothing else is using with all of the records, in any order, or with none.
	// They keep their revisions. It fails with ErrNotEmpty if the store holds any record at all, with
	// a RecordError if it refuses one, or with the first error in the stream.
	Load(ctx context.Context, records Stream) error
}

// Page is part of a list.
type Page struct{ Offset, Limit int }

// Filter selects matches.
type Filter struct {
	Guild   match.GuildID
	User    match.UserID
	Stage   match.Stage
	Channel match.ChannelID // 0 for any
	Page
}

// Appointment is a match with work that falls due.
type Appointment struct {
	Match match.ID
	At    time.Time
	// Tournament is set if the id is that of a tournament.
	Tournament bool
	// Erase is set in place of Match for a user who has asked to be forgotten.
	Erase match.UserID
}

// Record is a record of any kind: exactly one field is set. Its JSON form is a line of an export.
type Record struct {
	Uptime     *replica.Uptime        `json:"uptime,omitempty"`
	Server     *prefs.Server          `json:"server,omitempty"`
	Profile    *prefs.Profile         `json:"profile,omitempty"`
	Player     *standings.Player      `json:"player,omitempty"`
	Score      *monthly.Score         `json:"score,omitempty"`
	Match      *match.Match           `json:"match,omitempty"`
	Tournament *tournament.Tournament `json:"tournament,omitempty"`
	Lease      *replica.Lease         `json:"lease,omitempty"`
}

// Records is a set of records of any kinds.
type Records struct {
	Matches     []match.Match
	Players     []standings.Player
	Scores      []monthly.Score
	Profiles    []prefs.Profile
	Servers     []prefs.Server
	Tournaments []tournament.Tournament
	Uptime      []replica.Uptime // there is only one
	Lease       []replica.Lease  // likewise
}

// Change is one atomic step.
type Change struct {
	Put, Delete Records
}

// ListedAt returns the time by which [Store.Matches] orders a match. Moves do not change it.
func ListedAt(m match.Match) time.Time {
	if m.Over() {
		return m.Changed
	}
	return m.Created
}

var (
	// ErrNotEmpty refuses a load into a store that holds something.
	ErrNotEmpty = errors.New("the database is not empty")
	// ErrDuplicate refuses a record that a load has already been given.
	ErrDuplicate = errors.New("this record appears twice")
)

// Stream yields records, or an error in the place of one.
type Stream = iter.Seq2[Record, error]

// RecordError is why a load refused a record: it is invalid, ErrDuplicate, ErrChannelTaken or a SeatTakenError.
type RecordError struct {
	Index int // in the stream, from 0
	Err   error
}

func (e RecordError) Error() string { return fmt.Sprintf("record %d: %v", e.Index+1, e.Err) }
func (e RecordError) Unwrap() error { return e.Err }

// Validate reports what would keep a record from being loaded into any store.
func (r Record) Validate() error {
	var set []reflect.Value
	for _, field := range reflect.ValueOf(r).Fields() {
		if !field.IsNil() {
			set = append(set, field)
		}
	}
	if len(set) != 1 {
		return errors.New("a record is of exactly one kind, such as server, player or match")
	}
	if err := set[0].Interface().(interface{ Validate() error }).Validate(); err != nil {
		return err
	}
	if revision := set[0].Elem().FieldByName("Revision").Uint(); revision == 0 || revision >= 1<<62 { // so that every database can count on from it
		return fmt.Errorf("a stored record cannot have revision %d", revision)
	}
	return nil
}
