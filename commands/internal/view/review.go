package view

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/commands/internal/graph"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

// Review shows how a game went: a graph of the advantage, the players' accuracy and the moves that decided it.
func Review(m match.Match, report engine.Report) (Message, error) {
	picture, err := graph.Advantage(report)
	if err != nil {
		return Message{}, fmt.Errorf("draw the graph: %w", err)
	}
	e := embed("🔎 "+dotted("Review", words.Title(m.Position().Rules()), size(m.Game.Start())), verdict(m, look{}))

	var accuracy []string
	for _, side := range []mancala.Side{mancala.A, mancala.B} {
		accuracy = append(accuracy, fmt.Sprintf("%s **%.0f%%** · %s", sideMarks[side], report.Accuracy[side], name(m, m.User(side))))
	}
	addField(e, "Accuracy", accuracy...)

	decisive, history := []string{"No move gave anything away."}, m.Game.History()
	for i, ply := range report.Decisive {
		move, v := history[ply], report.Moves[ply]
		by := "an estimated " + words.Count(v.Loss, "seed")
		if v.Exact {
			by = "exactly " + words.Count(v.Loss, "seed")
		}
		decisive = append(decisive[:i], fmt.Sprintf("**%s** Move %d: %s sowed pit %d. Pit %d was better by %s.",
			graph.Mark(i), ply+1, name(m, m.User(move.Side)), move.Pit, v.Best, by))
	}
	addField(e, "What decided it", decisive...)

	e.Footer = &discordgo.MessageEmbedFooter{Text: "The graph shows the final margin with best play after each move. " + exactness(report.Scores)}
	e.Image = &discordgo.MessageEmbedImage{URL: "attachment://review.png"}
	msg := embedded(e, row(grey("Replay", button.ID{Verb: button.Replay, Match: m.ID})))
	msg.Files = []File{{"review.png", picture}}
	return msg, nil
}

func exactness(scores []engine.Score) string {
	from := len(scores)
	for from > 0 && scores[from-1].Exact {
		from--
	}
	switch from {
	case 0:
		return "Every value is exact."
	case len(scores):
		return "Striped values are estimates."
	default:
		return fmt.Sprintf("Values are exact from move %d on; striped ones are estimates.", from)
	}
}
