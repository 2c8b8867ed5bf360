package view

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Replay shows a finished game after some of its moves, with buttons to step through it.
func Replay(m match.Match, ply int, reader match.Profile, own *emoji.Set) Message {
	ply = min(ply, m.Ply())
	p, news := m.Game.At(ply), "The start."
	var last *mancala.Move
	if ply > 0 {
		last = &m.Game.History()[ply-1]
		news = joinLines(words.Move(name(m, m.User(last.Side)), *last), words.Ending(names(m), p.Rules(), *last))
	}
	// Two buttons can lead to the same ply, and the slot keeps their ids apart.
	var steps []discordgo.Button
	for slot, to := range []int{0, max(ply-1, 0), min(ply+1, m.Ply()), m.Ply()} {
		id := button.ID{Verb: button.Step, Match: m.ID, Ply: to, Slot: slot}
		steps = append(steps, enabledIf(to != ply, grey([]string{"Start", "Back", "Next", "End"}[slot], id)))
	}
	return painted(look{plain: reader.Plain, own: own}, func(l look) Message {
		told := news
		if ply == m.Ply() {
			told = joinLines(news, verdict(m, l))
		}
		return Message{
			Content: joinLines(scene(m, p, last, told, l), fmt.Sprintf("-# Move %d of %d", ply, m.Ply())),
			Rows:    []buttonRow{row(steps...)},
		}
	})
}
