package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
)

// withProfile adds the user's settings to the request, unless that has been done. If they cannot be read, the defaults
// stand in. For a user who gets DMs, it also stores the language of their app, since a DM has no interaction to give it.
func (h *Handlers) withProfile(ctx context.Context, req request) request {
	if req.profileRead {
		return req
	}
	profile, err := h.referee.Players.Profile(ctx, req.User)
	req.profileRead, req.plain, req.dmRefused = true, profile.Plain, profile.DMs == match.DMsRefused
	if err == nil && profile.Locale != profile.Using(req.locale).Locale {
		_, err = h.referee.Players.Configure(ctx, req.User, func(p *prefs.Profile) { *p = p.Using(req.locale) })
	}
	if err != nil {
		h.log.Warn("a user's settings cannot be read or saved", "err", err)
	}
	return req.readingIn(profile.Language)
}

// ownStyle is the look of a private reply, with boards drawn as the user has chosen.
func (req request) ownStyle() view.Look { return req.reader.InWords(req.plain) }

// tellOfRefusedDMs tells the user, once, that Discord refused a DM to them. A move or a press checks only if the
// user's seat shows a reason to read their profile: a refused DM, or that their DMs may need another language.
func (t Task) tellOfRefusedDMs(ctx context.Context, reply Reply) Reply {
	if t.route.under == nil || reply.Aside != nil {
		return reply
	}
	if t.route.move || t.req.button != nil {
		if reply.Match == nil {
			return reply
		}
		side, seated := reply.Match.SideOf(t.req.User)
		seat := reply.Match.Seats[side]
		if !seated || seat.DMs == match.DMsOff || seat.DMs == match.DMsOn && seat.Language == t.req.Language {
			return reply
		}
	}
	if !t.handlers.withProfile(ctx, t.req).dmRefused {
		return reply
	}
	var untold bool
	profile, err := t.handlers.referee.Players.Configure(ctx, t.req.User, func(p *prefs.Profile) {
		if untold = p.DMs == match.DMsRefused; untold {
			*p = p.WithDMs(match.DMsOff)
		}
	})
	if err != nil {
		t.handlers.log.Warn("cannot turn off the DMs that Discord refused", "err", err)
	}
	if untold {
		reply.Aside = new(view.Text(t.req.readingIn(profile.Language).reader.Text("settings.dms_refused")))
	}
	return reply
}
