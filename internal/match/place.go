package match

import (
	"cmp"
	"fmt"
	"slices"
)

// NoServer is the guild id of a game that began outside the bot's servers, such as in a DM. No server's lists, resets
// or erasure include such a game.
const NoServer GuildID = 0

// PlaceKind is a kind of channel. It decides what the bot can do there.
type PlaceKind string

// The kinds of place. All but the first are away from the bot's servers.
const (
	InServer    PlaceKind = ""       // a server that has added the bot
	BotChat     PlaceKind = "bot-dm" // someone's direct messages with the bot
	PrivateChat PlaceKind = "chat"   // direct messages or a group chat between people
	Visiting    PlaceKind = "visit"  // a server that the bot reaches only through a user's own install
)

// Place is where something is done or played. The zero Place is a server that has added the bot.
type Place struct {
	Kind PlaceKind `json:"kind,omitempty"`
	// Host is the server that the channel is in, when the game or the act is not stored under that server's id.
	Host GuildID `json:"host,omitempty"`
	// Hidden is set if the server makes Discord show each reply only to the user who asked.
	Hidden bool `json:"hidden,omitempty"`
}

// Away reports whether the place is outside the servers that have added the bot. Such a place has no ratings and no
// moderators, and the bot can write there only with an interaction's token.
func (p Place) Away() bool { return p.Kind != InServer }

func (p Place) validate() error {
	if !slices.Contains([]PlaceKind{InServer, BotChat, PrivateChat, Visiting}, p.Kind) || p.Kind == Visiting && p.Host == NoServer {
		return fmt.Errorf("place %.30q with host %v is not known", p.Kind, p.Host)
	}
	return nil
}

// OutOfReach reports whether the bot cannot change the match's board by itself, but only when someone presses it.
func (m Match) OutOfReach() bool { return m.Place.Away() || m.Display.Muted || m.Display.Missed }

// Located updates the match from an act in its channel: what kind of place that is now, and whether the bot may post
// there. An act from elsewhere says nothing of that.
func (m Match) Located(act Act) Match {
	if act.Channel != m.Channel {
		return m
	}
	m.Place, m.Display.Muted = act.Place, act.Muted
	if m.Guild == NoServer {
		m.Place.Host = cmp.Or(act.Guild, act.Place.Host)
	}
	return m
}

// checkChallenge refuses to challenge a person in a place where nobody else could see the challenge.
func (p Place) checkChallenge(terms Terms) error {
	switch {
	case terms.Opponent == Computer:
		return nil
	case p.Kind == BotChat:
		return ErrAlone
	case p.Hidden:
		return ErrHidden
	}
	return nil
}

// Link returns the address of the match's card or board, or of its channel if it has none yet.
func (m Match) Link() string {
	return Link(cmp.Or(m.Guild, m.Place.Host), m.Channel, m.Display.Message)
}

// Link returns the address of a message in Discord, or of the channel if message is 0.
func Link(guild GuildID, channel ChannelID, message MessageID) string {
	server := "@me"
	if guild != NoServer {
		server = guild.String()
	}
	link := "https://discord.com/channels/" + server + "/" + channel.String()
	if message == 0 {
		return link
	}
	return link + "/" + message.String()
}

// Shard returns which of count gateway shards receives the match's interactions, by Discord's formula. Direct messages
// and group chats arrive on shard 0.
func (m Match) Shard(count int) int {
	return int(uint64(cmp.Or(m.Guild, m.Place.Host)) >> 22 % uint64(max(count, 1)))
}
