package gateway

import (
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
	data := trim("INTERACTION_CREATE", gjson.ParseBytes(payload))
	i, err := decodeInteraction(data)
	return complete(i, data), err
}

func decodeInteraction(data []byte) (*discordgo.Interaction, error) {
	i := new(discordgo.Interaction)
	if err := i.UnmarshalJSON(data); err != nil {
		return nil, err
	}
	if i.Type == 0 || i.ID == "" && i.Type != discordgo.InteractionPing {
		return nil, errors.New("the interaction has no type or no id")
	}
	return i, nil
}

func complete(i *discordgo.Interaction, payload []byte) Interaction {
	channel := discordgo.Channel{Type: discordgo.ChannelType(gjson.GetBytes(payload, "channel.type").Int())}
	return Interaction{i, channel.IsThread()}
}
