package match

import "fmt"

// Refusal tells a player why they may not do something, and then what to do. It is no fault of the bot's, and
// changes nothing. Declare one beside the step or command that refuses, and never build one from users' text.
//
// Where it is shown, {challenger}, {invited} and {mover} become the names of those players of the match that it
// is about, and [some words] a link to that match.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals of matches and the referee. An illegal move is refused with the error of package mancala.
const (
	ErrSelf          Refusal = "You can't challenge yourself. Name a friend, or leave `opponent` out so that anyone may accept."
	ErrOwnChallenge  Refusal = "This is your own challenge. Wait for an answer, or press **Withdraw**."
	ErrNotInvited    Refusal = "This challenge is for {invited}. Make your own with `/mancala challenge`."
	ErrOpenChallenge Refusal = "This challenge is open to anyone, so there is no need to decline. Leave it for someone else."
	ErrNotChallenger Refusal = "Only {challenger} can withdraw this challenge. It is for {invited} to press **Accept** or **Decline**."
	ErrAnswered      Refusal = "This challenge is no longer open. Make your own with `/mancala challenge`."
	ErrNotPlayer     Refusal = "You aren't playing in this game. Start one with `/mancala challenge`."
	ErrNotYourTurn   Refusal = "It's not your turn. Wait for {mover} to move."
	ErrOver          Refusal = "This game is over. Press **Rematch** on its board, or use `/mancala challenge`."
	ErrUnfinished    Refusal = "This game is still being played. Try again when it is over."
	ErrOutdated      Refusal = "The game had moved on, so nothing was played. Look at [the latest board] and choose again."
	ErrNoGame        Refusal = "You have no game in this channel. Start one with `/mancala challenge`."
	ErrUnknownGame   Refusal = "I no longer have this game. Start another with `/mancala challenge`."
	ErrSeated        Refusal = "You already have [a game] in this channel: `/mancala board` shows it. Finish it, or play in another channel or a thread."
	ErrOpponentBusy  Refusal = "Your opponent already has [a game] in this channel. Wait for it to end, or play in another channel or a thread."
	ErrRematchAsked  Refusal = "You have already asked for [a rematch]. Wait for an answer, or withdraw it."
	ErrNoHints       Refusal = "Hints are only for games against the computer. When this one is over, `/mancala review` shows what was best."
	ErrNothingToHint Refusal = "You have no game in this channel, and hints are for games against the computer. Start one with `/mancala computer`."
	ErrNoneFinished  Refusal = "You have no finished game in this channel. Finish one, or pick a `game` or a `player`."
	ErrBusy          Refusal = "I'm busy just now. Try again in a few seconds."
	ErrStillThinking Refusal = "I'm still busy with your last hint or review. Ask again when it has arrived."
	ErrNoDraws       Refusal = "The computer plays every game out. Play on, or press **Resign**."
	ErrOwnOffer      Refusal = "You have offered a draw. Wait for your opponent to agree, or to play on."
	ErrPestering     Refusal = "Too many of your challenges have gone unanswered today. Try again tomorrow, or play `/mancala computer`."
	ErrOpponentGone  Refusal = "Your opponent no longer plays here. Find another with `/mancala challenge`."
	ErrAlone         Refusal = "Only you and I are in this chat, so nobody could accept. Use `/mancala challenge` in your chat with a friend, or play me here with `/mancala computer`."
	ErrHidden        Refusal = "Nobody else could see your challenge: this server shows my replies only to you. Challenge your friend in a direct message, or ask a moderator to add me or to allow **Use External Apps**. `/mancala computer` works here."
	ErrNoRecord      Refusal = "They have no results in this server. Choose someone from `/mancala leaderboard`."
	ErrAlreadyReset  Refusal = "The leaderboard has been reset since you asked. Use `/mancala-admin reset` to do it again."
)

// The refusals of a game beyond the limit.
var (
	ErrComputerGames     = Refusal(fmt.Sprintf("I'm already busy with %d games of yours in this server. Finish or resign one first.", MaxComputerGames))
	ErrComputerGamesAway = Refusal(fmt.Sprintf("I'm already busy with %d games of yours in chats like this. Finish or resign one first: "+
		"`/mancala games` in a direct message to me lists them.", MaxComputerGames))
)

// The refusals of puzzles.
const (
	ErrNoPuzzle       Refusal = "I have no such puzzle or move. Play today's with `/mancala puzzle`."
	ErrNothingToShare Refusal = "You can share only your latest puzzle, solved on its day without the solution. Play today's with `/mancala puzzle`."
	ErrSharedHere     Refusal = "You have already shared this result here. There is a new puzzle at midnight UTC."
	ErrSharedEnough   Refusal = "You have shared this result in three channels, which is the most. There is a new puzzle at midnight UTC."
)
