package fakediscord

import "slices"

// DMRefusal is the code with which Discord refuses the bot's DMs to someone.
type DMRefusal int

// The answers to a DM from the bot.
const (
	DMsOpen        DMRefusal = 0
	DMsClosed      DMRefusal = 50007
	NoMutualGuilds DMRefusal = 50278
)

// BotDM returns the one conversation between u and the bot.
func (s *Server) BotDM(u User) (c Channel) {
	s.update(func() { c = s.botDM(u.ID).Channel })
	return c
}

func (s *Server) botDM(userID string) *channel {
	if s.botDMs[userID] == nil {
		s.botDMs[userID] = s.openChannel(Channel{Type: DM}, contextBotDM, userID)
	}
	return s.botDMs[userID]
}

// NewChat makes a conversation without the bot: a DM between two people, or a
// group DM of more. Only they can act in it.
func (s *Server) NewChat(a, b User, more ...User) Channel {
	c, people := Channel{Type: DM}, []string{a.ID, b.ID}
	for _, u := range more {
		c.Type, people = GroupDM, append(people, u.ID)
	}
	s.update(func() { c = s.openChannel(c, contextPrivate, people...).Channel })
	return c
}

// RefuseDMs sets the answer to the bot's posts in its DM with u. Opening the
// DM and replying to interactions there still work. Someone who neither shares
// a guild with the bot nor has installed it is refused in any case.
func (s *Server) RefuseDMs(u User, why DMRefusal) { s.update(func() { s.refusesDMs[u.ID] = why }) }

func (ch *channel) admits(u User) bool { return ch.people == nil || slices.Contains(ch.people, u.ID) }

func (s *Server) createDM(c *call) (any, *refusal) {
	var body struct {
		Recipient scalar `json:"recipient_id"`
	}
	if r := c.decode(&body); r != nil {
		return nil, r
	}
	u, ok := s.users[string(body.Recipient)]
	if !ok {
		return nil, invalid("recipient_id %q is not a user", body.Recipient)
	}
	return struct {
		Channel
		Recipients []User `json:"recipients"`
	}{s.botDM(u.ID).Channel, []User{u}}, nil
}

func (s *Server) refuseDM(ch *channel) *refusal {
	if ch.context != contextBotDM {
		return nil
	}
	switch u := s.users[ch.people[0]]; {
	case u.Bot || s.refusesDMs[u.ID] == DMsClosed:
		return dmsClosed
	case s.refusesDMs[u.ID] == NoMutualGuilds || !s.sharesGuild(u) && !s.hasInstalled(u.ID):
		return noMutualGuilds
	}
	return nil
}

// appPermissions is what an interaction in ch reports. The documentation gives
// none for a guild without the bot, which gets those of a chat between people.
func (s *Server) appPermissions(ch *channel) Permissions {
	const anywhere = AttachFiles | EmbedLinks | mentionEveryone
	switch {
	case ch.context == contextBotDM:
		return anywhere | useExternalEmojis
	case ch.context == contextPrivate || s.outOf(ch.GuildID):
		return anywhere
	}
	return ch.permissions
}
