package demo

import (
	"context"

	"mancalabot/internal/fakediscord"
	"mancalabot/internal/words"
)

// snapshot is all that changes on the page.
type snapshot struct {
	Version uint64             `json:"version"`
	Bot     fakediscord.User   `json:"bot"`
	Places  []view             `json:"places"`
	Roles   []fakediscord.Role `json:"roles"`
}

// view is what a place holds now.
type view struct {
	ID     string   `json:"id"`
	Name   string   `json:"name"`
	Direct bool     `json:"direct"`
	Alone  bool     `json:"alone"` // each person is in their own DM with the bot
	People []person `json:"people"`
	Turns  []turn   `json:"turns"`
}

// person is a place as one of its people sees it.
type person struct {
	User  fakediscord.User `json:"user"`
	Posts []post           `json:"posts"`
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
	s := snapshot{Version: r.discord.AwaitChange(ctx, seen), Bot: r.discord.BotUser(), Roles: r.roles}
	r.mu.Lock()
	defer r.mu.Unlock()
	commands := map[string]string{}
	for interaction, command := range r.used {
		if m, ok := interaction.Original(); ok {
			commands[m.ID] = command
		}
	}
	for _, at := range r.places {
		first, second := at.channels[at.people[0].ID], at.channels[at.people[1].ID]
		v := view{ID: at.id, Name: at.name, Direct: first.GuildID == "", Alone: first.ID != second.ID, Turns: []turn{}}
		for _, user := range at.people {
			p := person{User: user, Posts: []post{}}
			for _, m := range r.discord.Messages(at.channels[user.ID], user) {
				p.Posts = append(p.Posts, post{
					Message: m, Private: m.Ephemeral(), Loading: m.Loading(), Owner: m.Owner, Command: commands[m.ID], Mentions: m.Pinged,
				})
			}
			v.People = append(v.People, p)
		}
		if !v.Alone {
			v.Turns = at.turns(v.People[0].Posts)
		}
		s.Places = append(s.Places, v)
	}
	return s
}

// language is one that a person can set their app to.
type language struct {
	Locale words.Locale `json:"locale"`
	Name   string       `json:"name"`
}

// languages lists those that the bot speaks.
func languages() (list []language) {
	for _, l := range words.Languages() {
		list = append(list, language{Locale: l.Locale(), Name: l.Name()})
	}
	return list
}

// menus are the commands that Discord offers, by the ids of a place and a person.
func (r *room) menus() map[string]map[string][]fakediscord.Command {
	menus := map[string]map[string][]fakediscord.Command{}
	for _, at := range r.places {
		menus[at.id] = map[string][]fakediscord.Command{}
		for _, user := range at.people {
			menus[at.id][user.ID] = r.discord.Offered(user, at.channels[user.ID])
		}
	}
	return menus
}
