package commands

import (
	"cmp"
	"context"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/words"
)

// automatic is the choice that leaves the language to Discord's settings.
const automatic = "auto"

func languageChoice(description words.Key) *option {
	o := choiceOption("language", description, choice{automatic, "choice.automatic"})
	o.languages = true
	return o
}

// chosenLocale returns the language that an option names, or fallback if the option was left out.
func (req request) chosenLocale(o *option, fallback words.Locale) words.Locale {
	switch chosen := words.Locale(value(req, o, "")); chosen {
	case "":
		return fallback
	case automatic:
		return ""
	default:
		return chosen.Language().Locale()
	}
}

// localizations returns a text of the commands in every language but English, as Discord takes them.
func localizations(key words.Key) map[discordgo.Locale]string {
	texts := map[discordgo.Locale]string{}
	for locale, text := range words.Translations(key) {
		texts[discordgo.Locale(locale)] = text
	}
	return texts
}

// readingIn returns the request with its private replies in the language that a user has chosen, or else in their app's.
func (req request) readingIn(chosen words.Locale) request {
	req.Language = cmp.Or(chosen, req.locale).Language()
	req.reader.Language = req.Language
	return req
}

// shared returns the look of a message that the whole channel sees. unset is the language for a server that has none.
func (h *Handlers) shared(ctx context.Context, req request, unset words.Language) view.Look {
	l := req.reader
	if req.Place.Away() {
		return l
	}
	locale, err := h.referee.Servers.Locale(ctx, req.Act)
	if err != nil {
		h.log.Warn("a server's language cannot be read", "err", err)
	}
	l.Language = cmp.Or(locale, unset.Locale()).Language()
	return l
}
