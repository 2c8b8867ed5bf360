package fakediscord

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	flagSuppressEmbeds = 1 << 2
	flagEphemeral      = 1 << 6
	flagLoading        = 1 << 7
	flagSilent         = 1 << 12

	componentRow    = 1
	componentButton = 2
	componentSelect = 3

	styleLink = 5
)

// Message is a message by the bot. It marshals as Discord's message object.
type Message struct {
	ID          string       `json:"id"`
	Type        int          `json:"type"`
	ChannelID   string       `json:"channel_id"`
	Author      User         `json:"author"`
	Content     string       `json:"content"`
	Embeds      []Embed      `json:"embeds"`
	Components  []Component  `json:"components"`
	Attachments []Attachment `json:"attachments"`
	Flags       int          `json:"flags"`
	Created     time.Time    `json:"timestamp"`
	Edited      time.Time    `json:"edited_timestamp,omitzero"`
	Reference   Reference    `json:"message_reference,omitzero"`
	WebhookID   string       `json:"webhook_id,omitempty"`
	Origin      origin       `json:"interaction_metadata,omitzero"`

	// Owner is the id of the user whose interaction made the message, if any.
	Owner string `json:"-"`
	// Edits counts the changes since the message was made.
	Edits int `json:"-"`
	// Pinged is who was really notified: user ids, "&" and a role id,
	// "everyone" or "here". Only the content of a new, public message that was
	// not deferred notifies, and only as allowed_mentions permits.
	Pinged []string `json:"-"`
}

// origin is the interaction that made a message.
type origin struct {
	ID     string `json:"id"`
	Type   int    `json:"type"`
	User   User   `json:"user"`
	Owners owners `json:"authorizing_integration_owners"`
}

// Reference names the message that another replies to.
type Reference struct {
	MessageID string `json:"message_id"`
	ChannelID string `json:"channel_id,omitempty"`
}

// Embed is a card in a message.
type Embed struct {
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	URL         string       `json:"url,omitempty"`
	Color       int          `json:"color,omitempty"`
	Author      EmbedAuthor  `json:"author,omitzero"`
	Fields      []EmbedField `json:"fields,omitempty"`
	Footer      EmbedFooter  `json:"footer,omitzero"`
	Image       EmbedImage   `json:"image,omitzero"`
	Thumbnail   EmbedImage   `json:"thumbnail,omitzero"`
}

// EmbedAuthor is the line above an embed's title.
type EmbedAuthor struct {
	Name string `json:"name"`
}

// EmbedField is a titled paragraph.
type EmbedField struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline"`
}

// EmbedFooter is an embed's last line.
type EmbedFooter struct {
	Text string `json:"text"`
}

// EmbedImage is a picture. An attachment:// address is replaced by the
// attachment's URL.
type EmbedImage struct {
	URL string `json:"url"`
}

// Component is a row (Type 1), a button (2) or a select menu (3).
type Component struct {
	Type        int             `json:"type"`
	Components  []Component     `json:"components,omitempty"`
	CustomID    string          `json:"custom_id,omitempty"`
	Label       string          `json:"label,omitempty"`
	Style       int             `json:"style,omitempty"`
	URL         string          `json:"url,omitempty"`
	Disabled    bool            `json:"disabled,omitempty"`
	Emoji       *ComponentEmoji `json:"emoji,omitempty"`
	Placeholder string          `json:"placeholder,omitempty"`
	Options     []SelectOption  `json:"options,omitempty"`
}

// ComponentEmoji is the emoji on a button. Only a custom one has an ID.
type ComponentEmoji struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
}

// SelectOption is an entry in a select menu.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Attachment is an uploaded file, served at URL and by [Server.File].
type Attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
	ContentType string `json:"content_type"`
	Size        int    `json:"size"`
	URL         string `json:"url"`
}

// Ephemeral reports whether only Owner can see m.
func (m Message) Ephemeral() bool { return m.Flags&flagEphemeral != 0 }

// Loading reports whether m is a deferred reply that is not yet filled in.
func (m Message) Loading() bool { return m.Flags&flagLoading != 0 }

// Text is the content and the text of every embed, joined by newlines.
func (m Message) Text() string {
	parts := []string{m.Content}
	for _, e := range m.Embeds {
		parts = append(parts, e.texts()...)
	}
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), "\n")
}

func (e Embed) texts() []string {
	parts := []string{e.Author.Name, e.Title, e.Description}
	for _, f := range e.Fields {
		parts = append(parts, f.Name, f.Value)
	}
	return append(parts, e.Footer.Text)
}

// Buttons lists the buttons in reading order, disabled ones included.
func (m Message) Buttons() []Component { return m.controls(componentButton) }

// Button finds the first button whose label starts with prefix.
func (m Message) Button(prefix string) (Component, bool) {
	return find(m.Buttons(), func(b Component) bool { return strings.HasPrefix(b.Label, prefix) })
}

func (m Message) controls(kind int) []Component {
	var found []Component
	for _, row := range m.Components {
		for _, c := range row.Components {
			if c.Type == kind {
				found = append(found, c)
			}
		}
	}
	return found
}

func (m Message) clone() Message {
	m.Embeds = append([]Embed{}, m.Embeds...)
	for i := range m.Embeds {
		m.Embeds[i].Fields = slices.Clone(m.Embeds[i].Fields)
	}
	m.Components = cloneComponents(m.Components)
	m.Attachments = append([]Attachment{}, m.Attachments...)
	m.Pinged = slices.Clone(m.Pinged)
	return m
}

func cloneComponents(from []Component) []Component {
	to := make([]Component, len(from))
	for i, c := range from {
		c.Components, c.Options = cloneComponents(c.Components), slices.Clone(c.Options)
		if c.Emoji != nil {
			c.Emoji = new(*c.Emoji)
		}
		to[i] = c
	}
	return to
}

// Message returns a message as it is now, unless it is gone.
func (s *Server) Message(id string) (Message, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.messages[id]; m != nil {
		return m.clone(), true
	}
	return Message{}, false
}

// Messages returns what viewer sees in c, oldest first. The zero User sees
// only public messages.
func (s *Server) Messages(c Channel, viewer User) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	var seen []Message
	if ch := s.channels[c.ID]; ch != nil {
		for _, m := range ch.messages {
			if !m.Ephemeral() || m.Owner == viewer.ID {
				seen = append(seen, m.clone())
			}
		}
	}
	return seen
}

// File returns the bytes of an attachment or an emoji by its id, or nil.
func (s *Server) File(id string) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.files[id])
}

func compareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

func find[T any](list []T, match func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i], true
	}
	return found, false
}
