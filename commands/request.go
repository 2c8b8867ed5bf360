package commands

import (
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
)

var errOutsideServer = errors.New("not in a server")

// request is an interaction, read once. It avoids discordgo's getters, which panic on the unexpected.
type request struct {
	match.Act
	granted, held int64 // the bot's permissions in the channel, and the user's

	command, subcommand string
	options             []*discordgo.ApplicationCommandInteractionDataOption
	users               map[string]*discordgo.User // those that options name

	button button.ID
}

func newRequest(i *discordgo.Interaction) (request, error) {
	if i.GuildID == "" || i.Member == nil || i.Member.User == nil {
		return request{}, errOutsideServer
	}
	req := request{granted: i.AppPermissions, held: i.Member.Permissions}
	req.Muted = req.granted&discordgo.PermissionViewChannel == 0 ||
		req.granted&(discordgo.PermissionSendMessages|discordgo.PermissionSendMessagesInThreads) == 0
	err := errors.Join(req.ID.Set(i.ID), req.User.Set(i.Member.User.ID), req.Guild.Set(i.GuildID), req.Channel.Set(i.ChannelID))
	if err != nil {
		return req, err
	}
	switch data := i.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		req.command = data.Name
		if len(data.Options) == 1 && data.Options[0] != nil {
			req.subcommand, req.options = data.Options[0].Name, data.Options[0].Options
		}
		if data.Resolved != nil {
			req.users = data.Resolved.Users
		}
	case discordgo.MessageComponentInteractionData:
		req.button, err = button.Parse(data.CustomID)
		if err == nil && i.Message != nil && i.Message.Flags&discordgo.MessageFlagsEphemeral == 0 {
			err = req.Message.Set(i.Message.ID)
		}
	default:
		err = fmt.Errorf("interaction of type %d", i.Type)
	}
	return req, err
}

// value returns an option's value, or fallback if it was left out or has another type.
func value[T string | float64 | bool](req request, o *option, fallback T) T {
	for _, given := range req.options {
		if given == nil || given.Name != o.Name {
			continue
		}
		if v, ok := given.Value.(T); ok {
			return v
		}
	}
	return fallback
}

func (req request) number(o *option, fallback int) int { return int(value(req, o, float64(fallback))) }

// user returns whom an option names, or fallback, and whether that is a bot.
func (req request) user(o *option, fallback match.UserID) (id match.UserID, isBot bool) {
	if id.Set(value(req, o, "")) != nil {
		return fallback, false
	}
	resolved := req.users[id.String()]
	return id, resolved != nil && resolved.Bot
}
