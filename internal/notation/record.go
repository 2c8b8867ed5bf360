package notation

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mancalabot/mancala"
)

// Plain drops what copying leaves around notation: quotes, code marks and marks that cannot be seen.
// It leaves one space between words.
func Plain(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if strings.ContainsRune("`*\"'“”‘’", r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, text)), " ")
}

// Record is what pasted text says of a game. What it does not say is zero.
type Record struct {
	Rules       string
	Pits, Seeds int
	Start       string
	Whole       bool // the text is a record, and not moves alone

	moves    string
	numbered string // the same moves again, from [Numbered]
	end      string // the position that they lead to
}

const board = `(?:\d+|x)(?:,(?:\d+|x))*/\d+/[\d,x]+/\d+`

var (
	tag           = regexp.MustCompile(`\[([a-z]+)(?: (\d)x(\d))?\]`)
	position      = regexp.MustCompile(board + ` [ab-]`)
	labelledMoves = regexp.MustCompile(`^\D*(\d*)\D*(.*)$`)
	// numberedMoves leaves out the label that follows them.
	numberedMoves = regexp.MustCompile(`^.*\d\. [\dA-Fa-f]+x?(?: \d+x?| [a-f](?: |$))?`)

	// Records without a tag are in English: the last lines of play, and those that the bot once posted. Their title is
	// "Kalah · 6 pits per row · 4 seeds per pit", "Kalah · 6 pits of 4 seeds" or "Kalah · Fair start".
	englishTitle = regexp.MustCompile(`^(\w+) · (?:(\d) pits (?:per row ·|of) (\d) seed|Fair start)`)
	englishStart = regexp.MustCompile(`\bStart:? ?(` + board + ` [ab]) ?Moves`)
	englishMoves = regexp.MustCompile(`^(?:.*\bMoves:? ?)?(?:None yet|(.*?)) ?(?:Position:? ?)?(\b` + board + ` [ab-])?$`)
)

// Split takes apart a pasted record, or moves alone.
//
// A record has anything at all, and then in this order: its [Tag], its start if the tag gives no size, the digits of
// its moves, perhaps the same moves [Numbered], and its position. Labels between them may be any words without digits.
func Split(text string) Record {
	text = Plain(text)
	// The last tag counts, since a player's name may look like one.
	for _, at := range slices.Backward(tag.FindAllStringIndex(text, -1)) {
		parts := tag.FindStringSubmatch(text[at[0]:at[1]])
		if _, err := mancala.ParseRules(parts[1]); err == nil {
			return titled(parts).withBody(text[at[1]:])
		}
	}
	r := titled(englishTitle.FindStringSubmatch(text))
	if start := englishStart.FindStringSubmatch(text); start != nil {
		r.Start = start[1]
	}
	parts := englishMoves.FindStringSubmatch(text)
	r.Whole, r.moves, r.end = strings.Contains(text, "Moves"), parts[1], parts[2]
	return r
}

// titled returns a record with the rules, pits and seeds that a pattern matched, if it did.
func titled(parts []string) (r Record) {
	if parts != nil {
		r.Rules = parts[1]
		r.Pits, _ = strconv.Atoi(parts[2])
		r.Seeds, _ = strconv.Atoi(parts[3])
	}
	return r
}

// withBody fills in r from the text after its tag.
func (r Record) withBody(text string) Record {
	r.Whole = true
	at := position.FindStringIndex(text)
	if at == nil { // the tag was put before moves alone
		r.moves = text
		return r
	}
	if r.Pits == 0 {
		r.Start, text = text[at[0]:at[1]], text[at[1]:]
		at = position.FindStringIndex(text)
	}
	if at != nil {
		r.end, text = text[at[0]:at[1]], text[:at[0]]
	}
	parts := labelledMoves.FindStringSubmatch(text)
	r.moves, r.numbered = parts[1], numberedMoves.FindString(parts[2])
	return r
}

// Play plays the record's moves from start. If they were digits that also make sense in another style,
// note says how they were read, and must be shown.
func (r Record) Play(start mancala.Position) (game mancala.Game, note string, err error) {
	game, note, err = read(start, r.moves)
	if r.end == "" {
		return game, note, err
	}
	if err != nil || r.end != game.Position().String() {
		err = fmt.Errorf("the moves do not lead to the position %.80q%s: give the game's --rules, and its --pits and --seeds or --from", r.end, because(err))
		return game, "", err
	}
	if r.numbered != "" {
		// The next label may begin with a word, such as "a", that looks like one more of Oware's moves.
		if fields := strings.Fields(r.numbered); len(fields) == len(strings.Fields(Numbered(game)))+1 && !unicode.IsDigit(rune(fields[len(fields)-1][0])) {
			r.numbered = strings.Join(fields[:len(fields)-1], " ")
		}
		again, _, err := read(start, r.numbered)
		if err != nil {
			return game, "", err
		}
		if again.Moves() != game.Moves() {
			return game, "", fmt.Errorf("the numbered moves are not the game %.20q: paste only the one or the other", r.moves)
		}
	}
	return game, "", nil
}

func because(err error) string {
	if err == nil {
		return ""
	}
	return fmt.Sprintf(" (%v)", err)
}
