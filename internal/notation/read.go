package notation

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"mancalabot/mancala"
)

var (
	remark     = regexp.MustCompile(`\[[A-Za-z]+ [^\]]*\]|\{[^}]*\}`) // the headers and comments of a game file
	result     = regexp.MustCompile(`(?:^| )\(?(?:1 ?[-–—:] ?0|0 ?[-–—:] ?1|(?:1/2|½|0[.,]5) ?[-–—:] ?(?:1/2|½|0[.,]5))\)?\.? ?$`)
	score      = regexp.MustCompile(` \(?(\d+) ?[-–—:] ?(\d+)\)?\.? ?$`)
	capture    = regexp.MustCompile(` ?(?:\(\+?\d+\)|\+\d+)`)
	tuzdyk     = regexp.MustCompile(` ?[xXхХ×]`) // Latin, Cyrillic, and the sign for times
	moveNumber = regexp.MustCompile(`^(\d+)[.)]([^.]*)$`)
	pair       = regexp.MustCompile(`^\d\dx?$`)
)

// read plays moves as people write them. See [Record.Play] for the note.
func read(start mancala.Position, text string) (game mancala.Game, note string, err error) {
	text = result.ReplaceAllString(Plain(remark.ReplaceAllString(text, " ")), "")
	game, note, err = readMoves(start, text)
	// "25-23" may be four moves, so it is a score only if it cannot be played, and the stores or the letters bear it out.
	if end := score.FindStringSubmatch(text); err != nil && end != nil {
		moves := strings.TrimSuffix(text, end[0])
		game, note, movesErr := readMoves(start, moves)
		if movesErr != nil || hasLetters(start, moves) || isScore(game, end[1], end[2]) {
			return game, note, movesErr
		}
	}
	return game, note, err
}

// isScore reports whether x and y are the stores in either order, before or after the last seeds were swept up.
func isScore(game mancala.Game, x, y string) bool {
	if game.Len() == 0 {
		return false
	}
	p := game.Position()
	for _, swept := range [][2]int{{}, game.History()[game.Len()-1].Swept} {
		a, b := strconv.Itoa(p.Store(mancala.A)-swept[mancala.A]), strconv.Itoa(p.Store(mancala.B)-swept[mancala.B])
		if x == a && y == b || x == b && y == a {
			return true
		}
	}
	return false
}

func hasLetters(start mancala.Position, text string) bool {
	return StyleOf(start.Rules()) == Letters && strings.ContainsAny(text, "ABCDEFabcdef")
}

func readMoves(start mancala.Position, text string) (game mancala.Game, note string, err error) {
	game = mancala.NewGame(start)
	lettered, paired, marked := hasLetters(start, text), StyleOf(start.Rules()) == Pairs, false
	if lettered || paired {
		marked = capture.MatchString(text) || tuzdyk.MatchString(text)
		text = tuzdyk.ReplaceAllString(capture.ReplaceAllString(text, ""), "x")
	}
	words, err := splitWords(text)
	switch {
	case err != nil:
	case lettered:
		game, err = playLetters(game, words)
	case paired:
		return playPairsOrDigits(game, words, marked)
	default:
		game, err = game.Replay(joined(words))
	}
	return game, "", err
}

// word is the text between two separators, and the move number that it comes under, or 0.
type word struct {
	text   string
	number int
}

// splitWords drops separators and move numbers. The numbers must count up from 1,
// each before a move, so that a pit with a dot after it is not lost.
func splitWords(text string) ([]word, error) {
	var words []word
	number, numbered := 0, -1 // the last number, and how many words came before it
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;-–—", r) }) {
		if m := moveNumber.FindStringSubmatch(field); m != nil {
			if m[1] != strconv.Itoa(number+1) || numbered == len(words) || (number == 0 && len(words) > 0) {
				return nil, fmt.Errorf("%.20q is not the next move number: number the moves from 1, as in \"1. 36 1 2. 4\", or leave the dots out", field)
			}
			number, numbered, field = number+1, len(words), m[2]
		}
		if field != "" {
			words = append(words, word{field, number})
		}
	}
	if numbered == len(words) {
		return nil, fmt.Errorf("no move follows the move number %d: if it is a pit, leave the dot out", number)
	}
	return words, nil
}

func joined(words []word) string {
	var text strings.Builder
	for _, w := range words {
		text.WriteString(w.text)
	}
	return text.String()
}

// refuse blames w, the next move of game, under the number that it was written with, or else its place in the game.
func (w word) refuse(game mancala.Game, why error) error {
	return fmt.Errorf("move %d, %.20q: %w", cmp.Or(w.number, game.Len()+1), w.text, why)
}

// playLetters takes the case of a letter for its side, unless the text was evidently typed without regard to case.
func playLetters(game mancala.Game, words []word) (mancala.Game, error) {
	all := joined(words)
	cased := all != strings.ToUpper(all) && all[1:] != strings.ToLower(all[1:])
	for _, w := range words {
		for _, letter := range w.text {
			w := word{string(letter), w.number}
			pit := strings.IndexRune("abcdef", unicode.ToLower(letter)) + 1
			if pit == 0 {
				return game, w.refuse(game, fmt.Errorf("%w: write every move as a letter from A to F, or every move as a digit", mancala.ErrNoSuchPit))
			}
			next, move, err := game.Play(pit)
			if err == nil && cased && Letters.write(move) != w.text {
				err = fmt.Errorf("it is the other player's turn, whose pit is written %s: is a move missing?", Letters.write(move))
			}
			if err != nil {
				return game, w.refuse(game, err)
			}
			game = next
		}
	}
	return game, nil
}

// playPairsOrDigits chooses the style by the look of the words and never by which can be played,
// so that a mistake in a pair is not taken for two moves. marked is set if there was a tuzdyk or a capture count.
func playPairsOrDigits(start mancala.Game, words []word, marked bool) (game mancala.Game, note string, err error) {
	pairs := 0
	for _, w := range words {
		if pair.MatchString(w.text) {
			pairs++
		}
	}
	digits := joined(words)
	game, err = start.Replay(digits)
	if pairs > 0 && (marked || words[0].number > 0 || len(words) > 1 && 2*pairs >= len(words)) {
		if err == nil && !marked && (words[0].number == 0 || words[0].number != words[min(1, len(words)-1)].number) {
			note = "Read as pairs of pits. For one move to each digit, leave out the spaces and move numbers."
		}
		game, err = playPairs(start, words)
		return game, note, err
	}
	if len(words) == 1 && len(digits)%2 == 0 {
		var halves []word
		for i := 0; i < len(digits); i += 2 {
			halves = append(halves, word{text: digits[i : i+2]})
		}
		if _, pairsErr := playPairs(start, halves); pairsErr == nil {
			note = `Read as one move to each digit. For pairs of pits, write them as in "1. 76 98".`
			if err != nil {
				return game, "", fmt.Errorf("%w (if these are pairs of pits, write them as in \"1. 76 98\")", err)
			}
		}
	}
	return game, note, err
}

func playPairs(game mancala.Game, words []word) (mancala.Game, error) {
	const orDigits = "(for one move to each digit, leave out the spaces and move numbers)"
	for _, w := range words {
		if !pair.MatchString(w.text) {
			return game, w.refuse(game, fmt.Errorf("this is not a pair of pits such as 76 %s", orDigits))
		}
		next, move, err := game.Play(int(w.text[0] - '0'))
		switch right := Pairs.write(move); {
		case err != nil:
		case right[:2] != w.text[:2]:
			err = fmt.Errorf("the last seed from pit %d lands in pit %d, so the pair is %s %s", move.Pit, move.Last.Pit, right, orDigits)
		case len(w.text) > len(right):
			err = fmt.Errorf("no tuzdyk is made, so the pair is %s", right)
		}
		if err != nil {
			return game, w.refuse(game, err)
		}
		game = next
	}
	return game, nil
}
