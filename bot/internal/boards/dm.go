package boards

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
)

// Profiles reads and changes people's settings.
type Profiles interface {
	Profile(context.Context, match.UserID) (prefs.Profile, error)
	// Configure also applies the result to the user's unfinished games.
	Configure(context.Context, match.UserID, func(*prefs.Profile)) (prefs.Profile, error)
}

// errPingInstead has a notice tried again, in the channel, because its player no longer gets DMs.
var errPingInstead = errors.New("DMs are refused or off, so the player will be pinged")

// notifyByDM sends a notice by direct message to each player that it is for. It returns the players who need no second
// try, because the message arrived or was refused for good, the last message sent, and the errors of the others.
func (s *Service) notifyByDM(ctx context.Context, m match.Match, notice match.Notice) (told []match.UserID, sent match.MessageID, failed error) {
	for _, user := range m.Outbox().SentDM(notice) {
		var err error
		sent, err = s.sendDM(ctx, user, m, notice)
		if errors.Is(err, rest.ErrDMsRefused) {
			err = cmp.Or(s.whileDMsOn(ctx, user, func(p *prefs.Profile) { *p = p.WithDMs(match.DMsRefused) }), errPingInstead)
		}
		if errors.Is(err, errPingInstead) {
			err = s.pingInstead(ctx, m, user)
		}
		if err == nil || permanent(err) {
			told = append(told, user)
		} else {
			failed = errors.Join(failed, err)
		}
	}
	return told, sent, failed
}

// pingInstead turns a user's DMs off in one match, since a change of settings does not reach a finished game.
// It returns errPingInstead, or nil outside the bot's servers, where nobody can be pinged.
func (s *Service) pingInstead(ctx context.Context, m match.Match, user match.UserID) error {
	if m.Place.Away() {
		return nil
	}
	_, err := s.Games.Update(ctx, m.ID, func(m match.Match, _ time.Time) (match.Match, error) {
		side, seated := m.SideOf(user)
		if !seated || m.Seats[side].DMs != match.DMsOn {
			return m, match.ErrNoChange
		}
		m.Seats[side].DMs = match.DMsOff
		return m, nil
	})
	return cmp.Or(err, errPingInstead)
}

// sendDM sends a direct message, if the user still wants them. It checks their profile, because the copy of their
// settings in a match is not updated once the game has ended.
func (s *Service) sendDM(ctx context.Context, user match.UserID, m match.Match, notice match.Notice) (match.MessageID, error) {
	profile, err := s.Profiles.Profile(ctx, user)
	if err != nil || profile.Quiet {
		return 0, err
	}
	if profile.DMs != match.DMsOn {
		return 0, errPingInstead
	}
	m.Language = cmp.Or(profile.Language, profile.Locale, m.Language.Locale()).Language() // a DM is in its reader's language
	nonce, msg := fmt.Sprint(notice, " ", m.ID, " ", m.Stamp(), " ", m.Extended, " ", user), commands.DirectNotice(m, notice, user)
	if profile.DMChannel != 0 {
		sent, err := s.post(ctx, destination{channel: profile.DMChannel.String()}, nonce, msg)
		if !errors.Is(err, rest.ErrForbidden) { // Discord can forget a DM's channel, which must then be opened again
			return sent, err
		}
	}
	opened, err := s.OpenDM(ctx, user.String())
	if err != nil {
		return 0, err
	}
	var channel match.ChannelID
	if err := channel.Set(opened); err != nil {
		return 0, err
	}
	if err := s.whileDMsOn(ctx, user, func(p *prefs.Profile) { p.DMChannel = channel }); err != nil {
		return 0, err
	}
	return s.post(ctx, destination{channel: opened}, nonce, msg)
}

// removeDM deletes one of the bot's direct messages to a user, unless they have turned DMs off since.
func (s *Service) removeDM(ctx context.Context, user match.UserID, message match.MessageID) error {
	profile, err := s.Profiles.Profile(ctx, user)
	if err != nil || profile.DMChannel == 0 {
		return err
	}
	return s.remove(ctx, destination{channel: profile.DMChannel.String()}, message)
}

// whileDMsOn changes a profile, unless its owner has meanwhile turned DMs off or erased it.
func (s *Service) whileDMsOn(ctx context.Context, user match.UserID, change func(*prefs.Profile)) error {
	_, err := s.Profiles.Configure(ctx, user, func(p *prefs.Profile) {
		if p.DMs == match.DMsOn {
			change(p)
		}
	})
	return err
}
