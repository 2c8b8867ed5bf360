package commands

import (
	"fmt"
	"math/rand/v2"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

type (
	option = discordgo.ApplicationCommandOption
	choice = discordgo.ApplicationCommandOptionChoice
)

func userOption(name, description string) *option {
	return &option{Type: discordgo.ApplicationCommandOptionUser, Name: name, Description: description}
}

func boolOption(name, description string) *option {
	return &option{Type: discordgo.ApplicationCommandOptionBoolean, Name: name, Description: description}
}

func numberOption(name, description string, low, high float64) *option {
	return &option{Type: discordgo.ApplicationCommandOptionInteger, Name: name, Description: description, MinValue: &low, MaxValue: high}
}

func choiceOption(name, description string, choices ...*choice) *option {
	return &option{Type: discordgo.ApplicationCommandOptionString, Name: name, Description: description, Choices: choices}
}

func required(o *option) *option {
	o.Required = true
	return o
}

func rulesChoice(description string) *option {
	var choices []*choice
	for _, rules := range mancala.AllRules() {
		choices = append(choices, &choice{Name: words.Title(rules) + ": " + words.Summary(rules), Value: rules.String()})
	}
	return choiceOption("rules", description, choices...)
}

// rules returns the rule set that an option names, or fallback.
func (req request) rules(o *option, fallback mancala.Rules) mancala.Rules {
	if rules, err := mancala.ParseRules(value(req, o, "")); err == nil {
		return rules
	}
	return fallback
}

func clockChoice(description string) *option {
	var choices []*choice
	for _, clock := range match.Clocks() {
		choices = append(choices, &choice{Name: view.ClockName(clock) + " for each move", Value: string(clock)})
	}
	return choiceOption("clock", description, choices...)
}

// clock returns the clock that an option names, or fallback.
func (req request) clock(o *option, fallback match.Clock) match.Clock {
	if clock := match.Clock(value(req, o, "")); clock.Duration() > 0 {
		return clock
	}
	return fallback
}

// The options that set a game up.
var (
	rulesOption = rulesChoice("Which rules to play by")
	pitsOption  = numberOption("pits", fmt.Sprintf("Pits on each side (default %d)", mancala.DefaultPits), mancala.MinPits, mancala.MaxPits)
	seedsOption = numberOption("seeds", fmt.Sprintf("Seeds in each pit (default %d)", mancala.DefaultSeeds), mancala.MinSeeds, mancala.MaxSeeds)
	firstOption = choiceOption("first", "Who moves first (default: at random)",
		&choice{Name: "Me", Value: "me"}, &choice{Name: "My opponent", Value: "opponent"}, &choice{Name: "At random", Value: "random"})
)

// start returns the opening position that the options ask for.
func (req request) start(usual mancala.Rules) (mancala.Position, error) {
	return mancala.Start(req.rules(rulesOption, usual), req.number(pitsOption, mancala.DefaultPits), req.number(seedsOption, mancala.DefaultSeeds))
}

func noSuchBoard(err error) Reply {
	return private(fmt.Sprintf("I can't set that board up: %v. Leave `pits` and `seeds` out, or choose other `rules`.", err))
}

// side returns the side that the caller asks to play.
func (req request) side() mancala.Side {
	switch value(req, firstOption, "") {
	case "me":
		return mancala.A
	case "opponent":
		return mancala.B
	default:
		return mancala.Side(rand.IntN(2))
	}
}
