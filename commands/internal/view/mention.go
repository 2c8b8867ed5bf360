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
	mention := func(text string, limit int) string {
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
	}
	m.Content, m.Embeds = mention(m.Content, maxContent), slices.Clone(m.Embeds)
	for i, original := range m.Embeds {
		e := *original
		e.Description, e.Fields = mention(e.Description, maxDescription), nil
		for _, f := range original.Fields {
			e.Fields = append(e.Fields, &discordgo.MessageEmbedField{Name: f.Name, Value: mention(f.Value, maxField)})
		}
		m.Embeds[i] = &e
	}
	return m
}
