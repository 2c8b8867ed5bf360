package bot

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
)

const (
	// firstRegistration is the longest that registering the commands may hold up the login.
	firstRegistration = 10 * time.Second
	// The pause after a failure doubles from the first of these to the second.
	minRegisterPause, maxRegisterPause = 10 * time.Second, 10 * time.Minute
)

// register puts the commands where they belong. Discord lists a server's beside the global ones,
// so it then removes any of those from a run without DISCORD_GUILD_ID.
func (b *bot) register(ctx context.Context) error {
	list := b.definitions()
	ids, err := b.rest.PutCommands(ctx, b.app, b.GuildID, list)
	if errors.Is(err, rest.ErrRejected) { // one bad translation refuses them all
		b.Log.Warn("Discord refused the translated commands, so trying the English ones; messages are still translated", "err", err)
		for _, c := range list {
			c.NameLocalizations, c.DescriptionLocalizations = nil, nil
			dropTranslations(c.Options)
		}
		ids, err = b.rest.PutCommands(ctx, b.app, b.GuildID, list)
	}
	if err != nil {
		return err
	}
	b.boards.CommandIDs.Store(&ids)
	if b.GuildID == "" {
		return nil
	}
	return b.rest.ClearCommands(ctx, b.app, "")
}

func dropTranslations(options []*discordgo.ApplicationCommandOption) {
	for _, o := range options {
		o.DescriptionLocalizations = nil
		for _, choice := range o.Choices {
			choice.NameLocalizations = nil
		}
		dropTranslations(o.Options)
	}
}

// definitions returns the commands, each offered wherever it works and the application allows.
// One that takes a permission is for managing a server, and so only for those that have added the bot.
func (b *bot) definitions() (list []rest.Command) {
	for _, definition := range commands.Definitions() {
		c, forAnyone := rest.Command{ApplicationCommand: definition}, definition.DefaultMemberPermissions == nil
		if b.GuildID != "" {
			list = append(list, c)
			continue
		}
		c.Surfaces = []rest.Surface{rest.InServer}
		if forAnyone {
			c.Surfaces = append(c.Surfaces, rest.InBotDM)
		}
		if b.portal.Allows(rest.ServerInstall) {
			c.Installs = append(c.Installs, rest.ServerInstall)
		}
		if forAnyone && b.portal.Allows(rest.UserInstall) {
			c.Installs, c.Surfaces = append(c.Installs, rest.UserInstall), append(c.Surfaces, rest.InPrivateChannel)
		}
		if len(c.Installs) > 0 {
			list = append(list, c)
		}
	}
	return list
}

// keepCommands registers the commands if that failed at the start. Only then does it remove those that an
// earlier DISCORD_GUILD_ID left behind. Discord has no list of them, so each server is asked, once in a run.
func (b *bot) keepCommands(ctx context.Context) {
	if !b.registered {
		if b.sleep(ctx, minRegisterPause) != nil || !b.persist(ctx, "register the commands", b.register) {
			return
		}
		b.Log.Info("registered the commands")
	}
	swept := map[string]bool{b.GuildID: true}
	for ctx.Err() == nil {
		for _, news := range b.unswept.take(ctx) {
			for _, guild := range news.Guilds {
				if !swept[guild] && !b.sweep(ctx, guild) {
					return
				}
				swept[guild] = true
			}
		}
	}
}

func (b *bot) sweep(ctx context.Context, guild string) bool {
	return b.persist(ctx, "check a server for leftover commands", func(ctx context.Context) error {
		err := b.rest.ClearCommands(ctx, b.app, guild)
		if refusal, ok := errors.AsType[*rest.Error](err); ok && refusal.Status/100 == 4 && !errors.Is(err, rest.ErrRateLimited) && !refusal.Blocked {
			return nil // the server is gone, or never allowed commands
		}
		return err
	})
}

// persist tries until it succeeds, or reports false when ctx ends.
func (b *bot) persist(ctx context.Context, what string, try func(context.Context) error) bool {
	for pause := minRegisterPause; ; pause = min(2*pause, maxRegisterPause) {
		err := try(ctx)
		if err == nil || ctx.Err() != nil {
			return err == nil
		}
		b.Log.Warn("cannot "+what+"; will try again", "in", pause, "err", err)
		if b.sleep(ctx, pause) != nil {
			return false
		}
	}
}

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
