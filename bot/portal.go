package bot

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
)

// introduce proves the token, checks the settings against the Developer Portal's, registers the
// commands and logs the invite link.
func (b *bot) introduce(ctx context.Context) error {
	app, err := b.rest.Application(ctx)
	if err != nil {
		return fmt.Errorf("cannot reach Discord (%w): check the network, and DISCORD_API_URL if it is set", err)
	}
	b.app = app.ID
	if err := b.checkPortal(app); err != nil {
		return err
	}
	invite := fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		b.app, commands.Permissions())

	first, cancel := context.WithTimeout(ctx, firstRegistration)
	defer cancel()
	switch err := b.register(first); {
	case err == nil:
		b.registered = true
	case b.GuildID != "" && errors.Is(err, rest.ErrForbidden):
		return fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names: check the id, or add the bot with %s", invite)
	case errors.Is(err, rest.ErrUnauthorized) || errors.Is(err, rest.ErrRejected) || ctx.Err() != nil:
		return fmt.Errorf("cannot register the commands: %w", err)
	default:
		b.Log.Warn("cannot register the commands; serving those that Discord already has, and will try again", "err", err)
	}
	b.Log.Info("add the bot to a server with this link", "invite", invite)
	return nil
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
	if app.RequiresCodeGrant { // servers that already have the bot are not affected
		b.Log.Warn("the invite link will not work: turn off Requires OAuth2 Code Grant on the Bot page of the Developer Portal")
	}
	return nil
}
