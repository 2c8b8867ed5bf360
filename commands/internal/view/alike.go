package view

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// Among returns the look for a message that names some people. Where two of their names could be taken for each other,
// even once they are cut short, it writes each with the end of the user's id, as "Sam #4821".
func Among[T any](l Look, people []T, who func(T) (match.UserID, string)) Look {
	l.tags = map[match.UserID]string{}
	users, shapes := make([]match.UserID, len(people)), make([]string, len(people))
	for i, person := range people {
		u, name := who(person)
		if !match.IsPerson(u) {
			name = l.Person(u, "")
		}
		users[i], shapes[i] = u, shape(cut(inTable, words.Name(name)))
	}
	for i, u := range users {
		for j, other := range users {
			if u != other && match.IsPerson(u) && shapes[i] != "" && shapes[i] == shapes[j] {
				l.tag(u, other)
			}
		}
	}
	return l
}

// tag gives a user a tag of at least four digits, which is long enough to differ from another user's.
func (l Look) tag(u, other match.UserID) {
	id := u.String()
	from := max(len(id)-4, 0)
	for from > 0 && strings.HasSuffix(other.String(), id[from:]) {
		from--
	}
	if tag := "#" + id[from:]; len(tag) > len(l.tags[u]) {
		l.tags[u] = tag
	}
}

// InMatches is Among for the players of several matches.
func (l Look) InMatches(matches []match.Match) Look {
	var seats []match.Seat
	for _, m := range matches {
		seats = append(seats, m.Seats[:]...)
	}
	return Among(l, seats, seated)
}

func seated(s match.Seat) (match.UserID, string) { return s.User, s.Name }

// inMatch is Among for a match's players, unless the look already tells a wider crowd apart.
func (l Look) inMatch(m match.Match) Look {
	if l.tags != nil {
		return l
	}
	return Among(l, m.Seats[:], seated)
}

// Each Cyrillic, Greek or other character of lookalikes is easily taken for the Latin letter at the same place in latin.
var lookalikes, latin = []rune("авекмнорстухѕјіαβεζηικμνορτυχi1|0"), []rune("abekmhopctyxsjlabezhlkmnoptyxlllo")

// shape returns what is left of a name to tell it by, without case, accents, spaces or the choice of alphabet.
func shape(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Cf, unicode.Z) {
			return -1
		}
		r = unicode.ToLower(r)
		if i := slices.Index(lookalikes, r); i >= 0 {
			return latin[i]
		}
		return r
	}, norm.NFKD.String(name))
}
