package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
)

// Entrant returns how a tournament's player is written, short enough for a line of a table on a phone.
func Entrant(e tournament.Entrant) string {
	return nameWithin(16, match.Seat{User: e.User, Name: e.Name})
}

// CrossTable returns a tournament's standings and every result, in words if any player asks for that.
// Names stay out of the grid, which no name could then bend: its rows and columns are the numbers of the list.
func CrossTable(t tournament.Tournament) string {
	table := t.Table()
	if slices.ContainsFunc(table, func(r tournament.Row) bool { return r.Plain }) {
		return tableInWords(table)
	}
	var list, grid []string
	head, key := "  ", "Win 2 · draw 1 · loss 0"
	for i, r := range table {
		list = append(list, Dotted(fmt.Sprintf("`%d` **%s**", i+1, words.Count(r.Points, "pt")), out(r), Entrant(r.Entrant)))
		head += fmt.Sprintf(" %d", i+1)
		var marks []string
		for j, cell := range r.Against {
			marks = append(marks, mark(cell, i == j))
		}
		grid = append(grid, fmt.Sprintf("%d| %s %5d", i+1, Join(" ", marks...), r.Seeds))
	}
	if t.Live() {
		key += " · \\* playing"
	}
	return Lines(Lines(list...), "```", head+" Seeds", Lines(grid...), "```", "-# "+key)
}

func out(r tournament.Row) string {
	if r.Out {
		return "out"
	}
	return ""
}

func mark(cell tournament.Cell, own bool) string {
	switch {
	case own:
		return `\`
	case cell.Done:
		return strconv.Itoa(cell.Points())
	case cell.Playing:
		return "*"
	}
	return "."
}

func tableInWords(table []tournament.Row) string {
	kinds := []struct {
		verb string
		cell tournament.Cell
	}{
		{"Beat", tournament.Cell{Done: true, Outcome: match.Win}},
		{"Drew with", tournament.Cell{Done: true, Outcome: match.Draw}},
		{"Lost to", tournament.Cell{Done: true, Outcome: match.Loss}},
		{"Void with", tournament.Cell{Done: true}},
		{"Playing", tournament.Cell{Playing: true}},
	}
	var lines []string
	for i, r := range table {
		line := fmt.Sprintf("Number %d, %s: %s.", i+1, Entrant(r.Entrant), Join(", ", words.Count(r.Points, "point"), words.Count(r.Seeds, "seed"), out(r)))
		sentences := []string{line}
		for _, kind := range kinds {
			var numbers []string
			for j, cell := range r.Against {
				if cell == kind.cell {
					numbers = append(numbers, strconv.Itoa(j+1))
				}
			}
			if len(numbers) > 0 {
				sentences = append(sentences, kind.verb+" "+strings.Join(numbers, ", ")+".")
			}
		}
		lines = append(lines, Join(" ", sentences...))
	}
	return Lines(lines...)
}

// Summons is the line with which a tournament's game is posted. It pings the players who allow that.
func Summons(m match.Match, board Message) Message {
	var to []string
	for _, seat := range m.Seats {
		if seat.Quiet {
			to = append(to, Name(m, seat.User))
		} else {
			board.Ping, board.PingToo, to = seat.User, board.Ping, append(to, Mention(seat.User))
		}
	}
	board.Content = Lines(Join(" and ", to...)+", your tournament game is ready.", board.Content)
	return board
}
