package rest

import (
	"context"
	"errors"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Sent is what became of a message.
type Sent struct {
	ID string
	// LostEmoji is set if Discord rewrote an emoji to ":name:", as it does with one that the bot may not use.
	LostEmoji bool
}

// echo is a message as Discord returns it.
type echo struct {
	ID      string                    `json:"id"`
	Content string                    `json:"content"`
	Embeds  []*discordgo.MessageEmbed `json:"embeds"`
}

func (e echo) of(m Message) Sent {
	returned := e.Content != "" || len(e.Embeds) > 0
	return Sent{ID: e.ID, LostEmoji: returned && customEmoji(e.Content, e.Embeds) < customEmoji(m.Content, m.Embeds)}
}

// customEmoji counts the markup for them in the parts of a message that draw it.
func customEmoji(content string, embeds []*discordgo.MessageEmbed) int {
	const markup = "<:"
	n := strings.Count(content, markup)
	for _, e := range embeds {
		n += strings.Count(e.Description, markup)
		for _, field := range e.Fields {
			n += strings.Count(field.Value, markup)
		}
	}
	return n
}

// send makes a call that carries m and is answered with the message.
func (c *Client) send(ctx context.Context, r request, m Message) (Sent, error) {
	var answer echo
	err := c.do(ctx, r, &answer)
	return answer.of(m), identified(answer.ID, err)
}

// identified returns a call's error, or one of its own if the answer lacked an id.
func identified(id string, err error) error {
	if err == nil && id == "" {
		return errors.New("no id in Discord's answer")
	}
	return err
}
