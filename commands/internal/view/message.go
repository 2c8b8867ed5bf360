// Package view owns what players see: it turns matches and records into messages.
//
// People appear by name, escaped so that it stays text, and as a mention only to be pinged. A board is
// plain message content, which needs no permission to embed links.
package view

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
)

// Message is a whole message: sending it as an edit leaves nothing of the old one.
type Message struct {
	Content string
	Embeds  []*discordgo.MessageEmbed
	Rows    []buttonRow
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

func embed(title string, lines ...string) *discordgo.MessageEmbed {
	return &discordgo.MessageEmbed{Title: title, Description: joinLines(lines...), Color: woodColour}
}

func embedded(e *discordgo.MessageEmbed, rows ...buttonRow) Message {
	return Message{Embeds: []*discordgo.MessageEmbed{e}, Rows: rows}
}

func addField(e *discordgo.MessageEmbed, name string, lines ...string) {
	e.Fields = append(e.Fields, &discordgo.MessageEmbedField{Name: name, Value: joinLines(lines...)})
}

type buttonRow = []discordgo.Button

func row(buttons ...discordgo.Button) buttonRow { return buttons }

func styled(style discordgo.ButtonStyle, label string, id button.ID) discordgo.Button {
	return discordgo.Button{Style: style, Label: label, CustomID: id.String()}
}

func grey(label string, id button.ID) discordgo.Button {
	return styled(discordgo.SecondaryButton, label, id)
}

func enabledIf(ok bool, b discordgo.Button) discordgo.Button {
	b.Disabled = !ok
	return b
}

// pager returns the buttons for the pages around the one in id, or none if it is the only page.
func pager(id button.ID, more bool) []buttonRow {
	if id.Page == 0 && !more {
		return nil
	}
	previous, next := id, id
	previous.Page, next.Page = max(id.Page-1, 0), id.Page+1
	return []buttonRow{row(enabledIf(id.Page > 0, grey("Previous", previous)), enabledIf(more, grey("Next", next)))}
}

// confirm asks before something that cannot be undone.
func confirm(question, yes string, id button.ID) Message {
	return Message{Content: question, Rows: []buttonRow{
		row(styled(discordgo.DangerButton, yes, id), grey("Cancel", button.ID{Verb: button.Cancel})),
	}}
}

// join puts sep between the parts that are not empty.
func join(sep string, parts ...string) string {
	var b strings.Builder
	for _, part := range parts {
		if part != "" && b.Len() > 0 {
			b.WriteString(sep)
		}
		b.WriteString(part)
	}
	return b.String()
}

func joinLines(lines ...string) string { return join("\n", lines...) }

func dotted(parts ...string) string { return join(" · ", parts...) }

// link returns text that leads to the match's message, or the bare text if it has none.
func link(text string, m match.Match) string {
	if m.Display.Message == 0 {
		return text
	}
	return fmt.Sprintf("[%s](<https://discord.com/channels/%v/%v/%v>)", text, m.Guild, m.Channel, m.Display.Message)
}
