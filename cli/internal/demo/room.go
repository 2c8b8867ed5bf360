package demo

import (
	"context"
	"errors"
	"slices"
	"sync"

	"mancalabot/internal/fakediscord"
)

// room is the one channel and the people in it.
type room struct {
	discord *fakediscord.Server
	guild   fakediscord.Guild
	channel fakediscord.Channel
	people  []fakediscord.User // the first two have the opening game

	mu   sync.Mutex
	used map[*fakediscord.Interaction]string // the name of each command sent
}

func newRoom(discord *fakediscord.Server) *room {
	guild := discord.NewGuild()
	return &room{
		discord: discord, guild: guild, channel: discord.NewChannel(guild),
		people: []fakediscord.User{discord.NewAdmin("Ada"), discord.NewUser("Ben"), discord.NewUser("Cleo"), discord.NewUser("Dev")},
		used:   map[*fakediscord.Interaction]string{},
	}
}

// open has the first player challenge the second, who is to move first.
func (r *room) open(ctx context.Context) error {
	_, err := r.act(ctx, action{User: r.people[0].ID, Command: "mancala challenge", Options: []fakediscord.Option{
		fakediscord.Opt("opponent", r.people[1]), fakediscord.Opt("first", "opponent"),
	}})
	return err
}

// action is a press of Button on Message, or else a Command: sent, or still being typed if an option is Focused.
type action struct {
	User            string
	Message, Button string
	Command         string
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
	i := slices.IndexFunc(r.people, func(u fakediscord.User) bool { return u.ID == a.User })
	if i < 0 {
		return nil, errors.New("no such person is in the channel")
	}
	user := r.people[i]
	switch {
	case a.Button != "":
		m, ok := r.discord.Message(a.Message)
		if !ok {
			return nil, errors.New("that message is gone")
		}
		return r.discord.Click(user, m, a.Button)
	case a.Focused != nil:
		return r.discord.Autocomplete(user, r.channel, a.Command, *a.Focused, a.Options...)
	}
	// Locked before sending, so that no snapshot has the reply without its command.
	r.mu.Lock()
	defer r.mu.Unlock()
	interaction, err := r.discord.Command(user, r.channel, a.Command, a.Options...)
	if err == nil {
		r.used[interaction] = a.Command
	}
	return interaction, err
}

// snapshot is all that the page shows.
type snapshot struct {
	Version  uint64                `json:"version"`
	Bot      fakediscord.User      `json:"bot"`
	People   []person              `json:"people"`
	Commands []fakediscord.Command `json:"commands"`
	Turns    []turn                `json:"turns"`
}

type person struct {
	User  fakediscord.User `json:"user"`
	Posts []post           `json:"posts"` // the channel as this person sees it
}

type post struct {
	Message fakediscord.Message `json:"message"`
	Private bool                `json:"private"`
	Loading bool                `json:"loading"`
	Owner   string              `json:"owner"`
	Command string              `json:"command"` // that Owner used, if the message answers one
	// Mentions are the users whom the content may ping. Any other mention is drawn as a raw id.
	Mentions []string `json:"mentions"`
}

// snapshot waits until the version differs from seen, or ctx ends.
func (r *room) snapshot(ctx context.Context, seen uint64) snapshot {
	s := snapshot{Version: r.discord.AwaitChange(ctx, seen), Bot: r.discord.BotUser(), Commands: r.discord.Commands(r.guild)}
	r.mu.Lock()
	defer r.mu.Unlock()
	commands := map[string]string{}
	for interaction, command := range r.used {
		if m, ok := interaction.Original(); ok {
			commands[m.ID] = command
		}
	}
	for _, user := range r.people {
		posts := []post{}
		for _, m := range r.discord.Messages(r.channel, user) {
			posts = append(posts, post{
				Message: m, Private: m.Ephemeral(), Loading: m.Loading(), Owner: m.Owner, Command: commands[m.ID], Mentions: m.Pinged,
			})
		}
		s.People = append(s.People, person{User: user, Posts: posts})
	}
	s.Turns = r.turns(s.People[0].Posts)
	return s
}
