package fakediscord

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	ackDeadline  = 3 * time.Second
	tokenLife    = 15 * time.Minute
	maxFollowUps = 5 // by user install alone
	tokenPrefix  = "aW50ZXJhY3Rpb246"

	interactionCommand      = 2
	interactionComponent    = 3
	interactionAutocomplete = 4
)

// Ack is the type of an interaction's callback.
type Ack int

// The ways to acknowledge an interaction.
const (
	AckNone        Ack = 0
	AckReply       Ack = 4
	AckDeferReply  Ack = 5
	AckDeferUpdate Ack = 6
	AckUpdate      Ack = 7
	AckChoices     Ack = 8
)

var pairings = map[int][]Ack{
	interactionCommand:      {AckReply, AckDeferReply},
	interactionComponent:    {AckReply, AckDeferReply, AckDeferUpdate, AckUpdate},
	interactionAutocomplete: {AckChoices},
}

// Interaction follows one action by a user. It stays readable after its token
// has expired.
type Interaction struct {
	ID    string
	Token string

	server  *Server
	kind    int
	user    User
	owners  owners
	menu    bool // it came from the user menu
	private bool // every message that it makes is ephemeral
	channel *channel
	source  string     // the message clicked
	focus   OptionType // of the option being completed
	at      time.Time
	twice   bool // it may be delivered more than once

	// Guarded by the server's lock.
	ack       Ack
	original  string
	edits     int // of the message clicked, when the bot deferred
	created   []string
	followUps int
	choices   []Choice
	confused  bool // by a duplicate or a fault, so the bot cannot know if it has answered
	changed   signal
}

// Wait returns once the bot has acknowledged the interaction and, if it
// deferred, has sent or edited a message through it or the message clicked has
// changed. An interaction that is never answered waits until ctx ends.
func (it *Interaction) Wait(ctx context.Context) error {
	s := it.server
	if err := s.await(ctx, &it.changed, func() bool { return it.Ack() != AckNone }); err != nil {
		return fmt.Errorf("interaction not acknowledged: %w", err)
	}
	err := s.await(ctx, &it.channel.changed, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		m := s.messages[it.original]
		if it.ack == AckDeferUpdate {
			return len(it.created) > 0 || m == nil || m.Edits > it.edits
		}
		return m == nil || !m.Loading()
	})
	if err != nil {
		return fmt.Errorf("deferred interaction not completed: %w", err)
	}
	return nil
}

// Ack reports how the bot has acknowledged the interaction so far.
func (it *Interaction) Ack() Ack {
	it.server.mu.Lock()
	defer it.server.mu.Unlock()
	return it.ack
}

// Original returns, as it is now, the bot's reply or the message that it
// updated (callbacks 6 and 7).
func (it *Interaction) Original() (Message, bool) {
	it.server.mu.Lock()
	id := it.original
	it.server.mu.Unlock()
	return it.server.Message(id)
}

// Messages returns, as they are now, the reply and follow-ups that the
// interaction created and that still exist.
func (it *Interaction) Messages() []Message {
	it.server.mu.Lock()
	defer it.server.mu.Unlock()
	var list []Message
	for _, id := range it.created {
		if m := it.server.messages[id]; m != nil {
			list = append(list, m.clone())
		}
	}
	return list
}

// Choices returns the answer to an autocomplete.
func (it *Interaction) Choices() []Choice {
	it.server.mu.Lock()
	defer it.server.mu.Unlock()
	return slices.Clone(it.choices)
}

func (s *Server) dropExpired() {
	for len(s.byAge) > 0 && s.clock.Since(s.byAge[0].at) > tokenLife {
		delete(s.interactions, s.byAge[0].Token)
		s.byAge[0] = nil
		s.byAge = s.byAge[1:]
	}
}

type callbackBody struct {
	Type Ack `json:"type"`
	Data struct {
		draft
		Choices []Choice `json:"choices"`
	} `json:"data"`
}

type callbackResponse struct {
	Interaction struct {
		ID        string `json:"id"`
		Type      int    `json:"type"`
		MessageID string `json:"response_message_id,omitempty"`
		Loading   bool   `json:"response_message_loading"`
		Ephemeral bool   `json:"response_message_ephemeral"`
	} `json:"interaction"`
	Resource struct {
		Type    Ack      `json:"type"`
		Message *Message `json:"message,omitempty"`
	} `json:"resource"`
}

func (s *Server) callback(c *call) (any, *refusal) {
	it := s.interactions[c.http.PathValue("token")]
	switch {
	case it == nil || it.ID != c.http.PathValue("id"):
		return nil, unknownInteraction
	case it.ack != AckNone && it.confused:
		return nil, alreadyAcknowledged
	case it.ack != AckNone:
		return nil, alreadyAcknowledged.blame("acknowledged twice")
	case s.clock.Since(it.at) > ackDeadline:
		return nil, unknownInteraction
	}
	var body callbackBody
	if r := c.decode(&body); r != nil {
		return nil, r
	}
	if !slices.Contains(pairings[it.kind], body.Type) {
		return nil, invalid("callback %d cannot answer an interaction of type %d", body.Type, it.kind)
	}
	if r := s.acknowledge(c, it, body); r != nil {
		return nil, r
	}
	it.ack = body.Type
	it.changed.fire()
	it.channel.changed.fire()
	if wanted, _ := strconv.ParseBool(c.http.URL.Query().Get("with_response")); !wanted {
		return nil, nil
	}
	var res callbackResponse
	res.Interaction.ID, res.Interaction.Type, res.Resource.Type = it.ID, it.kind, it.ack
	if m := s.messages[it.original]; m != nil {
		res.Interaction.MessageID, res.Interaction.Loading, res.Interaction.Ephemeral = m.ID, m.Loading(), m.Ephemeral()
		if it.ack == AckReply || it.ack == AckUpdate {
			res.Resource.Message = new(m.clone())
		}
	}
	return res, nil
}

func (s *Server) acknowledge(c *call, it *Interaction, body callbackBody) *refusal {
	d := body.Data.draft
	switch body.Type {
	case AckReply:
		m, r := s.create(c, it.channel, it, d)
		if r != nil {
			return r
		}
		it.original = m.ID
	case AckDeferReply:
		if d.Flags&^flagEphemeral != 0 {
			return invalid("a deferred reply takes no flag but ephemeral")
		}
		m := s.blank(it.channel, it, d.Flags|flagLoading)
		if r := it.channel.accepts(m); r != nil {
			return r
		}
		s.insert(it.channel, it, m)
		it.original = m.ID
	case AckDeferUpdate:
		it.original = it.source
		if m := s.messages[it.source]; m != nil {
			it.edits = m.Edits
		}
	case AckUpdate:
		m := s.messages[it.source]
		if m == nil {
			return unknownMessage
		}
		if r := s.edit(c, m, d); r != nil {
			return r
		}
		it.original = m.ID
	default:
		var p problems
		p.require(body.Data.Choices != nil, "choices is missing")
		p.choices(body.Data.Choices, it.focus)
		if r := p.refusal(); r != nil {
			return r
		}
		it.choices = body.Data.Choices
	}
	return nil
}

func (s *Server) webhook(c *call) (*Interaction, *refusal) {
	s.dropExpired()
	token := c.http.PathValue("token")
	it := s.interactions[token]
	switch {
	case it == nil && strings.HasPrefix(token, tokenPrefix):
		return nil, expiredToken
	case it == nil:
		return nil, unknownWebhook.blame("no interaction has this token")
	case it.ack == AckNone && !it.confused && s.clock.Since(it.at) <= ackDeadline:
		return nil, unknownWebhook.blame("the interaction has not been acknowledged")
	case it.ack == AckNone || it.ack == AckChoices:
		return nil, unknownWebhook
	}
	return it, nil
}

func (s *Server) followUp(c *call) (any, *refusal) {
	var d draft
	it, r := s.webhook(c)
	if r = cmp.Or(r, c.decode(&d)); r != nil {
		return nil, r
	}
	m := s.messages[it.original]
	switch {
	case it.ack == AckDeferReply && m != nil && m.Loading():
		r = s.edit(c, m, d)
	case it.owners.userAlone() && it.followUps == maxFollowUps:
		r = tooManyFollowUps
	default:
		if m, r = s.create(c, it.channel, it, d); r == nil {
			it.followUps++
		}
	}
	if r != nil {
		return nil, r
	}
	return m.clone(), nil
}

func (s *Server) webhookMessage(c *call) (any, *refusal) {
	it, r := s.webhook(c)
	if r != nil {
		return nil, r
	}
	id := c.http.PathValue("message")
	if id == "@original" {
		id = it.original
	} else if id != it.original && !slices.Contains(it.created, id) {
		return nil, unknownMessage.blame("message %s does not belong to this interaction", id)
	}
	return s.serveMessage(c, s.messages[id])
}
