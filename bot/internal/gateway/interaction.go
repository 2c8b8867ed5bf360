package gateway

import (
	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"
)

// Interaction is discordgo's, with what that lacks.
type Interaction struct {
	*discordgo.Interaction
	InThread bool
}

// DecodeInteraction reads an interaction that came some other way just as it would be read from the gateway.
func DecodeInteraction(payload []byte) (Interaction, error) {
	whole, i := gjson.ParseBytes(payload), new(discordgo.Interaction)
	data, err := trim("INTERACTION_CREATE", whole)
	if err != nil {
		return Interaction{}, err
	}
	return complete(i, whole), i.UnmarshalJSON(data)
}

func complete(i *discordgo.Interaction, whole gjson.Result) Interaction {
	channel := discordgo.Channel{Type: discordgo.ChannelType(whole.Get("channel.type").Int())}
	return Interaction{i, channel.IsThread()}
}
