package commands

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
	"mancalabot/referee"
)

// faultyStore runs fault, if set, in place of a commit.
type faultyStore struct {
	persistence.Store
	fault func() error
}

func (s *faultyStore) Commit(ctx context.Context, change persistence.Change) error {
	if s.fault != nil {
		return s.fault()
	}
	return s.Store.Commit(ctx, change)
}

// channel feeds Discord's JSON to the router, over a real referee and store. Ann manages the server.
type channel struct {
	t        *testing.T
	handlers *Handlers
	store    *faultyStore
	lastID   int
}

func newChannel(t *testing.T) *channel {
	t.Parallel()
	store := &faultyStore{Store: mt.Must(bolt.Open(filepath.Join(t.TempDir(), "games.db")))}
	t.Cleanup(func() { mt.Same(t, "closing", store.Close(), nil) })
	log := slog.New(slog.DiscardHandler)
	return &channel{t: t, handlers: New(referee.New(store, clockwork.NewFakeClockAt(mt.Now), log), nil, log), store: store, lastID: 1000}
}

func (c *channel) route(payload string) Task {
	c.t.Helper()
	var i discordgo.Interaction
	if err := i.UnmarshalJSON([]byte(payload)); err != nil {
		c.t.Fatal(err)
	}
	return c.handlers.Route(&i)
}

var people = map[match.UserID]string{mt.Ann: "Ann", mt.Bob: "Bob", mt.Cy: "Cy"}

func (c *channel) from(u match.UserID, kind discordgo.InteractionType, rest string) Task {
	c.t.Helper()
	c.lastID++
	held := map[match.UserID]int64{mt.Ann: discordgo.PermissionManageServer}[u]
	return c.route(fmt.Sprintf(`{"id":"%d","type":%d,"guild_id":"%v","channel_id":"%v","app_permissions":"%d",
		"member":{"permissions":"%d","user":{"id":"%v","username":%q}},%s}`,
		c.lastID, kind, mt.Guild, mt.Channel, Permissions(), held, u, people[u], rest))
}

func commandData(line string, options ...string) string {
	name, sub, _ := strings.Cut(line, " ")
	return fmt.Sprintf(`"data":{"name":%q,"type":1,"options":[{"type":1,"name":%q,"options":[%s]}]}`, name, sub, strings.Join(options, ","))
}

func (c *channel) command(u match.UserID, line string, options ...string) Task {
	return c.from(u, discordgo.InteractionApplicationCommand, commandData(line, options...))
}

func (c *channel) press(u match.UserID, id string) Task {
	return c.from(u, discordgo.InteractionMessageComponent, fmt.Sprintf(`"message":{"id":"500"},"data":{"component_type":2,"custom_id":%q}`, id))
}

// want runs a task that must not fail, and checks where its reply goes and what it says.
func (c *channel) want(task Task, kind Kind, says string) Reply {
	c.t.Helper()
	reply, err := task.Run(c.t.Context())
	if err != nil {
		c.t.Fatalf("%s: %v", task.Name, err)
	}
	if text := sendable(c.t, reply.Message); reply.Kind != kind || !strings.Contains(text, says) {
		c.t.Fatalf("%s: want kind %d and %q, got kind %d and:\n%s", task.Name, kind, says, reply.Kind, text)
	}
	return reply
}

// done is want for a task that goes well, whose reply must be of the kind that a deferral would commit to.
func (c *channel) done(task Task, says string) Reply {
	c.t.Helper()
	return c.want(task, task.Kind, says)
}

func (c *channel) labelled(msg Message, label string) string {
	c.t.Helper()
	for _, b := range buttonsOf(msg) {
		if strings.HasPrefix(b.Label, label) && !b.Disabled {
			return b.CustomID
		}
	}
	c.t.Fatalf("no button %q in %+v", label, msg.Rows)
	return ""
}

// start returns the first board of Ann's game against Bob, with Ann to move.
func (c *channel) start() Reply {
	c.t.Helper()
	card := c.done(c.command(mt.Ann, "mancala challenge", `{"type":3,"name":"first","value":"me"}`), "Anyone may accept")
	return c.done(c.press(mt.Bob, c.labelled(card.Message, "Accept")), "**Your move,** Ann")
}

// playUntil presses the mover's first legal pit until the match is as wanted.
func (c *channel) playUntil(board Reply, reached func(match.Match) bool) Reply {
	c.t.Helper()
	for m := board.Match; !reached(*m); m = board.Match {
		board = c.done(c.press(m.Mover(), c.labelled(board.Message, fmt.Sprint(m.Position().Legal()[0]))), "sowed")
	}
	return board
}

func (c *channel) stored(board Reply) match.Match {
	return mt.Must(c.handlers.referee.Games.Get(c.t.Context(), board.Match.ID))
}

func naming(u match.UserID) string { return fmt.Sprintf(`{"type":6,"name":"player","value":"%v"}`, u) }

func TestAGameIsPlayedRankedAndReplayed(t *testing.T) {
	c := newChannel(t)
	final := c.playUntil(c.start(), match.Match.Over)
	c.done(c.command(mt.Cy, "mancala leaderboard"), "Bob")
	c.done(c.command(mt.Ann, "mancala stats", naming(mt.Bob)), "Ann against this player")
	c.done(c.command(mt.Ann, "mancala record"), final.Match.Game.Moves())

	games := c.done(c.command(mt.Bob, "mancala games"), "against Ann")
	replay := c.done(c.press(mt.Bob, c.labelled(games.Message, "Replay")), "Move 0 of")
	c.done(c.press(mt.Bob, c.labelled(replay.Message, "End")), fmt.Sprintf("Move %d of", final.Match.Ply()))

	task := c.from(mt.Bob, discordgo.InteractionApplicationCommandAutocomplete, commandData("mancala review"))
	offered := mt.Must(task.Run(t.Context()))
	if offered.Kind != Suggestions || len(offered.Choices) != 1 || offered.Choices[0].Value != final.Match.ID.String() {
		t.Errorf("suggested %+v", offered)
	}
	c.done(c.press(mt.Bob, c.labelled(final.Message, "Rematch")), "Bob asks")
}

func TestEveryCommandAndPostedButtonIsAnsweredOnAnEmptyStore(t *testing.T) {
	c := newChannel(t)
	tasks := map[string]Task{}
	for line := range commandRoutes {
		tasks[line] = c.command(mt.Ann, line)
	}
	for id := range posted {
		tasks[id] = c.press(mt.Ann, id)
	}
	for asked, task := range tasks {
		reply, err := task.Run(t.Context())
		if err != nil || sendable(t, reply.Message) == english.Text("refusal.unknown") || reply.Kind != task.Kind && reply.Kind != Private {
			t.Errorf("%q, to be of kind %d, got %+v, %v", asked, task.Kind, reply, err)
		}
	}
}

func TestARefusalIsPrivateAndChangesNothing(t *testing.T) {
	c := newChannel(t)
	board := c.start()
	before, pit := c.stored(board).Revision, c.labelled(board.Message, "1")
	c.want(c.press(mt.Bob, pit), Private, "Wait for Ann to move")
	c.want(c.press(mt.Cy, pit), Private, "You aren't playing")
	c.want(c.command(mt.Ann, "mancala sow", `{"type":4,"name":"pit","value":8}`), Private, "only 6 pits")
	c.want(c.command(mt.Ann, "mancala hint"), Private, "only for games against the computer")
	c.want(c.command(mt.Ann, "mancala-admin relist", naming(mt.Cy)), Private, "no results in this server")
	c.want(c.press(mt.Ann, pit).Busy(), Private, "too busy")
	mt.Same(t, "revision", c.stored(board).Revision, before)
}

func TestAPressOnAnOldBoardRedrawsIt(t *testing.T) {
	c := newChannel(t)
	old := c.start()
	c.done(c.press(mt.Ann, c.labelled(old.Message, "1")), "Ann sowed")
	again := c.want(c.press(mt.Ann, c.labelled(old.Message, "2")), Update, "**Your move,** Bob")
	if again.Match.Ply() != 1 || again.Aside == nil || !strings.Contains(again.Aside.Content, "nothing was played") {
		t.Errorf("at ply %d, with the aside %+v", again.Match.Ply(), again.Aside)
	}
}

func TestAResignationAsksAgainOnceItCostsTheGame(t *testing.T) {
	c := newChannel(t)
	board := c.start()
	free := c.done(c.press(mt.Ann, c.labelled(board.Message, "Resign")), "Your move").Aside
	c.playUntil(board, match.Match.Underway)
	costly := c.done(c.press(mt.Ann, c.labelled(*free, "Yes")), "You haven't resigned")
	mt.Same(t, "over", c.stored(board).Over(), false)
	c.done(c.press(mt.Ann, c.labelled(costly.Message, "Yes")), "Bob **wins:** Ann resigned")
}

func TestOnlyManagersUseAdminCommandsAndTheirButtons(t *testing.T) {
	c := newChannel(t)
	board := c.start()
	for _, sub := range adminCommand.subcommands {
		c.want(c.command(mt.Bob, "mancala-admin "+sub.name), Private, "Manage Server")
	}
	stop := c.labelled(c.done(c.command(mt.Ann, "mancala-admin end", naming(mt.Bob)), "between Ann and Bob").Message, "Yes")
	for _, id := range []string{stop, "unlist!:9", "reset!:0"} {
		c.want(c.press(mt.Bob, id), Private, "Manage Server")
	}
	mt.Same(t, "over", c.stored(board).Over(), false)
	c.done(c.press(mt.Ann, stop), "ended with no result")
	mt.Same(t, "ending", c.stored(board).Ending, match.Stopped)
}

func TestWhatCannotBeRoutedIsToldWhy(t *testing.T) {
	c := newChannel(t)
	for _, task := range []Task{c.command(mt.Ann, "mancala dance"), c.command(mt.Ann, "chess help"), c.press(mt.Ann, "dance:1"), c.press(mt.Ann, "sow:1")} {
		c.want(task, Private, english.Text("refusal.unknown"))
	}
	c.want(c.route(`{"id":"1","type":2,"channel_id":"2","user":{"id":"3"},`+commandData("mancala help")+`}`), Private, "Learn to play")
}

func TestAFaultSaysWhatBecameOfTheChange(t *testing.T) {
	c := newChannel(t)
	board := c.start()
	full := func() error { return errors.New("the disk is full") }
	unconfirmed := func() error { return persistence.ErrUnconfirmed }
	for _, f := range []struct {
		fault func() error
		task  Task
		says  string
	}{
		{full, c.press(mt.Ann, c.labelled(board.Message, "1")), "your move was not made"},
		{full, c.command(mt.Ann, "mancala sow", `{"type":4,"name":"pit","value":1}`), "your move was not made"},
		{full, c.command(mt.Ann, "mancala resign"), "nothing has changed"},
		{unconfirmed, c.command(mt.Ann, "mancala resign"), "look with `/mancala board`"},
		{unconfirmed, c.command(mt.Ann, "mancala settings", `{"type":5,"name":"notices","value":false}`), "In a moment, check,"},
		{func() error { panic("a bug") }, c.command(mt.Ann, "mancala resign"), "Something went wrong"},
	} {
		c.store.fault = f.fault
		if reply, err := f.task.Run(t.Context()); err == nil || reply.Kind != Private || !strings.Contains(reply.Message.Content, f.says) {
			t.Errorf("%s: want %q and an error, got %+v, %v", f.task.Name, f.says, reply, err)
		}
	}
}
