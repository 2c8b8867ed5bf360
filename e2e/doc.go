// Package e2e holds the end-to-end tests. They start the bot as the command line does, with its real
// discordgo session and database, and act as its users through package fakediscord.
package e2e
