package view

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// namedCommand matches a command as the catalogue writes it. A name never does, since its backticks are escaped.
var namedCommand = regexp.MustCompile("`/([a-z-]+) [a-z]+`")

// Tappable returns the message with each command that it names drawn as one that can be tapped. The ids are
// Discord's, by command name. A command with no id stays as it is, and so does a text that would grow too long.
func (m Message) Tappable(ids map[string]string) Message {
	return m.rewritten(func(text string, limit int) string {
		if !strings.Contains(text, "`/") {
			return text
		}
		tappable := namedCommand.ReplaceAllStringFunc(text, func(code string) string {
			if id := ids[namedCommand.FindStringSubmatch(code)[1]]; id != "" {
				return "<" + strings.Trim(code, "`") + ":" + id + ">"
			}
			return code
		})
		if length(tappable) > limit {
			return text
		}
		return tappable
	})
}

// link matches an address as the catalogue writes it, with the words that stand for it, if any.
var link = regexp.MustCompile(`\[([^\[\]]*)\]\(<https?://[^>]*>\)|<https?://[^>]*>`)

// Bare returns the message without its pictures, files and links, for a server that refuses those.
func (m Message) Bare() Message {
	m = m.rewritten(func(text string, _ int) string { return link.ReplaceAllString(text, "$1") })
	m.Files = nil
	for _, e := range m.Embeds {
		e.Image = nil
	}
	return m
}

// rewritten returns a copy of the message with each text changed. change is also given the text's limit.
func (m Message) rewritten(change func(text string, limit int) string) Message {
	m.Content, m.Embeds = change(m.Content, maxContent), slices.Clone(m.Embeds)
	for i, original := range m.Embeds {
		e := *original
		e.Description, e.Fields = change(e.Description, maxDescription), nil
		for _, f := range original.Fields {
			e.Fields = append(e.Fields, &discordgo.MessageEmbedField{Name: f.Name, Value: change(f.Value, maxField)})
		}
		m.Embeds[i] = &e
	}
	return m
}
