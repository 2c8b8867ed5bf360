package view

import (
	"errors"
	"fmt"
	"strconv"

	"mancalabot/internal/match"
	"mancalabot/mancala"
)

const startOne = "Start one with `/mancala challenge`."

// Refusal tells a player why not, and what to do instead. It reports false if err is a fault and no refusal.
// The match is the one that the refusal is about, if any.
func Refusal(err error, m match.Match) (Message, bool) {
	text := illegalMove(err, m)
	if refusal, ok := errors.AsType[match.Refusal](err); ok {
		text = refusalText(refusal, m)
	}
	return Text(text), text != ""
}

func refusalText(refusal match.Refusal, m match.Match) string {
	switch refusal {
	case match.ErrSelf:
		return "You can't challenge yourself. Name a friend, or leave `opponent` out so that anyone may accept."
	case match.ErrOwnChallenge:
		return "This is your own challenge. Wait for an answer, or press **Withdraw**."
	case match.ErrNotInvited:
		return "This challenge is for " + name(m, m.Invited()) + ". Make your own with `/mancala challenge`."
	case match.ErrOpenChallenge:
		return "This challenge is open to anyone, so there is no need to decline. Leave it for someone else."
	case match.ErrNotChallenger:
		only := "Only " + name(m, m.User(m.Challenger)) + " can withdraw this challenge. "
		if m.Invited() == match.Anyone {
			return only + "Press **Accept** to play, or leave it for someone else."
		}
		return only + "It is for " + name(m, m.Invited()) + " to press **Accept** or **Decline**."
	case match.ErrAnswered:
		return "This challenge is no longer open. Make your own with `/mancala challenge`."
	case match.ErrNotPlayer:
		return "You aren't playing in this game. " + startOne
	case match.ErrNotYourTurn:
		return "It's not your turn. Wait for " + name(m, m.Mover()) + " to move."
	case match.ErrOver:
		return "This game is over. Press **Rematch** on its board, or use `/mancala challenge`."
	case match.ErrUnfinished:
		return "This game is still being played. Try again when it is over."
	case match.ErrUnderway:
		return "You haven't resigned. Each side has had two turns, so resigning now costs the game."
	case match.ErrOutdated:
		if m.Over() {
			return refusalText(match.ErrOver, m)
		}
		return "The game had moved on, so nothing was played. Look at " + link("the latest board", m) + " and choose again."
	case match.ErrNoGame:
		return "You have no game in this channel. " + startOne
	case match.ErrUnknownGame:
		return "I no longer have this game. Start another with `/mancala challenge`."
	case match.ErrSeated:
		return "You already have " + link("a game", m) + " in this channel: `/mancala board` shows it. Finish it, or play in another channel or a thread."
	case match.ErrOpponentBusy:
		return "Your opponent already has " + link("a game", m) + " in this channel. Wait for it to end, or play in another channel or a thread."
	case match.ErrRematchAsked:
		return "You have already asked for " + link("a rematch", m) + ". Wait for an answer, or withdraw it."
	case match.ErrNoHints:
		return "Hints are only for games against the computer. When this one is over, `/mancala review` shows what was best."
	case match.ErrNothingToHint:
		return "You have no game in this channel, and hints are for games against the computer. Start one with `/mancala computer`."
	case match.ErrNoneFinished:
		return "You have no finished game in this channel. Finish one, then ask again."
	case match.ErrBusy:
		return "I'm busy just now. Try again in a few seconds."
	case match.ErrStillThinking:
		return "I'm still busy with your last hint or review. Ask again when it has arrived."
	case match.ErrComputerGames:
		return fmt.Sprintf("I'm already busy with %d games of yours in this server. Finish or resign one first.", match.MaxComputerGames)
	case match.ErrNoDraws:
		return "The computer plays every game out. Play on, or press **Resign**."
	case match.ErrOwnOffer:
		return "You have offered a draw. Wait for your opponent to agree, or to play on."
	case match.ErrPestering:
		return "Too many of your challenges have gone unanswered today. Try again tomorrow, or play `/mancala computer`."
	case match.ErrOpponentGone:
		return "Your opponent no longer plays here. Find another with `/mancala challenge`."
	case match.ErrNoRecord:
		return "They have no results in this server. Choose someone from `/mancala leaderboard`."
	case match.ErrAlreadyReset:
		return "The leaderboard has been reset since you asked. Use `/mancala-admin reset` to do it again."
	}
	return ""
}

func illegalMove(err error, m match.Match) string {
	var why string
	switch {
	case errors.Is(err, mancala.ErrEmptyPit):
		why = "That pit is empty."
	case errors.Is(err, mancala.ErrNoSuchPit):
		why = fmt.Sprintf("This board has only %d pits a side.", m.Position().Pits())
	case errors.Is(err, mancala.ErrMustFeed):
		why = "Your opponent has no seeds, so your move must give them some."
	default:
		return ""
	}
	var pits []string
	for _, pit := range m.Position().Legal() {
		pits = append(pits, strconv.Itoa(pit))
	}
	last := len(pits) - 1
	return why + " Choose pit " + join(" or ", join(", ", pits[:last]...), pits[last]) + "."
}
