package gateway

import (
	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"

	"mancalabot/internal/match"
)

// Interaction is discordgo's Interaction with the details that discordgo does not decode.
type Interaction struct {
	*discordgo.Interaction
	InThread, InPrivateThread bool
	Place                     match.Place
}

// Glimpse is the little that can be read from an interaction cheaply, without decoding all of it.
type Glimpse struct {
	ID         string
	Click      bool
	Subcommand string
}

func glimpse(whole gjson.Result) Glimpse {
	g := Glimpse{ID: whole.Get("id").Str, Click: whole.Get("type").Int() == int64(discordgo.InteractionMessageComponent)}
	if !g.Click {
		g.Subcommand = whole.Get("data.options.0.name").Str
	}
	return g
}

// DecodeInteraction decodes an interaction that came over HTTP, exactly as if it had come from the gateway.
func DecodeInteraction(payload []byte) (Interaction, error) {
	whole, i := gjson.ParseBytes(payload), new(discordgo.Interaction)
	data, err := trim("INTERACTION_CREATE", whole)
	if err != nil {
		return Interaction{}, err
	}
	err = i.UnmarshalJSON(data)
	return complete(i, whole), err
}

// complete adds to a decoded interaction the details that discordgo leaves out, reading them from its whole JSON.
func complete(i *discordgo.Interaction, whole gjson.Result) Interaction {
	channel := discordgo.Channel{Type: discordgo.ChannelType(whole.Get("channel.type").Int())}
	return Interaction{i, channel.IsThread(), channel.Type == discordgo.ChannelTypeGuildPrivateThread, place(i, whole)}
}

// These are values in Discord's API for which discordgo has no constants.
const (
	contextBotDM    = 1
	useExternalApps = 1 << 50
)

// place works out where an interaction was made. A server is taken to have added the bot, unless Discord says that
// only the user has installed it. In that case the bot is just visiting.
func place(i *discordgo.Interaction, whole gjson.Result) match.Place {
	if i.GuildID == "" {
		if whole.Get("context").Int() == contextBotDM {
			return match.Place{Kind: match.BotChat}
		}
		return match.Place{Kind: match.PrivateChat}
	}
	owners, visit := whole.Get("authorizing_integration_owners"), match.Place{Kind: match.Visiting}
	if owners.Get("0").Exists() || !owners.Get("1").Exists() || visit.Host.Set(i.GuildID) != nil {
		return match.Place{}
	}
	visit.Hidden = i.Member != nil && i.Member.Permissions&(useExternalApps|discordgo.PermissionAdministrator) == 0
	return visit
}
