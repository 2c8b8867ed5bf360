// Package view owns the drawing that commands share: messages, names, boards and refusals. It knows no button.
//
// People appear by name, escaped so that it stays text, and as a mention only to be pinged. A board is
// plain message content, which needs no permission to embed links.
package view

import (
	"fmt"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/internal/match"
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
	// InUnicode, if the message may use the bot's own emoji, returns it without them.
	InUnicode func() Message
}

// File is an attachment.
type File struct {
	Name string
	Data []byte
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
	var b strings.Builder
	for _, part := range parts {
		if part != "" && b.Len() > 0 {
			b.WriteString(sep)
		}
		b.WriteString(part)
	}
	return b.String()
}

// Lines puts each part that is not empty on a line.
func Lines(lines ...string) string { return Join("\n", lines...) }

// Dotted puts the parts that are not empty side by side.
func Dotted(parts ...string) string { return Join(" · ", parts...) }

// Link returns text that leads to the match's message, or the bare text if it has none.
func Link(text string, m match.Match) string {
	if m.Display.Message == 0 {
		return text
	}
	return "[" + text + "](<" + m.Link() + ">)"
}

// Where names a match's channel. Discord draws the mention of a private one as unknown.
func Where(m match.Match) string {
	switch m.Place.Kind {
	case match.BotChat:
		return "your chat with me"
	case match.PrivateChat:
		return "a private chat"
	default:
		return "<#" + m.Channel.String() + ">"
	}
}

// ClockName returns the time for a move in words.
func ClockName(c match.Clock) string {
	const day = 24 * time.Hour
	switch d := c.Duration(); {
	case d >= day:
		return words.Count(int(d/day), "day")
	case d >= time.Hour:
		return words.Count(int(d/time.Hour), "hour")
	default:
		return words.Count(int(d/time.Minute), "minute")
	}
}

// Relative returns a time that Discord keeps counting down by itself, as "in 2 hours".
func Relative(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }
