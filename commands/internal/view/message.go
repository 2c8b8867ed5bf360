// Package view owns the drawing that commands share: messages, names, boards and refusals. It knows no button.
//
// People appear by name, escaped so that it stays text, and as a mention only to be pinged. A board is
// plain message content, which needs no permission to embed links.
package view

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/words"
)

// Message is a whole message: sending it as an edit leaves nothing of the old one.
type Message struct {
	Content string
	Embeds  []*discordgo.MessageEmbed
	Rows    [][]discordgo.Button
	Files   []File
	// Ping and PingToo are the only users whom the message may notify, or 0.
	Ping, PingToo match.UserID
	// PingRole is the only role that it may notify, or 0.
	PingRole match.RoleID
	// InUnicode, if the message may use the bot's own emoji, returns it without them.
	InUnicode func() Message
	// Nameless, if set, returns the message with mentions in place of names, for a server whose AutoMod refuses one.
	Nameless func() Message
}

// File is an attachment.
type File struct {
	Name        string
	Data        []byte
	Description string // for screen readers
}

// Text returns a message of words alone.
func Text(s string) Message { return Message{Content: s} }

const woodColour = 0xC8873A

// Embed returns an embed in the bot's colour.
func Embed(title string, lines ...string) *discordgo.MessageEmbed {
	return &discordgo.MessageEmbed{Title: title, Description: Lines(lines...), Color: woodColour}
}

// Embedded returns a message of one embed.
func Embedded(e *discordgo.MessageEmbed, rows ...[]discordgo.Button) Message {
	return Message{Embeds: []*discordgo.MessageEmbed{e}, Rows: rows}
}

// AddField adds a titled part to an embed.
func AddField(e *discordgo.MessageEmbed, name string, lines ...string) {
	e.Fields = append(e.Fields, &discordgo.MessageEmbedField{Name: name, Value: Lines(lines...)})
}

// Join puts sep between the parts that are not empty.
func Join(sep string, parts ...string) string {
	kept := make([]string, 0, 8)
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, sep)
}

// Lines puts each part that is not empty on a line.
func Lines(lines ...string) string { return Join("\n", lines...) }

// Small returns a line as small print, or "" if it is empty.
func Small(line string) string {
	if line == "" {
		return ""
	}
	return "-# " + line
}

// Bullets makes a list of some lines.
func Bullets(lines ...string) string { return "- " + Join("\n- ", lines...) }

// Dotted puts the parts that are not empty side by side.
func Dotted(parts ...string) string { return Join(" · ", parts...) }

// Link returns an address as a message of the catalogue takes it. The brackets keep Discord from showing a preview.
func Link(address string) string { return "<" + address + ">" }

// Where names a match's channel. Discord draws the mention of a private one as unknown.
func (l Look) Where(m match.Match) string {
	switch m.Place.Kind {
	case match.BotChat:
		return l.Text("games.bot_dm")
	case match.PrivateChat:
		return l.Text("games.private_chat")
	default:
		return "<#" + m.Channel.String() + ">"
	}
}

// ClockKey returns the key of a clock's name.
func ClockKey(c match.Clock) words.Key { return words.Key("clock." + c) }

// Month returns a month's name and year. Discord has no timestamp for that.
func (l Look) Month(m monthly.Month) string {
	return l.Say(words.Key("month_name."+strconv.Itoa(int(m.Start().Month()))), words.Args{Number: m.Start().Year()})
}

// Relative returns a time that Discord keeps counting down by itself, as "in 2 hours".
func Relative(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":R>" }

// Date returns the UTC day that begins at start, for Discord to write in each reader's language and time zone.
// At 10:30 UTC the date is the same from Hawaii to New Zealand.
func Date(start time.Time) string {
	return fmt.Sprintf("<t:%d:D>", start.Add(10*time.Hour+30*time.Minute).Unix())
}
