package bot

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
)

// firstRegistration is the longest that registering the commands may hold up the login.
const firstRegistration = 10 * time.Second

// introduce proves the token, checks the settings against the Developer Portal's, registers the
// commands and logs the install links.
func (b *bot) introduce(ctx context.Context) error {
	app, err := b.application(ctx)
	if err != nil {
		return fmt.Errorf("cannot reach Discord (%w): check the network, and DISCORD_API_URL if it is set", err)
	}
	b.app, b.portal, b.handlers.Install.InviteLink = app.ID, app, inviteLink(app.ID)
	if err := b.checkPortal(app); err != nil {
		return err
	}
	first, cancel := context.WithTimeout(ctx, firstRegistration)
	defer cancel()
	switch err := b.register(first); {
	case err == nil:
		b.registered = true
	case b.GuildID != "" && errors.Is(err, rest.ErrForbidden):
		return fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names: check the id, or add the bot with %s", inviteLink(b.app))
	case errors.Is(err, rest.ErrUnauthorized) || errors.Is(err, rest.ErrRejected) || ctx.Err() != nil:
		return fmt.Errorf("cannot register the commands: %w", err)
	default:
		b.Log.Warn("cannot register the commands; serving those that Discord already has, and will try again", "err", err)
	}
	b.logLinks()
	return nil
}

// application asks Discord whose token this is. While the host's address is blocked it waits, since a bot that
// exits would be started again at once, and make the block last longer.
func (b *bot) application(ctx context.Context) (rest.Application, error) {
	for {
		app, err := b.rest.Application(ctx)
		refusal, ok := errors.AsType[*rest.Error](err)
		if !ok || !refusal.Blocked {
			return app, err
		}
		pause := max(refusal.RetryAfter, time.Minute)
		b.Log.Warn("the network in front of Discord has blocked this machine's address, perhaps for another program that shares it; waiting", "for", pause, "err", err)
		if err := b.sleep(ctx, pause); err != nil {
			return app, err
		}
	}
}

const authorizeURL = "https://discord.com/oauth2/authorize?client_id="

func inviteLink(app string) string {
	return fmt.Sprintf("%s%s&scope=bot+applications.commands&permissions=%d", authorizeURL, app, commands.Permissions())
}

// logLinks gives the link for each kind of install, or the way to allow it.
func (b *bot) logLinks() {
	if b.portal.Allows(rest.ServerInstall) {
		b.Log.Info("add the bot to a server with this link", "invite", inviteLink(b.app))
	} else {
		b.Log.Warn("no server can add the bot: tick Guild Install under Installation in the Developer Portal, and restart")
	}
	switch {
	case b.GuildID != "": // an account would get no commands
	case b.portal.Allows(rest.UserInstall):
		b.Log.Info("add it to your account with this link, to play in any chat",
			"install", authorizeURL+b.app+"&integration_type=1&scope=applications.commands")
	default:
		b.Log.Info("user installs are off: to let people play in any chat, tick User Install under Installation in the Developer Portal, and restart")
	}
}

// checkPortal refuses settings under which no interaction could ever arrive.
func (b *bot) checkPortal(app rest.Application) error {
	switch {
	case b.PublicKey == nil && app.EndpointURL != "":
		return errors.New("the application has an Interactions Endpoint URL, so Discord sends every command there and none to this bot: " +
			"clear it under General Information in the Developer Portal, or set DISCORD_PUBLIC_KEY and MANCALA_LISTEN to serve it")
	case b.PublicKey != nil && !strings.EqualFold(app.VerifyKey, hex.EncodeToString(b.PublicKey)):
		return errors.New("DISCORD_PUBLIC_KEY is not the key of the application that DISCORD_TOKEN belongs to: " +
			"copy the Public Key under General Information in the Developer Portal")
	case b.PublicKey != nil && app.EndpointURL == "": // the portal takes a URL only from a bot that is running
		b.Log.Warn("DISCORD_PUBLIC_KEY is set but the application has no Interactions Endpoint URL, so no command will arrive: " +
			"enter this bot's https address, ending in /interactions, under General Information in the Developer Portal, or clear the key")
	}
	if app.Allows(rest.ServerInstall) && !app.AddsBot() {
		b.Log.Warn("the Add App button on the bot's profile adds its commands to a server, but not the bot, which then cannot send reminders: " +
			"add the scope bot under Installation, Guild Install, in the Developer Portal")
	}
	if app.RequiresCodeGrant { // servers that already have the bot are not affected
		b.Log.Warn("the invite link will not work: turn off Requires OAuth2 Code Grant on the Bot page of the Developer Portal")
	}
	return nil
}
