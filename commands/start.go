package commands

import (
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/mancala"
)

var startOption = startChoice("The starting position (default: this server's, usually standard)")

func startChoice(description string) *option {
	return choiceOption("start", description,
		&choice{Name: "Standard: the same seeds in every pit", Value: string(match.StandardStart)},
		&choice{Name: "Fair: moving first is no advantage (Classic and Kalah)", Value: string(match.FairStart)})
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
	return match.Setup{
		Rules: req.rules(rulesOption, server.Rules),
		Pits:  req.number(pitsOption, mancala.DefaultPits), Seeds: req.number(seedsOption, mancala.DefaultSeeds),
		Start: req.startKind(startOption, ""), Default: server.Start,
	}.Position()
}
