package match

import (
	"fmt"
	"strconv"
)

// Snowflake is a Discord id of one kind of thing. Later ids are larger, and zero means none.
// It is written as a decimal string, since JSON numbers cannot hold it.
type Snowflake[Kind any] uint64

type (
	interactionKind struct{}
	userKind        struct{}
	guildKind       struct{}
	channelKind     struct{}
	messageKind     struct{}
	roleKind        struct{}
)

// ID names an interaction. A match takes the ID of the interaction that created it, so an event that is delivered
// twice cannot create two matches. No interaction creates a tournament's game, so that gets a random ID lower than any
// real one.
type ID = Snowflake[interactionKind]

type (
	// UserID names a user.
	UserID = Snowflake[userKind]
	// GuildID names a server.
	GuildID = Snowflake[guildKind]
	// ChannelID names a channel or a thread.
	ChannelID = Snowflake[channelKind]
	// MessageID names a message.
	MessageID = Snowflake[messageKind]
	// RoleID names a role in a server.
	RoleID = Snowflake[roleKind]
)

func (s Snowflake[Kind]) String() string { return strconv.FormatUint(uint64(s), 10) }

// MarshalText implements [encoding.TextMarshaler].
func (s Snowflake[Kind]) MarshalText() ([]byte, error) {
	return strconv.AppendUint(nil, uint64(s), 10), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Snowflake[Kind]) UnmarshalText(text []byte) error { return s.Set(string(text)) }

// Set reads a decimal id. Ids have 63 bits, so that every database can hold and order them.
func (s *Snowflake[Kind]) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 63)
	if err != nil {
		return fmt.Errorf("%.30q is not a Discord id", text)
	}
	*s = Snowflake[Kind](n)
	return nil
}
