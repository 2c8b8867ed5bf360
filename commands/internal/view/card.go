package view

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// card shows a challenge that awaits an answer.
func card(m match.Match) Message {
	challenger, rules := name(m, m.User(m.Challenger)), m.Position().Rules()
	invitation := fmt.Sprintf("%s challenges %s to Mancala!", challenger, mention(m.Invited()))
	if m.Invited() == match.Anyone {
		invitation = challenger + " is looking for a game of Mancala. Anyone may accept!"
	}
	first := name(m, m.User(mancala.A))
	if m.User(mancala.A) == match.Anyone {
		first = "Whoever accepts"
	}

	answers := []discordgo.Button{styled(discordgo.SuccessButton, "Accept", button.ID{Verb: button.Accept, Match: m.ID})}
	if m.Rated() {
		answers = append(answers, grey("Accept unrated", button.ID{Verb: button.AcceptCasual, Match: m.ID}))
	}
	msg := embedded(
		embed(dotted(words.Title(rules), size(m.Game.Start())),
			words.Summary(rules)+"\n",
			"🔵 "+first+" moves first",
			"⏳ "+ClockName(m.Clock)+" for each move",
			"🏆 "+stakes(m),
			"\nThis challenge lapses "+relative(m.Deadline)+".",
		),
		row(answers...),
		row(
			grey("Decline", button.ID{Verb: button.Decline, Match: m.ID}),
			grey("Withdraw", button.ID{Verb: button.Withdraw, Match: m.ID}),
			rulesButton(rules),
		),
	)
	msg.Content, msg.Ping = invitation, m.Invited()
	return msg
}

func rulesButton(rules mancala.Rules) discordgo.Button {
	return grey("Rules", button.ID{Verb: button.Rules, Rules: rules})
}

func size(start mancala.Position) string {
	return fmt.Sprintf("%d pits of %s", start.Pits(), words.Count(start.Seeds(mancala.A, 1), "seed"))
}

// stakes says whether the game is rated, and why not.
func stakes(m match.Match) string {
	switch m.Unrated {
	case "":
		return "Rated"
	case match.Practice:
		return fmt.Sprintf("Level %d", m.Level)
	case match.SmallBoard:
		return fmt.Sprintf("Unrated: smaller than %d pits of %d", match.MinRatedPits, match.MinRatedSeeds)
	case match.Unbalanced:
		return "Unrated: these rules favour the first player"
	case match.DailyLimit:
		return fmt.Sprintf("Unrated: this pair has had %d rated games in a day", match.RatedGamesDaily)
	default:
		return "Unrated"
	}
}

// calledOff is what remains of a challenge that led to no game.
func calledOff(m match.Match) Message {
	challenger := name(m, m.User(m.Challenger))
	if m.Has(match.Forgotten) { // erasing one's data answers for neither side
		return Text("This challenge was called off.")
	}
	switch m.Ending {
	case match.Declined:
		return Text(fmt.Sprintf("%s declined a challenge from %s.", name(m, m.Invited()), challenger))
	case match.Lapsed:
		return Text("A challenge from " + challenger + " lapsed unanswered.")
	default:
		return Text(challenger + " withdrew a challenge.")
	}
}
