package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	textwidth "golang.org/x/text/width"

	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
)

// CrossTable returns a tournament's standings and every result, in words if any player asks for that.
// The grid holds no names, which could break its columns: its rows and columns are the numbers of the list above it.
func (l Look) CrossTable(t tournament.Tournament) string {
	table := t.Table()
	l = l.InTournament(t)
	if slices.ContainsFunc(table, func(r tournament.Row) bool { return r.Plain }) {
		return l.tableInWords(table)
	}
	var list, grid []string
	head, key := "  ", l.Text("table.key")
	for i, r := range table {
		var out string
		if r.Out {
			out = l.Text("table.out")
		}
		list = append(list, Dotted(fmt.Sprintf("`%d` %s", i+1, l.Points(r.Points)), out, l.InTable(r.User, r.Name)))
		head += fmt.Sprintf(" %d", i+1)
		var marks []string
		for j, cell := range r.Against {
			marks = append(marks, mark(cell, i == j))
		}
		grid = append(grid, fmt.Sprintf("%d| %s %5d", i+1, Join(" ", marks...), r.Seeds))
	}
	if slices.ContainsFunc(table, func(r tournament.Row) bool { return slices.Contains(r.Against, noResult) }) {
		key = Dotted(key, l.Text("table.key_void"))
	}
	if t.Live() {
		key = Dotted(key, l.Text("table.key_playing"))
	}
	return Lines(Lines(list...), "```", head+" "+alignRight(l.Text("table.seeds"), 5), Lines(grid...), "```", Small(key))
}

// alignRight pads a heading to the width of its column in a block of code, where a wide character takes two places.
func alignRight(heading string, places int) string {
	for _, r := range heading {
		if places--; textwidth.LookupRune(r).Kind() == textwidth.EastAsianWide {
			places--
		}
	}
	return strings.Repeat(" ", max(places, 0)) + heading
}

// Points writes the points of a month or a tournament.
func (l Look) Points(n int) string { return l.Say("month.points", words.Args{Count: n}) }

// noResult is the cell of a game that ended without one.
var noResult = tournament.Cell{Done: true}

func mark(cell tournament.Cell, own bool) string {
	switch {
	case own:
		return `\`
	case cell == noResult:
		return "-"
	case cell.Done:
		return strconv.Itoa(cell.Outcome.Points())
	case cell.Playing:
		return "*"
	}
	return "."
}

func (l Look) tableInWords(table []tournament.Row) string {
	kinds := []struct {
		key  words.Key
		cell tournament.Cell
	}{
		{"table.beat", tournament.Cell{Done: true, Outcome: match.Win}},
		{"table.drew", tournament.Cell{Done: true, Outcome: match.Draw}},
		{"table.lost", tournament.Cell{Done: true, Outcome: match.Loss}},
		{"table.void", noResult},
		{"table.playing", tournament.Cell{Playing: true}},
	}
	var lines []string
	for i, r := range table {
		line := []string{
			l.Say("table.row", words.Args{Number: i + 1, Name: l.InTable(r.User, r.Name), Count: r.Points}),
			l.Say("table.row_seeds", words.Args{Number: r.Seeds}),
		}
		if r.Out {
			line = append(line, l.Text("table.row_out"))
		}
		for _, kind := range kinds {
			var numbers []int
			for j, cell := range r.Against {
				if cell == kind.cell {
					numbers = append(numbers, j+1)
				}
			}
			if len(numbers) > 0 {
				line = append(line, l.Say(kind.key, words.Args{List: words.Numbers(numbers)}))
			}
		}
		lines = append(lines, words.Sentences(line...))
	}
	return Lines(lines...)
}
