package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
)

var styleOption = choiceOption("board", "How the boards of your games are shown",
	&choice{Name: "Emoji", Value: "emoji"}, &choice{Name: "Plain text, for screen readers", Value: "text"})

var noticesOption = boolOption("notices", "Whether to be pinged when your turn has waited a while")

var dmsOption = boolOption("dms", "Whether to get your notices by DM for games away from servers that have added me")

var settingsCommand = subcommand{
	action:      action{name: "settings", kind: Private, offBoard: true},
	description: "See or change your own settings",
	options:     []*option{styleOption, noticesOption, dmsOption}, handle: (*Handlers).settings,
}

func (h *Handlers) settings(ctx context.Context, req request) (Reply, error) {
	profile, err := h.referee.Players.Configure(ctx, req.User, func(p *prefs.Profile) {
		if style := value(req, styleOption, ""); style != "" {
			p.Plain = style == "text"
		}
		p.Quiet = !value(req, noticesOption, !p.Quiet)
		if value(req, dmsOption, p.DMs == match.DMsOn) {
			*p = p.WithDMs(match.DMsOn)
		} else if !value(req, dmsOption, true) { // otherwise a refusal is left to be told
			*p = p.WithDMs(match.DMsOff)
		}
	})
	style, notices := "emoji", "on, so I ping you when your turn has waited a while"
	if profile.Plain {
		style = "plain text, for both players in your games"
	}
	if profile.Quiet {
		notices = "off, so `/mancala games` is the way to see what awaits you"
	}
	dms := "off, so I send no notices for games away from servers that have added me"
	if profile.DMs == match.DMsOn && profile.Quiet {
		dms = "on, but I send none while notices are off"
	} else if profile.DMs == match.DMsOn {
		dms = "on, so your notices come by DM for games away from servers that have added me"
	}
	return private(view.Lines(
		"**Your settings, in every server and chat**",
		"Board: "+style+".",
		"Notices: "+notices+".",
		"DMs: "+dms+".",
		"Change one with the options of `/mancala settings`.",
	)), err
}

// DirectNotice returns a notice as one player gets it by DM.
func DirectNotice(m match.Match, notice match.Notice, to match.UserID) Message {
	return view.DirectNotice(m, notice, to)
}

const dmsRefusedText = "Discord would not let me DM you, so I have turned those notices off. " +
	"Check that you have not blocked me, and that your privacy settings allow it. Then use `/mancala settings dms: True`."

// tellOfRefusedDMs adds that news to a reply, once. A move or a press reads nothing for it, and goes by the user's seat.
func (t Task) tellOfRefusedDMs(ctx context.Context, reply Reply) Reply {
	if t.route.under == nil || reply.Aside != nil {
		return reply
	}
	if t.route.move || t.req.button != nil {
		if reply.Match == nil {
			return reply
		}
		if side, seated := reply.Match.SideOf(t.req.User); !seated || reply.Match.Seats[side].DMs != match.DMsRefused {
			return reply
		}
	}
	players, news := t.handlers.referee.Players, false
	profile, err := players.Profile(ctx, t.req.User)
	if err == nil && profile.DMs == match.DMsRefused {
		_, err = players.Configure(ctx, t.req.User, func(p *prefs.Profile) {
			if news = p.DMs == match.DMsRefused; news {
				*p = p.WithDMs(match.DMsOff)
			}
		})
	}
	if err != nil {
		t.handlers.log.Warn("cannot check whether a DM was refused", "err", err)
	}
	if news {
		reply.Aside = new(view.Text(dmsRefusedText))
	}
	return reply
}
