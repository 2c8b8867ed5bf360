package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	"mancalabot/mancala"
)

// table is one game of a crowd's. Its players know only what their channel shows, and remember it for the audit.
type table struct {
	crowd    *crowd
	random   *rand.Rand
	channel  fake.Channel
	players  [2]fake.User
	start    mancala.Position
	computer bool // plays second
	resigns  bool // after two turns each

	id      match.ID      // once the players have taken up a card or board
	seen    sight         // the furthest that the game was shown to have come
	offered map[int][]int // the pits that could be pressed, by ply
	chosen  map[int]int   // the pit that a person played, by ply
	starved bool
}

func (c *crowd) newTable(random *rand.Rand, people []fake.User) *table {
	pair := random.Perm(len(people))
	t := &table{
		crowd: c, random: random, channel: c.NewChannel(c.guild), players: [2]fake.User{people[pair[0]], people[pair[1]]},
		start: opening(mancala.Kalah, 3, 1+random.IntN(2)), offered: map[int][]int{}, chosen: map[int]int{},
	}
	switch kind := random.IntN(20); {
	case kind < 1:
		t.computer, t.players = true, [2]fake.User{c.NewUser("Loner")}
	case kind < 12:
		t.start, t.resigns = kalah, true
	}
	return t
}

// The steps of a game. Ply n is step firstBoard+n.
const (
	nothingYet = iota
	card
	firstBoard
	finalBoard = 1 << 20
)

// sight is what a player reads from a message.
type sight struct {
	fake.Message
	game match.ID
	step int
	pits []int
}

func (s sight) ply() int { return s.step - firstBoard }

func read(m fake.Message) sight {
	s := sight{Message: m}
	for _, b := range m.Buttons() {
		parts := strings.Split(b.CustomID, ":")
		switch parts[0] {
		case "accept":
			s.step = card
		case "rematch":
			s.step = finalBoard
		case "sow":
			ply, _ := strconv.Atoi(parts[2])
			pit, _ := strconv.Atoi(parts[3])
			if s.step = firstBoard + ply; !b.Disabled {
				s.pits = append(s.pits, pit)
			}
		default:
			continue
		}
		_ = s.game.Set(parts[1]) // the audit finds no game under a malformed one
	}
	slices.Sort(s.pits)
	return s
}

// look finds the newest of the messages that show the game furthest on.
func (t *table) look() (best sight) {
	for _, m := range t.crowd.Messages(t.channel, fake.User{}) {
		if s := read(m); s.step >= max(best.step, card) && (t.id == 0 || s.game == t.id) {
			best = s
		}
	}
	return best
}

// lastTold returns the newest message that the first player can see, private or not.
func (t *table) lastTold() string {
	seen := t.crowd.Messages(t.channel, t.players[0])
	if len(seen) == 0 {
		return ""
	}
	return seen[len(seen)-1].Text()
}

// errGone is the bot's word that the players have no game going in the channel.
var errGone = errors.New("no game here")

func (t *table) play(ctx context.Context) error {
	moved := time.Now()
	defer t.setStarved(false)
	for tries := 0; ctx.Err() == nil; tries++ {
		spell := t.crowd.current(&t.crowd.untilKill)
		s := t.look()
		if s.step > t.seen.step {
			t.id, t.seen, tries, moved = s.game, s, 0, time.Now()
		}
		t.setStarved(tries >= starvedAfter)
		var err error
		switch {
		case s.step == finalBoard:
			return nil
		case time.Since(moved) > patience:
			err = fmt.Errorf("stuck, and last told %q", t.lastTold())
		case s.step < t.seen.step, tries%2 == 1 && (t.computer || s.step >= firstBoard):
			err = t.askForBoard()
		case s.step == nothingYet:
			err = t.begin()
		case s.step == card:
			err = t.click(t.players[1], s, "Accept")
		case t.computer && !strings.Contains(s.Text(), "Your move"):
			err = t.awaitComputer(spell)
		default:
			err = t.move(s, tries == 0)
		}
		if errors.Is(err, errGone) && t.seen.step >= firstBoard {
			t.crowd.count("final boards missed")
			return nil // the audit sees to it that the game is over, and for a reason
		} else if err != nil && !errors.Is(err, errGone) {
			return fmt.Errorf("game %s, having shown ply %d: %w; the channel shows:\n%s", t.id, t.seen.ply(), err, t.look().Text())
		}
	}
	return ctx.Err()
}

func (t *table) setStarved(starved bool) {
	if starved && !t.starved {
		t.crowd.starved.Add(1)
		t.crowd.count("tables starved")
	} else if !starved && t.starved {
		t.crowd.starved.Add(-1)
	}
	t.starved = starved
}

func (t *table) command(u fake.User, sub string, options ...fake.Option) (*fake.Interaction, error) {
	return t.crowd.try(func() (*fake.Interaction, error) { return t.crowd.Command(u, t.channel, "mancala "+sub, options...) })
}

func (t *table) click(u fake.User, s sight, button string) error {
	_, err := t.crowd.try(func() (*fake.Interaction, error) { return t.crowd.Click(u, s.Message, button) })
	return err
}

func (t *table) begin() error {
	options := append(setUp(t.start), fake.Opt("first", "me"))
	if t.computer {
		_, err := t.command(t.players[0], "computer", append(options, fake.Opt("level", 1))...)
		return err
	}
	_, err := t.command(t.players[0], "challenge", append(options, fake.Opt("opponent", t.players[1]))...)
	return err
}

// askForBoard also checks that the bot has not gone back on anything that it showed before.
func (t *table) askForBoard() error {
	it, err := t.command(t.players[0], "board")
	if it == nil {
		return err
	}
	for _, m := range it.Messages() {
		switch s := read(m); {
		case strings.Contains(m.Text(), "You have no game in this channel"):
			return errGone
		case s.step != nothingYet && s.step < t.seen.step:
			return fmt.Errorf("a move was lost: a new board shows ply %d", s.ply())
		}
	}
	return nil
}

// awaitComputer does nothing to prompt the bot unless a mishap ends the spell.
func (t *table) awaitComputer(spell context.Context) error {
	ctx, cancel := context.WithTimeout(spell, patience)
	defer cancel()
	err := t.crowd.AwaitChannel(ctx, t.channel, func() bool { return t.look().step > t.seen.step })
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("stuck waiting for the computer")
	}
	return nil
}

// move plays on from a board. Only a first try is ever typed: a command names no ply, so typing it again
// could rightly be taken for the next move.
func (t *table) move(s sight, firstTry bool) error {
	ply, mover := s.ply(), t.players[0]
	if !t.computer {
		g, turns, err := t.intended(ply)
		if err != nil {
			return err
		}
		if mover = t.players[g.Position().Turn()]; t.resigns && turns >= 4 {
			_, err := t.command(mover, "resign")
			return err
		}
	}
	if t.chosen[ply] == 0 {
		t.offered[ply], t.chosen[ply] = s.pits, s.pits[t.random.IntN(len(s.pits))]
	}
	if firstTry && t.random.IntN(4) == 0 {
		_, err := t.command(mover, "sow", fake.Opt("pit", t.chosen[ply]))
		return err
	}
	return t.click(mover, s, fmt.Sprintf("sow:%s:%d:%d", t.id, ply, t.chosen[ply]))
}

// intended returns a game between people as they have played it up to a ply, and the turns completed.
func (t *table) intended(ply int) (g mancala.Game, turns int, err error) {
	g = mancala.NewGame(t.start)
	for i := range ply {
		var move mancala.Move
		if t.chosen[i] == 0 {
			return g, turns, fmt.Errorf("a move was doubled: nobody played ply %d", i)
		} else if g, move, err = g.Play(t.chosen[i]); err != nil {
			return g, turns, err
		} else if !move.ExtraTurn {
			turns++
		}
	}
	return g, turns, nil
}
