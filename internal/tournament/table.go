package tournament

import (
	"cmp"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/mancala"
)

// Cell is a pairing as one of its players sees it.
type Cell struct {
	Playing, Done bool
	Outcome       match.Outcome
}

// Row is one player's line in the table.
type Row struct {
	Entrant
	// Mutual is the points won against players who have the same Points. It is the first tie-break, and Seeds is the
	// second.
	Points, Mutual, Seeds int
	// Against has the player's game against each row of the table, in the table's order. The cell for their own row is
	// empty.
	Against []Cell
}

func compare(a, b Row) int { return cmp.Or(b.Points-a.Points, b.Mutual-a.Mutual, b.Seeds-a.Seeds) }

// Table ranks the players by points, then by the games between the tied, then by seeds. The seeds leave out every
// game of a player who forfeited any, since a forfeit is worth more seeds than a real win.
func (t Tournament) Table() []Row {
	var cells [MaxPlayers][MaxPlayers]Cell
	rows, order := make([]Row, len(t.Entrants)), make([]int, len(t.Entrants))
	var forfeited [MaxPlayers]bool
	for _, p := range t.Pairings {
		for _, i := range p.Players {
			forfeited[i] = forfeited[i] || t.Entrants[i].Out && (p.Done && p.Match == 0 || p.Forfeit)
		}
	}
	for _, p := range t.Pairings {
		for side, i := range p.Players {
			cell := Cell{p.Playing() && t.Live(), p.Done || p.Playing() && !t.Live(), p.Result.Outcome(mancala.Side(side))}
			cells[i][p.Players[1-side]] = cell
			rows[i].Points += cell.Outcome.Points()
			if !forfeited[p.Players[0]] && !forfeited[p.Players[1]] {
				rows[i].Seeds += p.Seeds[side]
			}
		}
	}
	for i := range rows {
		rows[i].Entrant, order[i] = t.Entrants[i], i
		for j := range rows {
			if rows[j].Points == rows[i].Points {
				rows[i].Mutual += cells[i][j].Outcome.Points()
			}
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return compare(rows[i], rows[j]) })
	table := make([]Row, len(rows))
	for rank, i := range order {
		table[rank] = rows[i]
		for _, j := range order {
			table[rank].Against = append(table[rank].Against, cells[i][j])
		}
	}
	return table
}

// Winners returns the top row of a finished tournament's table. There are several if every tie-break is equal, and
// none if nobody scored or no move was ever made.
func (t Tournament) Winners() []Row {
	table := t.Table()
	top, moved := table[0], slices.ContainsFunc(t.Pairings, func(p Pairing) bool { return p.Match != 0 && !p.Unplayed })
	return slices.DeleteFunc(table, func(r Row) bool { return t.Stage != Finished || !moved || r.Points == 0 || compare(r, top) != 0 })
}
