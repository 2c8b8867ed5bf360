package fakediscord

import (
	"net/http"
	"time"
)

// nonceLife stands for the "few minutes" in which Discord remembers a nonce.
const nonceLife = 2 * time.Minute

func (s *Server) visibleChannel(c *call) (*channel, *refusal) {
	ch := s.channels[c.http.PathValue("channel")]
	if ch == nil || ch.deleted {
		return nil, unknownChannel
	}
	if g := s.guilds[ch.GuildID]; ch.context == contextPrivate || g != nil && !g.joined && !g.commandsOnly {
		return nil, missingAccess.blame("a user install gives no channel routes")
	}
	if s.outOf(ch.GuildID) || ch.excludesBot || !ch.permissions.has(ViewChannel) {
		return nil, missingAccess
	}
	return ch, nil
}

func (s *Server) getChannel(c *call) (any, *refusal) {
	ch, r := s.visibleChannel(c)
	if r != nil {
		return nil, r
	}
	return ch.Channel, nil
}

func (s *Server) outOf(guildID string) bool {
	g := s.guilds[guildID]
	return guildID != "" && (g == nil || g.removed || g.Unavailable)
}

func (s *Server) post(c *call) (any, *refusal) {
	ch, r := s.visibleChannel(c)
	if r != nil {
		return nil, r
	}
	var d draft
	if r := c.decode(&d); r != nil {
		return nil, r
	}
	if d.Flags&flagEphemeral != 0 {
		return nil, invalid("only a reply to an interaction can be ephemeral")
	}
	if r := s.refuseDM(ch); r != nil {
		return nil, r
	}
	if !ch.permissions.has(needed(ch, d, len(c.uploads))) {
		return nil, missingPermissions
	}
	if m := ch.nonces[d.Nonce]; d.EnforceNonce && m != nil && s.clock.Since(m.Created) < nonceLife {
		return m.clone(), nil
	}
	ref, r := s.reference(ch, d)
	if r != nil {
		return nil, r
	}
	m, r := s.create(c, ch, nil, d)
	if r != nil {
		return nil, r
	}
	if ref.MessageID != "" {
		m.Type, m.Reference = 19, ref
	}
	if d.Nonce != "" {
		ch.nonces[d.Nonce] = m
	}
	return m.clone(), nil
}

func needed(ch *channel, d draft, uploads int) Permissions {
	p := SendMessages
	if ch.Type == Thread || ch.Type == PrivateThread {
		p = SendMessagesInThreads
	}
	if len(d.Embeds) > 0 {
		p |= EmbedLinks
	}
	if uploads > 0 {
		p |= AttachFiles
	}
	return p
}

func (s *Server) reference(ch *channel, d draft) (Reference, *refusal) {
	switch ref := d.Reference; {
	case ref == nil:
	case !ch.permissions.has(ReadMessageHistory):
		return Reference{}, noHistory
	case s.publicMessage(ch, ref.MessageID) != nil:
		return Reference{ref.MessageID, ch.ID}, nil
	case ref.FailIfNotExists == nil || *ref.FailIfNotExists:
		return Reference{}, invalidBody
	}
	return Reference{}, nil
}

func (s *Server) publicMessage(ch *channel, id string) *Message {
	if m := s.messages[id]; m != nil && m.ChannelID == ch.ID && !m.Ephemeral() {
		return m
	}
	return nil
}

func (s *Server) channelMessage(c *call) (any, *refusal) {
	ch, r := s.visibleChannel(c)
	if r != nil {
		return nil, r
	}
	if c.Method == http.MethodGet && !ch.permissions.has(ReadMessageHistory) {
		return nil, missingAccess
	}
	return s.serveMessage(c, s.publicMessage(ch, c.http.PathValue("message")))
}

// serveMessage gets, edits or deletes m, which may be nil.
func (s *Server) serveMessage(c *call, m *Message) (any, *refusal) {
	if m == nil {
		return nil, unknownMessage
	}
	switch c.Method {
	case http.MethodDelete:
		if s.channels[m.ChannelID].archived && !m.Ephemeral() {
			return nil, threadArchived
		}
		s.remove(m)
		return nil, nil
	case http.MethodPatch:
		var d draft
		if r := c.decode(&d); r != nil {
			return nil, r
		}
		if r := s.edit(c, m, d); r != nil {
			return nil, r
		}
	}
	return m.clone(), nil
}
