package commands

import (
	"math/rand/v2"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// The options that set a game up.
var (
	rulesOption = explainedRules("option.rules")
	pitsOption  = numberOption("pits", "option.pits", mancala.MinPits, mancala.MaxPits)
	seedsOption = numberOption("seeds", "option.seeds", mancala.MinSeeds, mancala.MaxSeeds)
	firstOption = choiceOption("first", "option.first", choice{"me", "choice.me"}, choice{"opponent", "choice.opponent"}, choice{"random", "choice.random"})
	clockOption = clockChoice("option.clock")
	ratedOption = boolOption("rated", "option.rated")
	startOption = startChoice("option.start")
)

func rulesChoice(description words.Key) *option { return rulesAmong(mancala.AllRules(), description) }

func rulesAmong(offered []mancala.Rules, description words.Key) *option {
	var choices []choice
	for _, rules := range offered {
		choices = append(choices, choice{rules.String(), words.TitleKey(rules)})
	}
	return choiceOption("rules", description, choices...)
}

// explainedRules is rulesChoice where a game is set up, so each choice says which game it is. Other options have the
// bare names, to keep the command within Discord's 8,000 characters.
func explainedRules(description words.Key) *option {
	o := rulesChoice(description)
	for i, c := range o.choices {
		o.choices[i].label = words.Key("rules_choice." + c.value)
	}
	return o
}

// rules returns the rule set that an option names, or fallback.
func (req request) rules(o *option, fallback mancala.Rules) mancala.Rules {
	if rules, err := mancala.ParseRules(value(req, o, "")); err == nil {
		return rules
	}
	return fallback
}

func clockChoice(description words.Key) *option {
	var choices []choice
	for _, clock := range match.Clocks() {
		choices = append(choices, choice{string(clock), view.ClockKey(clock)})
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

// side returns the side that the caller asks to play, or one drawn by lot if they do not mind.
func (req request) side() (side mancala.Side, byLot bool) {
	switch value(req, firstOption, "") {
	case "me":
		return mancala.A, false
	case "opponent":
		return mancala.B, false
	default:
		return mancala.Side(rand.IntN(2)), true
	}
}

func startChoice(description words.Key) *option {
	return choiceOption("start", description,
		choice{string(match.StandardStart), "choice.standard"}, choice{string(match.FairStart), "choice.fair"}, choice{string(match.RandomStart), "choice.random"})
}

// startKind returns the kind of start that an option names, or fallback.
func (req request) startKind(o *option, fallback match.StartKind) match.StartKind {
	if kind := match.StartKind(value(req, o, "")); kind.Known() {
		return kind
	}
	return fallback
}

// start returns the position that the options and the server's defaults ask for, or a [match.Refusal].
func (req request) start(server prefs.Server) (mancala.Position, error) {
	setup := match.Usual(req.rules(rulesOption, server.Rules))
	setup.Pits, setup.Seeds = req.number(pitsOption, setup.Pits), req.number(seedsOption, setup.Seeds)
	setup.Start, setup.Default = req.startKind(startOption, ""), server.Start
	return setup.Position()
}
