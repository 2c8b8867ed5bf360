package commands

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// request is an interaction, read once. It avoids discordgo's getters, which panic on the unexpected.
type request struct {
	match.Act
	granted, held int64 // the bot's permissions in the channel, and the user's

	command string // as "mancala challenge"
	options []*discordgo.ApplicationCommandInteractionDataOption
	users   map[string]*discordgo.User // those that options name
	names   match.Names                // of the user, and of the members whom options name

	button button
	about  match.ID // the match that the button names, if any
}

func newRequest(i *discordgo.Interaction, place match.Place) (req request, err error) {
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
			req.options = []*discordgo.ApplicationCommandInteractionDataOption{{Name: opponentOption.Name, Value: data.TargetID}}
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
	req.users = resolved.Users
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

// name returns what to call a user whom an option names, given the name last seen in the server, if any.
func (req request) name(u match.UserID, last string) string {
	if req.left(u) {
		return req.displayName(last, req.users[u.String()])
	}
	return cmp.Or(req.names[u], last)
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

type (
	option = discordgo.ApplicationCommandOption
	choice = discordgo.ApplicationCommandOptionChoice
)

func userOption(name, description string) *option {
	return &option{Type: discordgo.ApplicationCommandOptionUser, Name: name, Description: description}
}

func boolOption(name, description string) *option {
	return &option{Type: discordgo.ApplicationCommandOptionBoolean, Name: name, Description: description}
}

func numberOption(name, description string, low, high float64) *option {
	return &option{Type: discordgo.ApplicationCommandOptionInteger, Name: name, Description: description, MinValue: &low, MaxValue: high}
}

func choiceOption(name, description string, choices ...*choice) *option {
	return &option{Type: discordgo.ApplicationCommandOptionString, Name: name, Description: description, Choices: choices}
}

func required(o *option) *option {
	o.Required = true
	return o
}

func rulesChoice(description string) *option { return rulesAmong(mancala.AllRules(), description) }

func rulesAmong(offered []mancala.Rules, description string) *option {
	var choices []*choice
	for _, rules := range offered {
		choices = append(choices, &choice{Name: words.Title(rules) + ": " + words.Summary(rules), Value: rules.String()})
	}
	return choiceOption("rules", description, choices...)
}

// rules returns the rule set that an option names, or fallback.
func (req request) rules(o *option, fallback mancala.Rules) mancala.Rules {
	if rules, err := mancala.ParseRules(value(req, o, "")); err == nil {
		return rules
	}
	return fallback
}

func clockChoice(description string) *option {
	var choices []*choice
	for _, clock := range match.Clocks() {
		choices = append(choices, &choice{Name: view.ClockName(clock) + " for each move", Value: string(clock)})
	}
	return choiceOption("clock", description, choices...)
}

// clock returns the clock that an option names, or fallback.
func (req request) clock(o *option, fallback match.Clock) match.Clock {
	if clock := match.Clock(value(req, o, "")); clock.Duration() > 0 {
		return clock
	}
	return fallback
}

// The options that set a game up.
var (
	rulesOption = rulesChoice("Which rules to play by")
	pitsOption  = numberOption("pits", fmt.Sprintf("Pits on each side (default %d)", mancala.DefaultPits), mancala.MinPits, mancala.MaxPits)
	seedsOption = numberOption("seeds", fmt.Sprintf("Seeds in each pit (default %d)", mancala.DefaultSeeds), mancala.MinSeeds, mancala.MaxSeeds)
	firstOption = choiceOption("first", "Who moves first (default: at random)",
		&choice{Name: "Me", Value: "me"}, &choice{Name: "My opponent", Value: "opponent"}, &choice{Name: "At random", Value: "random"})
)

// side returns the side that the caller asks to play.
func (req request) side() mancala.Side {
	switch value(req, firstOption, "") {
	case "me":
		return mancala.A
	case "opponent":
		return mancala.B
	default:
		return mancala.Side(rand.IntN(2))
	}
}
