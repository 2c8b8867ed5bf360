package view

import (
	"fmt"
	"strconv"

	"mancalabot/internal/puzzle"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var colours = [2]string{"Blue", "Red"}

// Exercise is the frame of a position that one person is asked to solve: a puzzle, or a mistake to retry.
type Exercise struct {
	Title string
	Side  mancala.Side // the solver's
	Note  string       // small print
}

// Ask shows the position after the moves that led to it, which may be none.
func (e Exercise) Ask(before string, led mancala.Game, question string, l Look) string {
	return e.scene(led, led.Len(), Lines(before, e.told(led, led.Len()), l.icon(SideMarks[e.Side])+question), l)
}

// Judged shows what comes of an answer: the board after the opponent's reply, and how the game ends from there.
func (e Exercise) Judged(headline string, v puzzle.Verdict, l Look) string {
	history, shown := v.Line.History(), 0
	for _, side := range []mancala.Side{e.Side, e.Side.Other()} {
		for shown < len(history) && history[shown].Side == side {
			shown++
		}
	}
	mark := "❌"
	if v.Right {
		mark = "✅"
	}
	return e.scene(v.Line, shown, Lines(l.icon(mark)+headline, e.outcome(v), e.told(v.Line, shown), e.rest(v.Line, shown)), l)
}

// Solution shows the position asked, with the line that solves it. Its first moves are told in full.
func (e Exercise) Solution(v puzzle.Verdict, told int, l Look) string {
	headline := fmt.Sprintf("**The solution starts with pit %d.**", v.Line.History()[0].Pit)
	return e.scene(v.Line, 0, Lines(l.icon("💡")+headline, e.outcome(v), e.told(v.Line, told), e.rest(v.Line, told)), l)
}

func (e Exercise) scene(g mancala.Game, ply int, news string, l Look) string {
	p, title, note := g.At(ply), l.icon("🧩")+e.Title, ""
	if e.Note != "" {
		note = "-# " + e.Note
	}
	if l.Plain {
		return Lines(title, "You play "+colours[e.Side]+".", news, inWords(p, colours), note)
	}
	var last *mancala.Move
	if ply > 0 {
		last = &g.History()[ply-1]
	}
	player := func(side mancala.Side) string {
		name := colours[side]
		if side == e.Side {
			name += " (you)"
		}
		return fmt.Sprintf("%s **%d** · %s", SideMarks[side], p.Store(side), name)
	}
	return Lines(title, player(mancala.B), l.draw(p, last), player(mancala.A), "\n"+news, note)
}

// turns splits moves wherever the side changes.
func turns(moves []mancala.Move) (all [][]mancala.Move) {
	for from, i := 0, 1; i <= len(moves); i++ {
		if i == len(moves) || moves[i].Side != moves[from].Side {
			all, from = append(all, moves[from:i]), i
		}
	}
	return all
}

func (e Exercise) who(side mancala.Side) string {
	if side == e.Side {
		return "You"
	}
	return colours[side]
}

// told puts a game's first n moves in sentences.
func (e Exercise) told(g mancala.Game, n int) string {
	var lines []string
	for _, moves := range turns(g.History()[:n]) {
		lines = append(lines, turn(e.who(moves[0].Side), moves))
	}
	return Lines(lines...)
}

// rest lists the pits of the moves after the first n, and says why the game ended if it did.
func (e Exercise) rest(g mancala.Game, n int) string {
	const maxListed = 40
	history := g.History()
	var listed []string
	for _, moves := range turns(history[n:min(len(history), n+maxListed)]) {
		var pits []string
		for _, move := range moves {
			pits = append(pits, strconv.Itoa(move.Pit))
		}
		listed = append(listed, e.who(moves[0].Side)+" "+Join(", ", pits...))
	}
	if len(history) > n+maxListed {
		listed = append(listed, "and so on")
	}
	ending := words.Ending(colours, g.Start().Rules(), history[len(history)-1])
	if len(listed) == 0 {
		return ending
	}
	return Lines("Then: "+Join("; ", listed...)+".", ending)
}

// outcome says where a verdict's line leads, and whether that is proved.
func (e Exercise) outcome(v puzzle.Verdict) string {
	end, lead := v.Line.Position(), v.Score.Seeds
	own, other := end.Store(e.Side), end.Store(e.Side.Other())
	margin := "by " + words.Count(max(lead, -lead), "seed")
	if end.Over() && own-other == lead {
		margin = fmt.Sprintf("%d–%d", own, other)
	}
	result := "it is a draw"
	if lead > 0 {
		result = "you win " + margin
	} else if lead < 0 {
		result = "you lose " + margin
	}
	if v.Score.Exact {
		return "Proved: with best play **" + result + "**."
	}
	return "Estimated, not proved: with best play **" + result + "**."
}
