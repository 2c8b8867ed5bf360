package match

// Refusal is the code for something that a player may not do. It is no fault of the bot's, and changes nothing.
// The code is also the key of the message that explains it, in package words. Declare one beside the step or
// command that refuses.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals of matches and the referee. An illegal move is refused with the error of package mancala.
const (
	ErrSelf          Refusal = "refusal.self"
	ErrOwnChallenge  Refusal = "refusal.own_challenge"
	ErrNotInvited    Refusal = "refusal.not_invited"
	ErrOpenChallenge Refusal = "refusal.open_challenge"
	ErrNotChallenger Refusal = "refusal.not_challenger"
	ErrAnswered      Refusal = "refusal.answered"
	ErrNotPlayer     Refusal = "refusal.not_player"
	ErrNotYourTurn   Refusal = "refusal.not_your_turn"
	ErrOver          Refusal = "refusal.over"
	ErrUnfinished    Refusal = "refusal.unfinished"
	ErrOutdated      Refusal = "refusal.outdated"
	ErrNoGame        Refusal = "refusal.no_game"
	ErrUnknownGame   Refusal = "refusal.unknown_game"
	ErrSeated        Refusal = "refusal.seated"
	ErrRematchAsked  Refusal = "refusal.rematch_asked"
	ErrNoHints       Refusal = "refusal.no_hints"
	ErrNothingToHint Refusal = "refusal.nothing_to_hint"
	ErrNoneFinished  Refusal = "refusal.none_finished"
	ErrBusy          Refusal = "refusal.busy"
	ErrStillThinking Refusal = "refusal.still_thinking"
	ErrNoDraws       Refusal = "refusal.no_draws"
	ErrOwnOffer      Refusal = "refusal.own_offer"
	ErrPestering     Refusal = "refusal.pestering"
	ErrOpponentGone  Refusal = "refusal.opponent_gone"
	ErrAlone         Refusal = "refusal.alone"
	ErrHidden        Refusal = "refusal.hidden"
	ErrNoRecord      Refusal = "refusal.no_record"
	ErrAlreadyReset  Refusal = "refusal.already_reset"
)

// The refusals of a game beyond [MaxGames] or [MaxComputerGames].
const (
	ErrTooManyGames      Refusal = "refusal.too_many_games"
	ErrOpponentBusy      Refusal = "refusal.opponent_busy"
	ErrComputerGames     Refusal = "refusal.computer_games"
	ErrComputerGamesAway Refusal = "refusal.computer_games_away"
)

// The refusals of puzzles.
const (
	ErrNoPuzzle       Refusal = "refusal.no_puzzle"
	ErrNothingToShare Refusal = "refusal.nothing_to_share"
	ErrSharedHere     Refusal = "refusal.shared_here"
	ErrSharedEnough   Refusal = "refusal.shared_enough"
)
