package view

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/bidi"
	textwidth "golang.org/x/text/width"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// Mention is for content, and for the user whom the message pings. Discord's apps may draw any other as a number.
func Mention(u match.UserID) string { return "<@" + u.String() + ">" }

// RoleMention is Mention for a role.
func RoleMention(r match.RoleID) string { return "<@&" + r.String() + ">" }

// Person returns how someone is written where markdown is drawn, given their display name if it is known.
// It does not belong in a label, a choice, a title, a footer, a link or code, which would show its escapes.
func (l Look) Person(u match.UserID, displayName string) string {
	switch u {
	case match.Anyone:
		return ""
	case match.Computer:
		return l.Text("name.computer")
	case match.Forgotten:
		return l.Text("name.forgotten")
	}
	if text := words.Name(displayName); text != "" {
		return words.Sentences(inert(text), l.tags[u])
	}
	return Mention(u)
}

// Name returns how the holder of one of a match's seats is written.
func (l Look) Name(m match.Match, u match.UserID) string {
	side, _ := m.SideOf(u)
	return l.inMatch(m).Person(u, m.Seats[side].Name)
}

// Names returns how both seats' holders are written.
func (l Look) Names(m match.Match) [2]string {
	l = l.inMatch(m)
	return [2]string{l.Person(m.Seats[0].User, m.Seats[0].Name), l.Person(m.Seats[1].User, m.Seats[1].Name)}
}

// The room for a name on a phone, in small letters: beside a store's count, and in a line of a table.
const besideStore, inTable = 24, 15

// InTable is Person for a line of a table, where a long name is cut.
func (l Look) InTable(u match.UserID, displayName string) string {
	if l.Language != words.English { // the words beside it are longer
		return l.within(inTable-3, u, displayName)
	}
	return l.within(inTable, u, displayName)
}

// Label returns a short name for a button or a choice, where no markdown is drawn.
func (l Look) Label(m match.Match, u match.UserID) string {
	side, _ := m.SideOf(u)
	if !match.IsPerson(u) {
		return l.Person(u, "")
	}
	return cmp.Or(words.Sentences(cut(inTable, words.Name(m.Seats[side].Name)), l.inMatch(m).tags[u]), u.String())
}

func (l Look) within(room int, u match.UserID, displayName string) string {
	return l.Person(u, cut(room-len(l.tags[u]), words.Name(displayName)))
}

// cut shortens a name to fit some room. It never splits what is drawn as one character, such as a flag.
func cut(room int, name string) string {
	for characters := graphemes.FromString(name); characters.Next(); {
		widest := 0
		for _, r := range characters.Value() {
			widest = max(widest, cells(r))
		}
		room -= widest
		if room < 0 {
			return name[:characters.Start()] + "…"
		}
	}
	return name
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
