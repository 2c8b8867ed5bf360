package match

// Refusal is why a player may not do something. It is no fault of the bot's, and changes nothing.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals. An illegal move is refused with the error of package mancala.
const (
	ErrSelf          Refusal = "challenging oneself"
	ErrOwnChallenge  Refusal = "accepting one's own challenge"
	ErrNotInvited    Refusal = "someone else was challenged"
	ErrOpenChallenge Refusal = "declining an open challenge"
	ErrNotChallenger Refusal = "withdrawing someone else's challenge"
	ErrAnswered      Refusal = "the challenge has been answered"
	ErrNotPlayer     Refusal = "not a player in this game"
	ErrNotYourTurn   Refusal = "the other player is to move"
	ErrOver          Refusal = "the game is over"
	ErrUnfinished    Refusal = "the game is not over"
	ErrUnderway      Refusal = "resigning would now be a loss"
	ErrOutdated      Refusal = "the board is out of date"
	ErrNoGame        Refusal = "no game in this channel"
	ErrUnknownGame   Refusal = "the game is not stored"
	ErrSeated        Refusal = "already in a game in this channel"
	ErrOpponentBusy  Refusal = "the opponent is in a game in this channel"
	ErrRematchAsked  Refusal = "a rematch has been asked for"
	ErrNoHints       Refusal = "hints are for games against the computer"
	ErrNothingToHint Refusal = "asking for a hint with no game"
	ErrNoneFinished  Refusal = "no finished game in this channel"
	ErrBusy          Refusal = "too many searches are waiting"
	ErrStillThinking Refusal = "the user's last search is not done"
	ErrComputerGames Refusal = "too many games against the computer"
	ErrNoDraws       Refusal = "offering the computer a draw"
	ErrOwnOffer      Refusal = "agreeing to one's own offer"
	ErrPestering     Refusal = "too many unanswered challenges"
	ErrOpponentGone  Refusal = "the opponent has been forgotten"
	ErrNoRecord      Refusal = "the user has no record in this server"
	ErrAlreadyReset  Refusal = "the leaderboard has been reset since"
)
