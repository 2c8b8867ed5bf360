package view

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
	textwidth "golang.org/x/text/width"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// mention is for content, and for the user whom the message pings. Discord's apps may draw any other as a number.
func mention(u match.UserID) string { return "<@" + u.String() + ">" }

// person returns how someone is written where markdown is drawn, given their display name if it is known.
// It does not belong in a label, a choice, a title, a footer, a link or code, which would show its escapes.
func person(u match.UserID, displayName string) string {
	switch u {
	case match.Anyone:
		return "anyone"
	case match.Computer:
		return "Computer"
	case match.Forgotten:
		return "Former player"
	}
	if text := words.Name(displayName); text != "" {
		return inert(text)
	}
	return mention(u)
}

// name returns how the holder of one of a match's seats is written.
func name(m match.Match, u match.UserID) string {
	side, _ := m.SideOf(u)
	return person(u, m.Seats[side].Name)
}

func names(m match.Match) [2]string {
	return [2]string{name(m, m.Seats[0].User), name(m, m.Seats[1].User)}
}

// shortName is a seat's name cut to what fits beside a store's count on a phone.
func shortName(seat match.Seat) string {
	room, text := 24, words.Name(seat.Name)
	for i, r := range text {
		if room -= cells(r); room < 0 {
			return person(seat.User, text[:i]+"…")
		}
	}
	return person(seat.User, text)
}

// cells estimates a character's width, in small letters.
func cells(r rune) int {
	switch kind := textwidth.LookupRune(r).Kind(); {
	case unicode.Is(unicode.So, r) || r == '\u20e3': // emoji, and the frame of a keycap
		return 3
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return 0
	case kind == textwidth.EastAsianWide || kind == textwidth.EastAsianFullwidth || strings.ContainsRune("MWmw@%", r):
		return 2
	}
	return 1
}

var (
	// Discord finds links, invites and mentions without regard to escapes, so a zero-width space breaks those up.
	escaper = strings.NewReplacer(
		`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, ":", `\:`,
		"@", "@\u200b", "/", "\u200b/",
	)
	// blockMark would make a heading or a list of a line that starts with the name.
	blockMark = regexp.MustCompile(`^(?:[-+#]|\d+[.)])`)
)

// inert returns markdown that is drawn as the given line of text, and leaves what is around it alone.
func inert(text string) string {
	text = escaper.Replace(text)
	if mark := blockMark.FindString(text); mark != "" {
		text = text[:len(mark)-1] + `\` + text[len(mark)-1:]
	}
	if strings.ContainsFunc(text, rightToLeft) {
		return "\u2068" + text + "\u2069" // an isolate
	}
	return text
}

func rightToLeft(r rune) bool {
	p, _ := bidi.LookupRune(r)
	return p.Class() == bidi.R || p.Class() == bidi.AL
}
