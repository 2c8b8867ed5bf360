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
	whole, i := gjson.ParseBytes(payload), new(discordgo.Interaction)
	data, err := trim("INTERACTION_CREATE", whole)
	if err != nil {
		return Interaction{}, err
	}
	return complete(i, whole), i.UnmarshalJSON(data)
}

// checkInteraction checks the parts of a trimmed interaction that depend on its type.
func checkInteraction(trimmed []byte) error {
	i := gjson.ParseBytes(trimmed)
	kind := discordgo.InteractionType(i.Get("type").Uint())
	switch data := []byte(i.Get("data").Raw); {
	case kind == discordgo.InteractionPing:
		return nil
	case i.Get("id").Str == "":
		return errors.New("no id")
	case kind == discordgo.InteractionMessageComponent: // most are clicks, so the rest of one is not decoded twice
		return json.Unmarshal(data, new(discordgo.MessageComponentInteractionData))
	}
	return new(discordgo.Interaction).UnmarshalJSON(trimmed)
}

func complete(i *discordgo.Interaction, whole gjson.Result) Interaction {
	channel := discordgo.Channel{Type: discordgo.ChannelType(whole.Get("channel.type").Int())}
	return Interaction{i, channel.IsThread()}
}
