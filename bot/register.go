package bot

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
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
		if b.sleep(ctx, minRetryPause) != nil || !b.persist(ctx, "register the commands", b.register) {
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
