package fakediscord

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// The installation contexts, and the interaction contexts.
const (
	guildInstall = 0
	userInstall  = 1

	contextGuild   = 0
	contextBotDM   = 1
	contextPrivate = 2
)

// owners are the installations that authorize an interaction.
type owners struct {
	Guild string `json:"0,omitempty"` // "0" in the bot's DM
	User  string `json:"1,omitempty"`
}

func (o owners) userAlone() bool { return o.Guild == "" }

// Install has users add the application to their own accounts. It counts only
// while the [Portal] allows it.
func (s *Server) Install(users ...User) {
	s.update(func() {
		for _, u := range users {
			s.installed[u.ID] = true
		}
	})
}

func (s *Server) hasInstalled(userID string) bool {
	return s.installed[userID] && !s.portal.NoUserInstall
}

func (s *Server) sharesGuild(u User) bool {
	for _, g := range s.guilds {
		if !g.removed && !u.Left {
			return true
		}
	}
	return false
}

// installations are those that u can use in ch.
func (s *Server) installations(u User, ch *channel) owners {
	var o owners
	switch {
	case ch.context == contextGuild && (!s.outOf(ch.GuildID) || s.guilds[ch.GuildID].commandsOnly):
		o.Guild = ch.GuildID
	case ch.context == contextBotDM && s.sharesGuild(u):
		o.Guild = "0"
	}
	if s.hasInstalled(u.ID) {
		o.User = u.ID
	}
	return o
}

// forcesPrivate reports whether every reply to u in ch is ephemeral, whatever the bot asks for.
func (o owners) forcesPrivate(u User, ch *channel) bool {
	return ch.context == contextGuild && (!u.Permissions.has(needed(ch, draft{}, 0)) || o.userAlone() && !u.Permissions.has(UseExternalApps))
}

// authorizePress keeps the installation that made m, so whoever presses needs none.
func (s *Server) authorizePress(u User, ch *channel, m Message) (owners, error) {
	o := s.installations(u, ch)
	if first := m.Origin.Owners.User; s.hasInstalled(first) {
		o.User = first
	}
	if o == (owners{}) {
		return o, errors.New("the application is not installed here")
	}
	return o, nil
}

// authorizeCommand fails where Discord's client would not offer cmd.
func (s *Server) authorizeCommand(u User, ch *channel, cmd Command) (owners, error) {
	o := s.installations(u, ch)
	if cmd.GuildID != "" || !slices.Contains(cmd.IntegrationTypes, userInstall) {
		o.User = ""
	}
	if cmd.GuildID == "" && !slices.Contains(cmd.IntegrationTypes, guildInstall) {
		o.Guild = ""
	}
	need, _ := strconv.ParseUint(string(cmd.Permissions), 10, 64)
	switch {
	case o == (owners{}):
		return o, fmt.Errorf("/%s is not installed for %s here", cmd.Name, u.Name)
	case s.lenient:
	case len(cmd.Contexts) > 0 && !slices.Contains(cmd.Contexts, ch.context),
		ch.context != contextGuild && cmd.DMPermission != nil && !*cmd.DMPermission:
		return o, fmt.Errorf("/%s is not offered in this channel", cmd.Name)
	case ch.context == contextGuild && (cmd.Permissions == "0" || !u.Permissions.has(Permissions(need))):
		return o, fmt.Errorf("/%s is not offered to %s", cmd.Name, u.Name)
	}
	return o, nil
}

func (s *Server) registered(ch *channel) []Command {
	if ch.GuildID == "" {
		return s.commands[""]
	}
	return slices.Concat(s.commands[ch.GuildID], s.commands[""])
}

func (s *Server) findCommand(u User, ch *channel, kind int, name string) (Command, owners, error) {
	err := fmt.Errorf("/%s is not registered", name)
	for _, cmd := range s.registered(ch) {
		if cmd.Type == kind && cmd.Name == name {
			var o owners
			if o, err = s.authorizeCommand(u, ch, cmd); err == nil {
				return cmd, o, nil
			}
		}
	}
	return Command{}, owners{}, err
}

// Offered returns the commands, of both types, that Discord shows u in c.
func (s *Server) Offered(u User, c Channel) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := []Command{}
	if ch := s.channels[c.ID]; ch != nil && ch.admits(u) {
		for _, cmd := range s.registered(ch) {
			if _, err := s.authorizeCommand(u, ch, cmd); err == nil {
				list = append(list, cmd)
			}
		}
	}
	return list
}

// placement checks where a command asks to be offered.
func (p *problems) placement(c Command, allowed []int) {
	p.require(c.GuildID == "" || len(c.Contexts)+len(c.IntegrationTypes) == 0, "%s: only a global command has contexts and integration_types", c.Name)
	for _, install := range c.IntegrationTypes {
		p.require(slices.Contains(allowed, install), "%s: the application does not allow integration type %d", c.Name, install)
	}
	for _, context := range c.Contexts {
		p.count(c.Name+" context", context, contextGuild, contextPrivate)
		p.require(context != contextPrivate || slices.Contains(c.IntegrationTypes, userInstall), "%s: context 2 needs integration type 1", c.Name)
	}
}
