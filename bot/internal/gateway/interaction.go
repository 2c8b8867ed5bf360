package gateway

import (
	"encoding/json"
	"errors"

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
	i := new(discordgo.Interaction)
	trimmed := wanted["INTERACTION_CREATE"].pick(nil, gjson.ParseBytes(payload))
	if err := json.Unmarshal(trimmed, i); err != nil {
		return Interaction{}, err
	}
	if i.Type == 0 {
		return Interaction{}, errors.New("the interaction has no type")
	}
	return complete(i, trimmed), nil
}

func complete(i *discordgo.Interaction, payload []byte) Interaction {
	channel := discordgo.Channel{Type: discordgo.ChannelType(gjson.GetBytes(payload, "channel.type").Int())}
	return Interaction{i, channel.IsThread()}
}
