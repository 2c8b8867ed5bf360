package e2e

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	"mancalabot/mancala"
)

// game follows one game from the players' side, knowing what the bot ought to show.
type game struct {
	*world
	id      match.ID
	channel fake.Channel
	players [2]fake.User
	boardID string
	played  mancala.Game
}

func opening(rules mancala.Rules, pits, seeds int) mancala.Position {
	p, err := mancala.Start(rules, pits, seeds)
	if err != nil {
		panic(err)
	}
	return p
}

var kalah = opening(mancala.Kalah, 6, 4)

// newGame starts a game between new users in a new channel.
func (w *world) newGame(start mancala.Position, options ...fake.Option) *game {
	w.t.Helper()
	return w.gameIn(w.NewChannel(w.guild), w.NewUser("Ada"), w.NewUser("Ben"), start, options...)
}

func (w *world) gameIn(c fake.Channel, a, b fake.User, start mancala.Position, options ...fake.Option) *game {
	w.t.Helper()
	g := w.challenge(c, a, b, start, options...)
	g.accept()
	return g
}

// challenge has a, who will move first, challenge b.
func (w *world) challenge(c fake.Channel, a, b fake.User, start mancala.Position, options ...fake.Option) *game {
	w.t.Helper()
	options = append(setUp(start), append(options, fake.Opt("opponent", b), fake.Opt("first", "me"))...)
	return w.follow(w.command(a, c, "challenge", options...), c, [2]fake.User{a, b}, start)
}

func setUp(start mancala.Position) []fake.Option {
	if start.Pits() > mancala.MaxPits { // Togyzkumalak's board is beyond what the options take
		return []fake.Option{fake.Opt("rules", start.Rules().String())}
	}
	return []fake.Option{
		fake.Opt("rules", start.Rules().String()), fake.Opt("pits", start.Pits()), fake.Opt("seeds", match.SeedsPerPit(start)),
	}
}

// follow takes up the match that an interaction created.
func (w *world) follow(it *fake.Interaction, c fake.Channel, players [2]fake.User, start mancala.Position) *game {
	w.t.Helper()
	g := &game{world: w, channel: c, players: players, played: mancala.NewGame(start), boardID: w.public(it).ID}
	if err := g.id.Set(it.ID); err != nil {
		w.t.Fatal(err)
	}
	return g
}

func (g *game) accept() {
	g.t.Helper()
	g.click(g.players[1], g.board(), "Accept")
	g.shown()
}

func (g *game) board() fake.Message { g.t.Helper(); return g.current(g.boardID) }
func (g *game) mover() fake.User    { return g.players[g.played.Position().Turn()] }
func (g *game) waiter() fake.User   { return g.players[g.played.Position().Turn().Other()] }

// advance notes moves that the bot should have made.
func (g *game) advance(moves string) {
	g.t.Helper()
	var err error
	if g.played, err = g.played.Replay(moves); err != nil {
		g.t.Fatal(err)
	}
}

// play makes moves by button.
func (g *game) play(moves string) {
	g.t.Helper()
	for _, pit := range moves {
		g.click(g.mover(), g.board(), string(pit))
		g.advance(string(pit))
		g.shown()
	}
}

// sow makes moves by command.
func (g *game) sow(moves string) {
	g.t.Helper()
	for _, pit := range moves {
		g.boardID = g.public(g.command(g.mover(), g.channel, "sow", fake.Opt("pit", string(pit)))).ID
		g.advance(string(pit))
		g.shown()
	}
}

// shown waits for the board to offer exactly the moves that are legal now.
func (g *game) shown() {
	g.t.Helper()
	g.within("the board after "+g.played.Moves(), func(ctx context.Context) error {
		return g.AwaitChannel(ctx, g.channel, func() bool {
			m, ok := g.Message(g.boardID)
			return ok && g.shows(m)
		})
	})
}

func (g *game) shows(m fake.Message) bool {
	var want, got []string
	for _, pit := range g.played.Position().Legal() {
		want = append(want, "sow:"+g.id.String()+":"+strconv.Itoa(g.played.Len())+":"+strconv.Itoa(pit))
	}
	for _, b := range m.Buttons() {
		if _, err := strconv.Atoi(b.Label[:1]); err == nil && !b.Disabled {
			got = append(got, b.CustomID)
		}
	}
	slices.Sort(got)
	return slices.Equal(got, want)
}

// recorded checks the bot's record of the game.
func (g *game) recorded() {
	g.t.Helper()
	want := []string{"`" + g.played.Position().String() + "`", "`" + g.played.Moves() + "`"}
	if g.played.Len() == 0 {
		want[1] = "None yet"
	}
	g.private(g.command(g.players[0], g.channel, "record"), want...)
}

// settled waits until the bot knows the game's board and has nothing to do for it just now.
func (g *game) settled() {
	g.t.Helper()
	g.within("the game's work to be done", func(ctx context.Context) error {
		return g.store.await(ctx, func() bool {
			m, _ := g.store.Match(ctx, g.id)
			return m.Display.Message.String() == g.boardID && m.Display.Tries == 0 && (m.DueAt().IsZero() || m.DueAt().After(g.clock.Now()))
		})
	})
}

// lineTo finds moves from start to a wanted state. It finds the same ones each time.
func lineTo(start mancala.Position, wanted func(mancala.Position, mancala.Move) bool) string {
	random := seeded(1)
	for range 100_000 {
		for g := mancala.NewGame(start); !g.Position().Over(); {
			legal := g.Position().Legal()
			var move mancala.Move
			if g, move, _ = g.Play(legal[random.IntN(len(legal))]); wanted(g.Position(), move) {
				return g.Moves()
			}
		}
	}
	panic("no line reaches the wanted position")
}

func toTheEnd(p mancala.Position, _ mancala.Move) bool { return p.Over() }

func wonBy(side mancala.Side) func(mancala.Position, mancala.Move) bool {
	return func(p mancala.Position, _ mancala.Move) bool {
		winner, won := p.Winner()
		return won && winner == side
	}
}

// twoTurnsEach is an opening of six pits of four after which a game can have a result.
const twoTurnsEach = "1133"

// beats has the winner take a rated game from the loser, who resigns.
func (w *world) beats(winner, loser fake.User, start mancala.Position) fake.Message {
	w.t.Helper()
	g := w.gameIn(w.NewChannel(w.guild), winner, loser, start)
	g.play(twoTurnsEach)
	return w.public(w.command(loser, g.channel, "resign"), "**wins", winner.Name)
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 2)) }

// lineToChain finds moves that end with a run of n extra turns.
func lineToChain(start mancala.Position, n int) string {
	run := 0
	return lineTo(start, func(_ mancala.Position, m mancala.Move) bool {
		if run++; !m.ExtraTurn {
			run = 0
		}
		return run == n
	})
}
