package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/words"
)

var (
	styleOption    = choiceOption("board", "option.board", choice{"emoji", "choice.emoji"}, choice{"text", "choice.text"})
	noticesOption  = boolOption("notices", "option.notices")
	languageOption = languageChoice("option.language")
	dmsOption      = boolOption("dms", "option.dms")
)

var settingsCommand = subcommand{
	action:      action{name: "settings", kind: Private, offBoard: true},
	description: "command.settings",
	options:     []*option{styleOption, noticesOption, dmsOption, languageOption}, handle: (*Handlers).settings,
}

func (h *Handlers) settings(ctx context.Context, req request) (Reply, error) {
	profile, err := h.referee.Players.Configure(ctx, req.User, func(p *prefs.Profile) {
		if style := value(req, styleOption, ""); style != "" {
			p.Plain = style == "text"
		}
		p.Quiet = !value(req, noticesOption, !p.Quiet)
		if value(req, dmsOption, p.DMs == match.DMsOn) {
			*p = p.WithDMs(match.DMsOn)
		} else if !value(req, dmsOption, true) { // if the option was left out, DMsRefused must stay until the user is told
			*p = p.WithDMs(match.DMsOff)
		}
		p.Language = req.chosenLocale(languageOption, p.Language)
		*p = p.Using(req.locale)
	})
	style, notices, dms := words.Key("settings.board_emoji"), words.Key("settings.notices_on"), words.Key("settings.dms_off")
	if profile.Plain {
		style = "settings.board_text"
	}
	if profile.Quiet {
		notices = "settings.notices_off"
	}
	if profile.DMs == match.DMsOn && profile.Quiet {
		dms = "settings.dms_unused"
	} else if profile.DMs == match.DMsOn {
		dms = "settings.dms_on"
	}
	l := req.readingIn(profile.Language).reader
	language := l.Text("settings.language_automatic")
	if profile.Language != "" {
		language = l.Say("settings.language", words.Args{Text: l.Language.Name()})
	}
	return private(view.Lines(l.Text("settings.title"), view.Bullets(l.Text(style), l.Text(notices), l.Text(dms), language), l.Text("settings.change"))), err
}
