package terminal

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// width is the longest line of prose, chosen to fit 80 columns.
const width = 78

var names = [2]string{mancala.A: "Player A", mancala.B: "Player B"}

// screen writes the game. After a write fails it keeps the error and is silent.
type screen struct {
	out io.Writer
	err error
}

func (s *screen) printf(format string, args ...any) {
	if s.err == nil {
		_, s.err = fmt.Fprintf(s.out, format, args...)
	}
}

// paragraph writes text after a bullet, wrapped and indented to match it.
func (s *screen) paragraph(bullet, text string) {
	line, gap := bullet, ""
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(gap)+len(word) > width {
			s.printf("%s\n", line)
			line, gap = strings.Repeat(" ", len(bullet)), ""
		}
		line, gap = line+gap+word, " "
	}
	s.printf("%s\n", line)
}

func (s *screen) rules(rules mancala.Rules) {
	s.printf("Mancala, %s rules\n\n", words.English.Title(rules))
	for _, point := range words.English.Rules(rules) {
		s.paragraph("- ", point)
	}
	s.printf("\n")
	s.paragraph("", "Player A has the bottom row and the store on the right. Player B has the top row and the store on the left. To move, type a pit's number and press Enter.")
}

func (s *screen) board(p mancala.Position) {
	s.printf("\n%s", draw(p))
	for side, name := range names {
		if pit := p.Tuzdyk(mancala.Side(side).Other()); pit != 0 {
			s.printf("The x in %s's pit %d is %s's tuzdyk.\n", letters[mancala.Side(side).Other()], pit, name)
		}
	}
	s.printf("\n")
}

func (s *screen) prompt(p mancala.Position) {
	var pits []string
	for _, pit := range p.Legal() {
		pits = append(pits, strconv.Itoa(pit))
	}
	s.printf("%s, choose a pit (%s): ", names[p.Turn()], strings.Join(pits, " "))
}

func (s *screen) move(after mancala.Position, m mancala.Move) {
	s.paragraph("", words.English.Move(names[m.Side], m))
	if ending := words.English.Sequel(names, after, m); ending != "" {
		s.paragraph("", ending)
	}
}

// outcome says who won, or else who is to move.
func (s *screen) outcome(p mancala.Position) {
	winner, won := p.Winner()
	switch {
	case won:
		s.printf("%s wins, %d to %d.\n", names[winner], p.Store(winner), p.Store(winner.Other()))
	case p.Over():
		s.printf("The game is a draw, %d to %d.\n", p.Store(mancala.A), p.Store(mancala.B))
	default:
		s.printf("%s is to move.\n", names[p.Turn()])
	}
}

// draw returns the board as A sees it, so that seeds travel counter-clockwise.
// A cell has room for three digits, which is the most that any count needs.
func draw(p mancala.Position) string {
	n := p.Pits()
	var numbersB, rowB, rowA, numbersA string
	for pit := 1; pit <= n; pit++ {
		opposite := n + 1 - pit
		numbersB += fmt.Sprintf("%4d  ", opposite)
		rowB += fmt.Sprintf("%4s │", cell(p, mancala.B, opposite))
		rowA += fmt.Sprintf("%4s │", cell(p, mancala.A, pit))
		numbersA += fmt.Sprintf("%4d  ", pit)
	}
	rule := func(cells int, joint string) string {
		return strings.Repeat("─────"+joint, cells-1) + "─────"
	}
	return strings.Join([]string{
		"       " + numbersB + "← B's pits",
		"╭" + rule(n+2, "┬") + "╮",
		"│   B │" + rowB + "   A │",
		fmt.Sprintf("│%4d ├%s┤%4d │", p.Store(mancala.B), rule(n, "┼"), p.Store(mancala.A)),
		"│     │" + rowA + "     │",
		"╰" + rule(n+2, "┴") + "╯",
		"       " + numbersA + "← A's pits",
	}, "\n") + "\n"
}

// cell returns the count in a pit, or x for a tuzdyk.
func cell(p mancala.Position, side mancala.Side, pit int) string {
	if p.Tuzdyk(side) == pit {
		return "x"
	}
	return strconv.Itoa(p.Seeds(side, pit))
}

// Count returns n and an English noun whose plural is regular: "1 seed", "2 seeds".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
