package gateway

import (
	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"

	"mancalabot/internal/match"
)

// Interaction is discordgo's, with what that lacks.
type Interaction struct {
	*discordgo.Interaction
	InThread bool
	Place    match.Place
}

// Glimpse is what can be told of an interaction at little cost.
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

// DecodeInteraction reads an interaction that came some other way just as it would be read from the gateway.
func DecodeInteraction(payload []byte) (Interaction, error) {
	whole, i := gjson.ParseBytes(payload), new(discordgo.Interaction)
	data, err := trim("INTERACTION_CREATE", whole)
	if err != nil {
		return Interaction{}, err
	}
	err = i.UnmarshalJSON(data)
	return complete(i, whole), err
}

func complete(i *discordgo.Interaction, whole gjson.Result) Interaction {
	channel := discordgo.Channel{Type: discordgo.ChannelType(whole.Get("channel.type").Int())}
	return Interaction{i, channel.IsThread(), place(i, whole)}
}

// Discord's numbers for what discordgo has no names for.
const (
	contextBotDM    = 1
	useExternalApps = 1 << 50
)

// place reads where an interaction was made. A server has the bot unless only a user's install authorized it.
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
