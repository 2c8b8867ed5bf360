package match

import "mancalabot/internal/words"

// Act is one command or button press: who made it, and where.
type Act struct {
	ID      ID
	User    UserID
	Guild   GuildID
	Channel ChannelID
	Place   Place
	Message MessageID // the public message or board whose button was pressed, if any
	// Muted is set if the bot may not post in the channel.
	Muted bool
	// Language is the one that the user reads, and Community the server's Community language, unless that is English.
	Language  words.Language
	Community words.Locale
}

// Names holds the display names of the users in an interaction.
type Names map[UserID]string

// At sets where the act was done. Outside the bot's servers, its Guild becomes NoServer and it is Muted.
func (a Act) At(p Place) Act {
	a.Place = p
	if p.Away() {
		a.Guild, a.Muted = NoServer, true
	}
	return a
}

// Reaches reports whether a match can be played or read from where the act was done. They must be in the same server.
// If either has NoServer they must be in the same channel, so a game goes on when a server adds or removes the bot.
// In their own chat with the bot, people reach all their matches.
func (a Act) Reaches(m Match) bool {
	switch {
	case a.Place.Kind == BotChat && m.Has(a.User):
		return true
	case a.Guild == NoServer || m.Guild == NoServer:
		return a.Channel == m.Channel
	}
	return a.Guild == m.Guild
}
