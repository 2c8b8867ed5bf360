package commands

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// request is an interaction, read once. It avoids discordgo's getters, which panic on the unexpected.
type request struct {
	match.Act
	granted, held int64 // the bot's permissions in the channel, and the user's
	privateThread bool

	reader view.Look    // the look of a private reply
	locale words.Locale // of the user's app
	// Once profileRead is set, reader is in any language that the user has chosen, and the other two are their settings.
	profileRead, plain, dmRefused bool

	command string // as "mancala challenge"
	options []*discordgo.ApplicationCommandInteractionDataOption
	users   map[string]*discordgo.User // those that options name
	roles   map[string]*discordgo.Role
	members map[string]*discordgo.Member
	names   match.Names // of the user, and of the members whom options name

	button button
	about  match.ID // the match that the button names, if any
}

func newRequest(i *discordgo.Interaction, place match.Place) (req request, err error) {
	req.locale = words.Locale(i.Locale)
	req = req.readingIn("")
	if i.GuildLocale != nil && words.Locale(*i.GuildLocale).Language() != words.English {
		req.Community = words.Locale(*i.GuildLocale).Language().Locale()
	}
	user, nick := i.User, ""
	if i.Member != nil {
		user, nick, req.held = i.Member.User, i.Member.Nick, i.Member.Permissions
	}
	if user == nil {
		return req, errors.New("no user")
	}
	req.granted = i.AppPermissions
	req.Muted = req.lacks(discordgo.PermissionViewChannel | discordgo.PermissionSendMessages)
	if !place.Away() {
		err = req.Guild.Set(i.GuildID)
	}
	req.Act = req.At(place)
	if err = errors.Join(err, req.ID.Set(i.ID), req.User.Set(user.ID), req.Channel.Set(i.ChannelID)); err != nil {
		return req, err
	}
	req.names = match.Names{req.User: req.displayName(nick, user)}
	switch data := i.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		req.command = data.Name
		if len(data.Options) == 1 && data.Options[0] != nil {
			req.command, req.options = data.Name+" "+data.Options[0].Name, data.Options[0].Options
		}
		if data.TargetID != "" { // the user menu's one command is a challenge to its target
			req.options = []*discordgo.ApplicationCommandInteractionDataOption{{Name: opponentOption.name, Value: data.TargetID}}
		}
		if data.Resolved != nil {
			req.resolve(data.Resolved)
		}
	case discordgo.MessageComponentInteractionData:
		req.button, req.about, err = parseButton(data.CustomID)
		if err == nil && i.Message != nil && (i.Message.Flags&discordgo.MessageFlagsEphemeral == 0 || req.button.action().onBoard) {
			err = req.Message.Set(i.Message.ID)
		}
	default:
		err = fmt.Errorf("interaction of type %d", i.Type)
	}
	return req, err
}

// as returns the act with another user in the caller's place, for reading that user's games.
func (req request) as(u match.UserID) match.Act {
	act := match.Act{User: u, Guild: req.Guild, Channel: req.Channel, Place: req.Place}
	if u != req.User && act.Place.Kind == match.BotChat { // it is not their chat with the bot, where all their games are in sight
		act.Place.Kind = match.PrivateChat
	}
	return act
}

func (req request) lacks(permissions int64) bool { return req.granted&permissions != permissions }

// resolve notes the users whom options name. One who has left the server comes without a member,
// as does everyone in a private chat.
func (req *request) resolve(resolved *discordgo.ApplicationCommandInteractionDataResolved) {
	req.users, req.members, req.roles = resolved.Users, resolved.Members, resolved.Roles
	for key, user := range resolved.Users {
		var id match.UserID
		switch member := resolved.Members[key]; {
		case user == nil || id.Set(key) != nil:
		case member != nil:
			req.names[id] = req.displayName(member.Nick, user)
		case req.Place.Away():
			req.names[id] = req.displayName("", user)
		}
	}
}

// displayName leaves out a nickname away from the bot's servers, where one name serves a user's every chat.
func (req request) displayName(nick string, user *discordgo.User) string {
	if req.Place.Away() {
		nick = ""
	}
	return cmp.Or(words.Name(nick), words.Name(user.GlobalName), words.Name(user.Username))
}

// left reports whether an option names a user who is not in the server.
func (req request) left(u match.UserID) bool {
	_, member := req.names[u]
	return !member && req.users[u.String()] != nil
}

// timedOut reports whether a moderator has timed out a member whom an option names, so that they can press no button.
func (req request) timedOut(u match.UserID) bool {
	member := req.members[u.String()]
	if member == nil || member.CommunicationDisabledUntil == nil {
		return false
	}
	now, err := discordgo.SnowflakeTimestamp(req.ID.String())
	return err == nil && member.CommunicationDisabledUntil.After(now)
}

// name returns what to call a user whom an option names, given the name last seen in the server, if any.
func (req request) name(u match.UserID, last string) string {
	if req.left(u) {
		return req.displayName(last, req.users[u.String()])
	}
	return cmp.Or(req.names[u], last)
}
