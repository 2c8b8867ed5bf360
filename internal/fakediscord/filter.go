package fakediscord

import (
	"net/http"
	"slices"
	"strings"
)

var (
	blockedByAutoMod = &refusal{status: http.StatusBadRequest, Code: 200000, Message: "Message was blocked by automatic moderation"}
	harmfulLink      = &refusal{status: http.StatusBadRequest, Code: 240000, Message: "Message blocked by harmful links filter"}
	uploadsLimited   = &refusal{status: http.StatusForbidden, Code: 400001, Message: "Access to file uploads has been limited for this guild"}
)

// filter is what one server does to the bot's messages.
type filter struct {
	keyword                     string
	noEmoji, noUploads, noLinks bool
}

// AutoMod has a server block messages that hold a keyword.
func (s *Server) AutoMod(g Guild, keyword string) {
	s.update(func() { s.guilds[g.ID].filter.keyword = keyword })
}

// ForbidEmoji makes the application's emoji unusable in a server. Messages still go through, with ":name:" for each.
func (s *Server) ForbidEmoji(g Guild) { s.update(func() { s.guilds[g.ID].filter.noEmoji = true }) }

// LimitUploads has a server refuse every message with a file.
func (s *Server) LimitUploads(g Guild) { s.update(func() { s.guilds[g.ID].filter.noUploads = true }) }

// FilterLinks has a server refuse every message with a link.
func (s *Server) FilterLinks(g Guild) { s.update(func() { s.guilds[g.ID].filter.noLinks = true }) }

// screen passes a message through its server's filter.
func (s *Server) screen(m *Message) *refusal {
	s.checkCommandMentions(m.Text())
	g := s.guilds[s.channels[m.ChannelID].GuildID]
	switch {
	case g == nil:
	case g.filter.keyword != "" && strings.Contains(m.Text(), g.filter.keyword):
		return blockedByAutoMod
	case g.filter.noUploads && len(m.Attachments) > 0:
		return uploadsLimited
	case g.filter.noLinks && strings.Contains(m.Text(), "https://"):
		return harmfulLink
	case g.filter.noEmoji:
		rewrite := func(text *string) { *text = emojiMarkup.ReplaceAllString(*text, "$1") }
		rewrite(&m.Content)
		m.Embeds = slices.Clone(m.Embeds)
		for i := range m.Embeds {
			e := &m.Embeds[i]
			rewrite(&e.Description)
			e.Fields = slices.Clone(e.Fields)
			for j := range e.Fields {
				rewrite(&e.Fields[j].Value)
			}
		}
	}
	return nil
}
