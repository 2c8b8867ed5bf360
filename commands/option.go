package commands

import (
	"github.com/bwmarrin/discordgo"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// option is an option of a subcommand. Its texts are keys of the catalogue.
type option struct {
	kind         discordgo.ApplicationCommandOptionType
	name         string
	description  words.Key
	choices      []choice
	low, high    float64 // the range of a number
	required     bool
	autocomplete bool
	languages    bool // it also offers every language, each by its own name
}

// choice is one of the values that an option offers.
type choice struct {
	value string
	label words.Key
}

// definition returns the option as Discord takes it.
func (o *option) definition() *discordgo.ApplicationCommandOption {
	l := words.English
	d := &discordgo.ApplicationCommandOption{
		Type: o.kind, Name: o.name, Description: l.Text(o.description), DescriptionLocalizations: localizations(o.description),
		Required: o.required, Autocomplete: o.autocomplete,
	}
	if o.kind == discordgo.ApplicationCommandOptionInteger {
		d.MinValue, d.MaxValue = new(o.low), o.high
	}
	for _, c := range o.choices {
		d.Choices = append(d.Choices, &discordgo.ApplicationCommandOptionChoice{Name: l.Text(c.label), NameLocalizations: localizations(c.label), Value: c.value})
	}
	if o.languages {
		for _, l := range words.Languages() {
			d.Choices = append(d.Choices, &discordgo.ApplicationCommandOptionChoice{Name: l.Name(), Value: string(l.Locale())})
		}
	}
	return d
}

func userOption(name string, description words.Key) *option {
	return &option{kind: discordgo.ApplicationCommandOptionUser, name: name, description: description}
}

func boolOption(name string, description words.Key) *option {
	return &option{kind: discordgo.ApplicationCommandOptionBoolean, name: name, description: description}
}

func numberOption(name string, description words.Key, low, high float64) *option {
	return &option{kind: discordgo.ApplicationCommandOptionInteger, name: name, description: description, low: low, high: high}
}

func choiceOption(name string, description words.Key, choices ...choice) *option {
	return &option{kind: discordgo.ApplicationCommandOptionString, name: name, description: description, choices: choices}
}

func required(o *option) *option {
	o.required = true
	return o
}

// value returns an option's value, or fallback if it was left out or has another type.
func value[T string | float64 | bool](req request, o *option, fallback T) T {
	for _, given := range req.options {
		if given == nil || given.Name != o.name {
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
