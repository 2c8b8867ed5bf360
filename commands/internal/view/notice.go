package view

import (
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// Notice tells people what they have missed, and pings nobody else.
func (l Look) Notice(m match.Match, notice match.Notice) Message {
	to := m.Outbox().Pinged(notice)
	if len(to) == 0 {
		return Message{}
	}
	msg := Message{Ping: to[0], Content: l.news(m, notice, to[0], Mention(to[0]))}
	if len(to) > 1 { // only the end of a game is news to both players
		both := l.Say("notice.ended_both", words.Args{Name: Mention(to[0]), Other: Mention(to[1]), Link: Link(m.Link())})
		msg.PingToo, msg.Content = to[1], words.Sentences(both, l.InWords(true).Verdict(m))
	}
	msg.Content = Lines(msg.Content, Small(l.Text("notice.turn_off")))
	return msg
}

// DirectNotice is a notice for one player's direct messages.
func (l Look) DirectNotice(m match.Match, notice match.Notice, to match.UserID) Message {
	return Text(Lines(l.news(m, notice, to, l.Name(m, to)), Small(l.Text("notice.turn_off_dms"))))
}

// news words a notice for one player, who is addressed by the given name or mention.
func (l Look) news(m match.Match, notice match.Notice, to match.UserID, name string) string {
	side, _ := m.SideOf(to)
	args := words.Args{Name: name, Other: l.Name(m, m.User(side.Other())), Link: Link(m.Link()), Time: Relative(m.Deadline)}
	switch {
	case notice == match.Accepted && m.Mover() == to:
		return words.Sentences(l.Say("notice.accepted", args), l.Say("notice.accepted_move", args))
	case notice == match.Accepted:
		return l.Say("notice.accepted", args)
	case notice == match.Ended:
		return words.Sentences(l.Say("notice.ended", args), l.InWords(true).Verdict(m))
	case notice == match.Warning:
		return Lines("⏰ "+l.Say("notice.warning", args), l.InWords(true).lastTurn(m, m.Game.History()))
	default:
		return Lines(l.Say("notice.reminder", args), l.InWords(true).lastTurn(m, m.Game.History()))
	}
}
