//go:build generate

// Generate remakes the data files that package engine embeds. Run it in that package's folder:
//
//	go run -tags generate ./internal/generate [flags] books|oware|network|ordering
//
// The generators use the engine's private parts, so they are in package engine, in files that are
// built only with this tag.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"time"

	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

var (
	bookTime = flag.Duration("time", 30*time.Minute, "books: add to each opening book for about this long")
	games    = flag.Int("games", 120_000, "oware and network: learn the evaluation from this many games")
	ruleSet  = flag.String("rules", "classic", "ordering: classic or kalah; network: togyzkumalak or bestemshe")
	rounds   = flag.Int("rounds", 4, "ordering: rounds of the fit, each on the searches of the last")
	choices  = flag.Int("choices", 100_000, "ordering: choices of move that each round measures")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if flag.NArg() != 1 {
		return errUsage
	}
	if _, err := os.Stat("solve.go"); err != nil {
		return errors.New("run this in the folder mancala/engine")
	}
	switch flag.Arg(0) {
	case "books":
		return engine.ExtendBooks(*bookTime, func(rules mancala.Rules, text string) error {
			return os.WriteFile("book_"+rules.String()+".txt", []byte(text), 0o644)
		})
	case "oware":
		weights, err := engine.FitOware(*games)
		if err != nil {
			return err
		}
		return os.WriteFile("oware_weights.bin", weights, 0o644)
	case "network":
		return fitNetwork()
	case "ordering":
		return fitOrdering()
	}
	return errUsage
}

func fitNetwork() error {
	rules, err := mancala.ParseRules(*ruleSet)
	if err != nil {
		return err
	}
	network, err := engine.FitNetwork(rules, *games)
	if err != nil {
		return err
	}
	return os.WriteFile("kazan_"+rules.String()+".bin", network, 0o644)
}

func fitOrdering() error {
	rules, err := mancala.ParseRules(*ruleSet)
	if err != nil {
		return err
	}
	name := "solve_order_" + rules.String() + ".bin"
	present, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(name, engine.FitOrdering(rules, present, *rounds, *choices), 0o644)
}

var errUsage = errors.New("usage: generate [flags] books|oware|network|ordering")
