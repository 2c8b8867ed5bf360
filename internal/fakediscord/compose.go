package fakediscord

import (
	"cmp"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A draft is the body of a send or an edit. A field that is absent or null
// leaves the message as it was, which is the reading least kind to the bot.
type draft struct {
	Content         *string          `json:"content"`
	Embeds          []Embed          `json:"embeds"`
	Components      []Component      `json:"components"`
	Attachments     []attachmentRef  `json:"attachments"`
	AllowedMentions *allowedMentions `json:"allowed_mentions"`
	Flags           int              `json:"flags"`
	Nonce           scalar           `json:"nonce"`
	EnforceNonce    bool             `json:"enforce_nonce"`
	Reference       *struct {
		Reference
		FailIfNotExists *bool `json:"fail_if_not_exists"`
	} `json:"message_reference"`
}

type attachmentRef struct {
	ID          scalar `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description"`
}

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []string `json:"users"`
	Roles []string `json:"roles"`
}

var mention = regexp.MustCompile(`<@!?(\d+)>|<@&(\d+)>|@(everyone|here)`)

func (a allowedMentions) pinged(content string) []string {
	var who []string
	for _, m := range mention.FindAllStringSubmatch(content, -1) {
		user, role, crowd := m[1], m[2], m[3]
		switch {
		case user != "" && (slices.Contains(a.Parse, "users") || slices.Contains(a.Users, user)):
			who = append(who, user)
		case role != "" && (slices.Contains(a.Parse, "roles") || slices.Contains(a.Roles, role)):
			who = append(who, "&"+role)
		case crowd != "" && slices.Contains(a.Parse, "everyone"):
			who = append(who, crowd)
		}
	}
	slices.Sort(who)
	return slices.Compact(who)
}

// blank starts a message, as a reply to it unless that is nil.
func (s *Server) blank(ch *channel, it *Interaction, flags int) *Message {
	m := &Message{ID: s.newID(), ChannelID: ch.ID, Author: botUser, Created: s.clock.Now().UTC(), Flags: flags}
	if it != nil {
		m.Owner, m.WebhookID, m.Origin = it.user.ID, AppID, origin{it.ID, it.kind, it.user, it.owners}
		if it.menu {
			m.Type = 23
		} else if it.kind == interactionCommand {
			m.Type = 20
		}
		if it.private {
			m.Flags |= flagEphemeral
		}
	}
	return m
}

func (s *Server) create(c *call, ch *channel, it *Interaction, d draft) (*Message, *refusal) {
	allowed := allowedMentions{Parse: []string{"users"}}
	if it == nil {
		allowed.Parse = append(allowed.Parse, "roles", "everyone")
	}
	m := s.blank(ch, it, d.Flags)
	if r := ch.accepts(m); r != nil {
		return nil, r
	}
	if r := s.apply(c, m, d); r != nil {
		return nil, r
	}
	if m.Flags&(flagEphemeral|flagSilent) == 0 {
		m.Pinged = slices.DeleteFunc(cmp.Or(d.AllowedMentions, &allowed).pinged(m.Content), func(who string) bool {
			role, known := s.roles[strings.TrimPrefix(who, "&")]
			return known && !role.Mentionable && !ch.permissions.has(mentionEveryone)
		})
	}
	s.insert(ch, it, m)
	return m, nil
}

func (ch *channel) accepts(m *Message) *refusal {
	switch {
	case ch.deleted:
		return unknownChannel
	case ch.locked && !m.Ephemeral():
		return threadLocked
	}
	return nil
}

func (s *Server) insert(ch *channel, it *Interaction, m *Message) {
	s.messages[m.ID] = m
	ch.messages = append(ch.messages, m)
	ch.archived = ch.archived && m.Ephemeral()
	ch.changed.fire()
	if it != nil {
		it.created = append(it.created, m.ID)
	}
}

func (s *Server) edit(c *call, m *Message, d draft) *refusal {
	ch := s.channels[m.ChannelID]
	switch {
	case ch.archived && !m.Ephemeral():
		return threadArchived
	case s.limitOldEdits && c.Method == http.MethodPatch && s.clock.Since(m.Created) > time.Hour:
		return tooManyEdits
	}
	if r := s.apply(c, m, d); r != nil {
		return r
	}
	if d.Flags&flagEphemeral != 0 && !m.Ephemeral() {
		s.violate("%s: a public message cannot become ephemeral, so everyone saw this", c.route)
	}
	m.Flags &^= flagLoading
	m.Edited = s.clock.Now().UTC()
	m.Edits++
	ch.changed.fire()
	return nil
}

func (s *Server) remove(m *Message) {
	ch := s.channels[m.ChannelID]
	i, _ := slices.BinarySearchFunc(ch.messages, m, func(a, b *Message) int { return compareIDs(a.ID, b.ID) })
	ch.messages = slices.Delete(ch.messages, i, i+1)
	delete(s.messages, m.ID)
	for _, a := range m.Attachments {
		delete(s.files, a.ID)
	}
	ch.changed.fire()
}

// apply changes m as d says, or not at all.
func (s *Server) apply(c *call, m *Message, d draft) *refusal {
	next := *m
	if d.Content != nil {
		next.Content = strings.TrimSpace(*d.Content)
	}
	if d.Components != nil {
		next.Components = d.Components
	}
	added, r := s.attach(c, &next, d.Attachments)
	if r != nil {
		return r
	}
	if d.Embeds != nil {
		next.Embeds = d.Embeds
		if r := next.linkImages(); r != nil {
			return r
		}
	}
	if r := cmp.Or(checkDraft(d), checkMessage(next), s.checkEmojiUse(c, next)); r != nil {
		return r
	}
	if r := s.screen(&next); r != nil {
		return r
	}
	if d.AllowedMentions == nil {
		s.violate("%s: allowed_mentions is missing", c.route)
	}
	for _, a := range m.Attachments {
		if !slices.Contains(next.Attachments, a) {
			delete(s.files, a.ID)
		}
	}
	maps.Copy(s.files, added)
	*m = next
	return nil
}

// attach gives m the files that refs keep and the ones that c uploads, and
// returns the bytes of the latter by id.
func (s *Server) attach(c *call, m *Message, refs []attachmentRef) (map[string][]byte, *refusal) {
	var list []Attachment
	if refs == nil {
		list = slices.Clone(m.Attachments)
	}
	for _, ref := range refs {
		if a, ok := find(m.Attachments, func(a Attachment) bool { return a.ID == string(ref.ID) }); ok {
			list = append(list, a)
		} else if !slices.ContainsFunc(c.uploads, func(u upload) bool { return u.id == ref.ID }) {
			return nil, invalid("attachment %q is neither uploaded nor on the message", ref.ID)
		}
	}
	added := map[string][]byte{}
	for _, u := range c.uploads {
		ref, listed := find(refs, func(r attachmentRef) bool { return r.ID == u.id })
		if refs != nil && !listed && c.version >= 10 {
			s.violate("%s: files[%s] is dropped because attachments omits it", c.route, u.id)
			continue
		}
		id, name := s.newID(), cmp.Or(ref.Filename, u.name)
		added[id] = u.data
		list = append(list, Attachment{
			ID: id, Filename: name, Description: ref.Description, Size: len(u.data),
			ContentType: http.DetectContentType(u.data), URL: s.URL() + "/attachments/" + id + "/" + name,
		})
	}
	m.Attachments = list
	return added, nil
}

func (m *Message) linkImages() *refusal {
	for i := range m.Embeds {
		for _, image := range []*EmbedImage{&m.Embeds[i].Image, &m.Embeds[i].Thumbnail} {
			name, ok := strings.CutPrefix(image.URL, "attachment://")
			if !ok {
				continue
			}
			a, ok := find(m.Attachments, func(a Attachment) bool { return a.Filename == name })
			if !ok {
				return invalid("an embed shows %s, which is not attached", image.URL)
			}
			image.URL = a.URL
		}
	}
	return nil
}
