package fakediscord

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ErrOffline means that the bot has no gateway session, live or resumable, to
// receive an interaction.
var ErrOffline = errors.New("the bot is offline")

type member struct {
	User          *User       `json:"user,omitempty"`
	Nick          string      `json:"nick,omitempty"`
	Roles         [0]string   `json:"roles"`
	JoinedAt      time.Time   `json:"joined_at"`
	Permissions   Permissions `json:"permissions,string"`
	TimedOutUntil time.Time   `json:"communication_disabled_until,omitzero"`
}

func (u User) member() member {
	return member{Nick: u.Nick, JoinedAt: time.UnixMilli(snowflakeEpoch).UTC(), Permissions: u.Permissions, TimedOutUntil: u.TimedOutUntil}
}

type resolved struct {
	Users   map[string]User   `json:"users"`
	Members map[string]member `json:"members,omitempty"`
	Roles   map[string]Role   `json:"roles,omitempty"`
}

type interactionData struct {
	ID            string       `json:"id,omitempty"`
	Name          string       `json:"name,omitempty"`
	Type          int          `json:"type,omitempty"`
	GuildID       string       `json:"guild_id,omitempty"`
	Options       []wireOption `json:"options,omitempty"`
	Resolved      *resolved    `json:"resolved,omitempty"`
	TargetID      string       `json:"target_id,omitempty"`
	CustomID      string       `json:"custom_id,omitempty"`
	ComponentType int          `json:"component_type,omitempty"`
}

type payload struct {
	ID             string          `json:"id"`
	ApplicationID  string          `json:"application_id"`
	Type           int             `json:"type"`
	Token          string          `json:"token"`
	Version        int             `json:"version"`
	Data           interactionData `json:"data"`
	GuildID        string          `json:"guild_id,omitempty"`
	ChannelID      string          `json:"channel_id"`
	Channel        Channel         `json:"channel"`
	Member         *member         `json:"member,omitempty"`
	User           *User           `json:"user,omitempty"`
	Message        *Message        `json:"message,omitempty"`
	AppPermissions Permissions     `json:"app_permissions,string"`
	Locale         string          `json:"locale"`
	GuildLocale    string          `json:"guild_locale,omitempty"`
	Context        int             `json:"context"`
	Entitlements   [0]string       `json:"entitlements"`
	Owners         owners          `json:"authorizing_integration_owners"`
	SizeLimit      int             `json:"attachment_size_limit"`

	focus OptionType
}

// DeliverBy hands each interaction's JSON to send instead of the gateway; nil
// restores the gateway. send runs outside the lock, in the goroutine of the
// user's action. It may deliver more than once, so a second acknowledgement is
// no violation.
func (s *Server) DeliverBy(send func(payload []byte)) { s.update(func() { s.deliver = send }) }

// Command has u run a command such as "mancala challenge". It fails where
// Discord's client would not send it, and does not wait for the answer.
func (s *Server) Command(u User, c Channel, command string, options ...Option) (*Interaction, error) {
	return s.submit(u, c, interactionCommand, command, &form{server: s, given: options})
}

// Autocomplete has u type focused into a command, with others filled in.
func (s *Server) Autocomplete(u User, c Channel, command string, focused Option, others ...Option) (*Interaction, error) {
	f := &form{server: s, given: append(slices.Clone(others), focused), focused: focused.Name}
	return s.submit(u, c, interactionAutocomplete, command, f)
}

func (s *Server) submit(u User, c Channel, kind int, command string, f *form) (*Interaction, error) {
	return s.act(u, c.ID, func(ch *channel) (payload, error) {
		name, rest, _ := strings.Cut(strings.TrimPrefix(command, "/"), " ")
		cmd, by, err := s.findCommand(u, ch, SlashCommand, name)
		if err != nil {
			return payload{}, err
		}
		data := interactionData{ID: cmd.ID, Name: cmd.Name, Type: cmd.Type, GuildID: cmd.GuildID}
		if data.Options, err = f.fill(cmd.Options, strings.Fields(rest)); err != nil {
			return payload{}, fmt.Errorf("%s: %w", command, err)
		}
		if len(f.resolved)+len(f.roles) > 0 && kind == interactionCommand {
			data.Resolved = ch.resolve(f.resolved...)
			data.Resolved.Roles = f.roles
		}
		return payload{Type: kind, Data: data, Owners: by, focus: f.focus}, nil
	})
}

// UserMenu has u pick a command from target's menu. Like Command, it fails
// where Discord's client would not offer it, and does not wait for the answer.
func (s *Server) UserMenu(u User, c Channel, command string, target User) (*Interaction, error) {
	return s.act(u, c.ID, func(ch *channel) (payload, error) {
		cmd, by, err := s.findCommand(u, ch, UserCommand, command)
		if err != nil {
			return payload{}, err
		}
		named, ok := s.users[target.ID]
		if !ok {
			return payload{}, fmt.Errorf("no user %q", target.ID)
		}
		data := interactionData{ID: cmd.ID, Name: cmd.Name, Type: cmd.Type, GuildID: cmd.GuildID, TargetID: named.ID, Resolved: ch.resolve(named)}
		return payload{Type: interactionCommand, Data: data, Owners: by}, nil
	})
}

func (ch *channel) resolve(users ...User) *resolved {
	r := &resolved{Users: map[string]User{}, Members: map[string]member{}}
	for _, u := range users {
		r.Users[u.ID] = u
		if ch.context == contextGuild && !u.Left {
			r.Members[u.ID] = u.member()
		}
	}
	return r
}

// Click has u press the button with this custom id or, failing that, the first
// whose label starts with it. The button is taken from m, which may be
// outdated or even deleted. Click does not wait for the answer.
func (s *Server) Click(u User, m Message, button string) (*Interaction, error) {
	b, ok := find(m.Buttons(), func(b Component) bool { return b.CustomID == button })
	if !ok {
		b, ok = m.Button(button)
	}
	if !ok || b.Style == styleLink {
		return nil, fmt.Errorf("no button %q on message %q", button, m.Text())
	}
	return s.press(u, m, b)
}

func (s *Server) press(u User, m Message, c Component) (*Interaction, error) {
	if c.Disabled {
		return nil, fmt.Errorf("%q (%s) is disabled", c.Label, c.CustomID)
	}
	if m.Ephemeral() && m.Owner != u.ID {
		return nil, fmt.Errorf("%s cannot see message %s", u.Name, m.ID)
	}
	return s.act(u, m.ChannelID, func(ch *channel) (payload, error) {
		if current := s.messages[m.ID]; current != nil {
			m = current.clone()
		}
		data := interactionData{CustomID: c.CustomID, ComponentType: c.Type}
		by, err := s.authorizePress(u, ch, m)
		return payload{Type: interactionComponent, Data: data, Message: &m, Owners: by}, err
	})
}

// act sends the interaction that build describes under the lock.
func (s *Server) act(u User, channelID string, build func(*channel) (payload, error)) (*Interaction, error) {
	s.mu.Lock()
	it, data, err := s.begin(u, channelID, build)
	deliver := s.deliver
	if err == nil && deliver == nil {
		sent := s.dispatch(it.channel.GuildID, 0, "INTERACTION_CREATE", data)
		it.confused = sent > 1
		if sent == 0 {
			it, err = nil, ErrOffline
		}
	}
	s.mu.Unlock()
	if err == nil && deliver != nil {
		deliver(data)
	}
	return it, err
}

func (s *Server) begin(u User, channelID string, build func(*channel) (payload, error)) (*Interaction, []byte, error) {
	ch := s.channels[channelID]
	switch {
	case ch == nil || ch.deleted || ch.GuildID != "" && s.guilds[ch.GuildID].Unavailable:
		return nil, nil, fmt.Errorf("channel %q is gone, or its guild is unavailable", channelID)
	case !ch.admits(u):
		return nil, nil, fmt.Errorf("%s is not in this conversation", u.Name)
	}
	p, err := build(ch)
	if err != nil {
		return nil, nil, err
	}
	if ch.locked && p.Type != interactionComponent {
		return nil, nil, errors.New("the thread is locked")
	}
	p.ID = s.newID()
	p.Token, p.ApplicationID, p.Version, p.Locale, p.SizeLimit = tokenPrefix+p.ID, AppID, 1, cmp.Or(u.Locale, "en-US"), maxFile
	p.GuildID, p.ChannelID, p.Channel, p.AppPermissions = ch.GuildID, ch.ID, ch.Channel, s.appPermissions(ch)
	if p.Context = ch.context; p.Context != contextGuild {
		p.User = &u
	} else {
		p.Member, p.GuildLocale = new(u.member()), cmp.Or(s.guildLocales[ch.GuildID], "en-US")
		p.Member.User = &u
	}
	it := &Interaction{
		ID: p.ID, Token: p.Token, server: s, kind: p.Type, user: u, owners: p.Owners, channel: ch,
		menu: p.Data.Type == UserCommand, private: p.Owners.forcesPrivate(u, ch),
		focus: p.focus, at: s.clock.Now(), confused: s.deliver != nil, twice: s.deliver != nil || s.gateway.twice,
	}
	if p.Message != nil {
		it.source = p.Message.ID
	}
	s.dropExpired()
	s.interactions[it.Token] = it
	s.byAge = append(s.byAge, it)
	return it, encode(p), nil
}
