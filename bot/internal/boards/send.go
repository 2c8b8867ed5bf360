package boards

import (
	"errors"
	"slices"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

// unicodeTime is how long a server gets Unicode boards after the bot's own emoji have failed there.
const unicodeTime = time.Hour

// replace is [Service.send] for an edit. If the emoji need correcting, it makes the same edit again.
func (s *Service) replace(guild string, msg commands.Message, edit func(rest.Message) (rest.Sent, error)) error {
	_, err := s.send(guild, msg, edit, func(_ string, out rest.Message) (rest.Sent, error) { return edit(out) })
	return err
}

// send sends a message by calling call. If the server refuses its picture, its links or its names, it goes without them.
func (s *Service) send(guild string, msg commands.Message, call func(rest.Message) (rest.Sent, error), amend func(id string, out rest.Message) (rest.Sent, error)) (rest.Sent, error) {
	sent, err := s.sendWithEmoji(guild, msg, call, amend)
	if errors.Is(err, rest.ErrFiltered) {
		return call(s.wire(msg.Bare()))
	}
	if errors.Is(err, rest.ErrRejected) && msg.Nameless != nil {
		return s.sendWithEmoji(guild, msg.Nameless(), call, amend)
	}
	return sent, err
}

// sendWithEmoji falls back to Unicode where the bot's own emoji do not work. If Discord refuses them, it calls call
// again with the Unicode form. If Discord posts their names instead, it calls amend to correct the message.
func (s *Service) sendWithEmoji(guild string, msg commands.Message, call func(rest.Message) (rest.Sent, error), amend func(id string, out rest.Message) (rest.Sent, error)) (rest.Sent, error) {
	if msg.InUnicode == nil {
		return call(s.wire(msg))
	}
	if _, only := s.unicodeOnly.get(guild, s.Clock.Now()); only {
		return call(s.wire(msg.InUnicode()))
	}
	sent, err := call(s.wire(msg))
	switch {
	case errors.Is(err, rest.ErrRejected):
		if sent, err = call(s.wire(msg.InUnicode())); err != nil {
			return sent, err // the Unicode form failed too, so the bot's emoji were not the cause
		}
	case err == nil && sent.LostEmoji:
		if _, err := amend(sent.ID, s.wire(msg.InUnicode())); err != nil {
			s.Log.Warn("a board shows the names of its emoji until it next changes", "err", err)
		}
	default:
		return sent, err
	}
	s.unicodeOnly.put(guild, struct{}{}, s.Clock.Now(), unicodeTime)
	s.Log.Warn("Discord would not show the bot's own emoji; boards in that server use Unicode for an hour", "server", guild)
	return sent, nil
}

// wire turns a message into what Discord is sent.
func (s *Service) wire(msg commands.Message) rest.Message {
	if ids := s.CommandIDs.Load(); ids != nil {
		msg = msg.Tappable(*ids)
	}
	out := rest.Message{Content: msg.Content, Embeds: msg.Embeds, Buttons: msg.Rows}
	if msg.PingRole != 0 {
		out.PingRoles = []string{msg.PingRole.String()}
	}
	for _, f := range msg.Files {
		out.Files = append(out.Files, rest.File(f))
	}
	for _, u := range []match.UserID{msg.Ping, msg.PingToo} {
		if u != 0 {
			out.Ping = append(out.Ping, u.String())
		}
	}
	return out
}

// messageID returns the id of the message that a call to Discord sent, or the call's error.
func messageID(sent rest.Sent, err error) (id match.MessageID, _ error) {
	if err == nil {
		err = id.Set(sent.ID)
	}
	return id, err
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}
