package match

import (
	"cmp"
	"fmt"
	"slices"
)

// NoServer stands for the guild of a game that began away from the bot's servers. Nothing that is read,
// reset or erased by server reaches such a game.
const NoServer GuildID = 0

// PlaceKind is a kind of channel, as far as it decides what the bot can do there.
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
	// Host is the server that is being visited, or was when a game that belongs to none began.
	Host GuildID `json:"host,omitempty"`
	// Hidden is set if that server has Discord show each reply only to the user who asked.
	Hidden bool `json:"hidden,omitempty"`
}

// Away reports whether the place is outside the bot's servers. There it has no ladder and no moderators,
// and may use no channel route: it speaks only through an interaction's token.
func (p Place) Away() bool { return p.Kind != InServer }

func (p Place) validate() error {
	if !slices.Contains([]PlaceKind{InServer, BotChat, PrivateChat, Visiting}, p.Kind) || p.Kind == Visiting && p.Host == NoServer {
		return fmt.Errorf("place %.30q with host %v is not known", p.Kind, p.Host)
	}
	return nil
}

// At returns the act as done in a place. One that is away from the bot's servers belongs to none.
func (a Act) At(p Place) Act {
	a.Place = p
	if p.Away() {
		a.Guild, a.Muted = NoServer, true
	}
	return a
}

// Reaches reports whether a match can be played or read from where the act was done: in its server, or else
// in its own channel, whether or not the bot has been added or removed there since.
func (a Act) Reaches(m Match) bool {
	if a.Guild == NoServer || m.Guild == NoServer {
		return a.Channel == m.Channel
	}
	return a.Guild == m.Guild
}

// MayRead reports whether a finished game can be shown in reply to the act.
func (a Act) MayRead(m Match) bool { return a.Reaches(m) || a.Place.Kind == BotChat && m.Has(a.User) }

// Located notes what an act in the match's channel says of that place.
func (m Match) Located(act Act) Match {
	m.Place, m.Display.Muted = act.Place, act.Muted
	if m.Guild == NoServer {
		m.Place.Host = cmp.Or(act.Guild, act.Place.Host)
	}
	return m
}

// admits refuses a challenge to a person that nobody could answer.
func (p Place) admits(terms Terms) error {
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

// Shard returns which of so many shards brings the match's interactions. Those of chats come on the first.
func (m Match) Shard(count int) int {
	return int(uint64(cmp.Or(m.Guild, m.Place.Host)) >> 22 % uint64(max(count, 1)))
}
