package view

import (
	"cmp"

	"mancalabot/internal/puzzle"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Exercise is the frame of a position that one person is asked to solve: a puzzle, a lesson, or a mistake to retry.
type Exercise struct {
	Title string
	Side  mancala.Side // the solver's
	Note  string       // small print
}

// Ask shows the position after the moves that led to it, which may be none.
func (e Exercise) Ask(before string, led mancala.Game, question string, l Look) string {
	return e.scene(led, led.Len(), Lines(before, l.told(led), l.icon(SideMarks[e.Side])+question), l)
}

// Judged shows what comes of an answer: the board after some moves of the verdict's line, and where that line leads.
func (e Exercise) Judged(headline string, v puzzle.Verdict, at int, l Look) string {
	var told string
	if at > 0 {
		move, names := v.Line.History()[at-1], l.colours()
		told = Lines(l.Move(names[move.Side], move), l.Sequel(names, v.Line.At(at), move))
	}
	e.Note = Dotted(l.Say("replay.move", words.Args{Number: at, Total: v.Line.Len()}), e.Note)
	return e.scene(v.Line, at, Lines(l.tick(v)+headline, e.outcome(v, l), told), l)
}

// Taught shows the board after the one move of a lesson, and tells in full what that move did.
func (e Exercise) Taught(news string, v puzzle.Verdict, l Look) string {
	move, names := v.Line.History()[0], l.colours()
	landed := words.Key("lesson.landed_store")
	if move.Last.Side != move.Side {
		landed = "lesson.landed_other"
	} else if move.Last.Pit != 0 {
		landed = "lesson.landed_own"
	}
	told := l.Sequel(names, v.Line.Position(), move)
	if move.End == mancala.NotEnded { // an ending is long enough by itself
		told = words.Sentences(l.Move(names[move.Side], move), l.Say(landed, words.Args{Pit: move.Last.Pit}), told)
	}
	return e.scene(v.Line, 1, Lines(told, l.tick(v)+news), l)
}

func (l Look) tick(v puzzle.Verdict) string {
	if v.Right {
		return l.icon("✅")
	}
	return l.icon("❌")
}

func (e Exercise) scene(g mancala.Game, ply int, news string, l Look) string {
	p, title, names := g.At(ply), l.icon("🧩")+e.Title, l.colours()
	if l.Plain {
		news = Lines(title, l.Say("exercise.you_play", words.Args{Name: names[e.Side]}), news)
		return Join("\n\n", news, Lines(l.describe(p, names), Small(e.Note)))
	}
	var last *mancala.Move
	if ply > 0 {
		last = &g.History()[ply-1]
	}
	names[e.Side] = l.Say("name.you", words.Args{Name: names[e.Side]})
	return Lines(title, l.between(names, p, last), news, Small(e.Note))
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

// told puts a game's moves in sentences.
func (l Look) told(g mancala.Game) string {
	var lines []string
	for _, moves := range turns(g.History()) {
		lines = append(lines, l.turn(l.colours()[moves[0].Side], moves))
	}
	return Lines(lines...)
}

// outcome says where a verdict's line leads, and whether that is proved.
func (e Exercise) outcome(v puzzle.Verdict, l Look) string {
	end, lead := v.Line.Position(), v.Score.Seeds
	own, other := end.Store(e.Side), end.Store(e.Side.Other())
	keys := [3]words.Key{"exercise.likely_loss", "exercise.likely_draw", "exercise.likely_win"}
	switch {
	case v.Score.Exact && end.Over() && own-other == lead:
		keys = [3]words.Key{"exercise.proved_loss", "exercise.proved_draw", "exercise.proved_win"}
	case v.Score.Exact:
		keys = [3]words.Key{"exercise.proved_loss_by", "exercise.proved_draw", "exercise.proved_win_by"}
	}
	return l.Say(keys[1+cmp.Compare(lead, 0)], words.Args{Count: max(lead, -lead), Score: words.Score(own, other)})
}
