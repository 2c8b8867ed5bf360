package demo

import (
	"context"
	"errors"
	"sync"

	"mancalabot/internal/fakediscord"
)

// room is the demo's world: a server's channel, a direct chat, and everyone's DM with the bot.
type room struct {
	discord *fakediscord.Server
	places  []place // the channel comes first
	roles   []fakediscord.Role

	mu   sync.Mutex
	used map[*fakediscord.Interaction]string // the name of each command sent
}

// place is a tab of the page.
type place struct {
	id, name string
	people   []fakediscord.User
	channels map[string]fakediscord.Channel // by person. They differ only in the DMs with the bot.
}

func newRoom(discord *fakediscord.Server) *room {
	ada, ben := discord.NewAdmin("Ada"), discord.NewUser("Ben")
	everyone := []fakediscord.User{ada, ben, discord.NewUser("Cleo"), discord.NewUser("Dev")}
	discord.Install(ada) // One of the two is enough.
	channel, chat := discord.NewChannel(discord.NewGuild()), discord.NewChat(ada, ben)
	return &room{
		discord: discord,
		places: []place{
			newPlace("# mancala", everyone, func(fakediscord.User) fakediscord.Channel { return channel }),
			newPlace("Direct chat", everyone[:2], func(fakediscord.User) fakediscord.Channel { return chat }),
			newPlace("Bot DM", everyone, discord.BotDM),
		},
		roles: []fakediscord.Role{discord.NewRole("Players", true), {ID: channel.GuildID, Name: "@everyone"}},
		used:  map[*fakediscord.Interaction]string{},
	}
}

func newPlace(name string, people []fakediscord.User, channelOf func(fakediscord.User) fakediscord.Channel) place {
	channels := map[string]fakediscord.Channel{}
	for _, user := range people {
		channels[user.ID] = channelOf(user)
	}
	return place{id: channels[people[0].ID].ID, name: name, people: people, channels: channels}
}

// open has the channel's first player challenge the second, who is to move first.
func (r *room) open(ctx context.Context) error {
	at := r.places[0]
	_, err := r.act(ctx, action{Place: at.id, User: at.people[0].ID, Command: "mancala challenge", Options: []fakediscord.Option{
		fakediscord.Opt("opponent", at.people[1]), fakediscord.Opt("first", "opponent"),
	}})
	return err
}

// action is a press of Button on Message, or else a Command: sent, or still being typed if an option is Focused.
// A command with a Target comes from that user's menu.
type action struct {
	Place, User     string
	Locale          string // of the user's app
	Message, Button string
	Command, Target string
	Options         []fakediscord.Option
	Focused         *fakediscord.Option
}

// act waits for the bot's answer, and returns the choices that it offers for a focused option.
func (r *room) act(ctx context.Context, a action) ([]fakediscord.Choice, error) {
	interaction, err := r.send(a)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if interaction.Wait(ctx) != nil {
		return nil, errors.New("the bot did not answer")
	}
	return interaction.Choices(), nil
}

func (r *room) send(a action) (*fakediscord.Interaction, error) {
	in, user, ok := r.find(a.Place, a.User)
	if !ok {
		return nil, errors.New("no such person is here")
	}
	user.Locale = a.Locale
	switch {
	case a.Button != "":
		m, ok := r.discord.Message(a.Message)
		if !ok {
			return nil, errors.New("that message is gone")
		}
		return r.discord.Click(user, m, a.Button)
	case a.Focused != nil:
		return r.discord.Autocomplete(user, in, a.Command, *a.Focused, a.Options...)
	}
	// Locked before sending, so that no snapshot has the reply without its command.
	r.mu.Lock()
	defer r.mu.Unlock()
	interaction, name, err := r.run(user, in, a)
	if err == nil {
		r.used[interaction] = name
	}
	return interaction, err
}

// run sends a command, and names it as Discord does above the reply.
func (r *room) run(user fakediscord.User, in fakediscord.Channel, a action) (*fakediscord.Interaction, string, error) {
	if a.Target != "" {
		interaction, err := r.discord.UserMenu(user, in, a.Command, fakediscord.User{ID: a.Target})
		return interaction, a.Command, err
	}
	interaction, err := r.discord.Command(user, in, a.Command, a.Options...)
	return interaction, "/" + a.Command, err
}

func (r *room) find(placeID, userID string) (fakediscord.Channel, fakediscord.User, bool) {
	for _, at := range r.places {
		for _, user := range at.people {
			if at.id == placeID && user.ID == userID {
				return at.channels[user.ID], user, true
			}
		}
	}
	return fakediscord.Channel{}, fakediscord.User{}, false
}
