package boards

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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

// errPingInstead has a notice tried again after its DM was refused. With DMs now off, it then goes to the channel.
var errPingInstead = errors.New("a DM was refused, so the player will be pinged")

// notifyByDM sends a notice by direct message to each player that it is for. It returns the players who need no second
// try, because the message arrived or was refused for good, the last message sent, and the errors of the others.
func (s *Service) notifyByDM(ctx context.Context, m match.Match, notice match.Notice) (told []match.UserID, sent match.MessageID, failed error) {
	for _, user := range m.Outbox().SentDM(notice) {
		var err error
		sent, err = s.sendDM(ctx, user, m, notice)
		if errors.Is(err, rest.ErrDMsRefused) {
			err = s.whileDMsOn(ctx, user, func(p *prefs.Profile) { *p = p.WithDMs(match.DMsRefused) })
			if err == nil && !m.Place.Away() {
				err = errPingInstead
			}
		}
		if err == nil || permanent(err) {
			told = append(told, user)
		} else {
			failed = errors.Join(failed, err)
		}
	}
	return told, sent, failed
}

// sendDM sends a direct message, if the user still wants them. It checks their profile, because the copy of their
// settings in a match is not updated once the game has ended.
func (s *Service) sendDM(ctx context.Context, user match.UserID, m match.Match, notice match.Notice) (match.MessageID, error) {
	profile, err := s.Profiles.Profile(ctx, user)
	if err != nil || profile.DMs != match.DMsOn || profile.Quiet {
		return 0, err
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
