package rest

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"
)

// Interaction is what it takes to answer a command or a click.
type Interaction struct{ App, ID, Token string }

// Reply answers with a new message.
func (c *Client) Reply(ctx context.Context, ix Interaction, m Message) error {
	return c.do(ctx, ix.callback(discordgo.InteractionResponseChannelMessageWithSource, m.replyBody(), m.Files), nil)
}

// ReplyTracked is Reply, and also returns the new message's id.
func (c *Client) ReplyTracked(ctx context.Context, ix Interaction, m Message) (messageID string, err error) {
	r := ix.callback(discordgo.InteractionResponseChannelMessageWithSource, m.replyBody(), m.Files)
	r.path += "?with_response=true"
	var answer struct {
		Interaction struct {
			MessageID string `json:"response_message_id"`
		} `json:"interaction"`
		Resource struct {
			Message identified `json:"message"`
		} `json:"resource"`
	}
	if err := c.do(ctx, r, &answer); err != nil {
		return "", err
	}
	return present(cmp.Or(answer.Resource.Message.ID, answer.Interaction.MessageID))
}

// Update answers a click by replacing the message that was clicked.
func (c *Client) Update(ctx context.Context, ix Interaction, m Message) error {
	return c.do(ctx, ix.callback(discordgo.InteractionResponseUpdateMessage, m.body(), m.Files), nil)
}

// DeferReply promises a new message, and fixes whether it will be private.
func (c *Client) DeferReply(ctx context.Context, ix Interaction, private bool) error {
	data := struct {
		Flags discordgo.MessageFlags `json:"flags,omitempty"`
	}{visibility(private)}
	return c.do(ctx, ix.callback(discordgo.InteractionResponseDeferredChannelMessageWithSource, data, nil), nil)
}

// DeferUpdate acknowledges a click and changes nothing yet.
func (c *Client) DeferUpdate(ctx context.Context, ix Interaction) error {
	return c.do(ctx, ix.callback(discordgo.InteractionResponseDeferredMessageUpdate, nil, nil), nil)
}

// Suggest answers an autocomplete.
func (c *Client) Suggest(ctx context.Context, ix Interaction, choices []*discordgo.ApplicationCommandOptionChoice) error {
	data := struct {
		Choices []*discordgo.ApplicationCommandOptionChoice `json:"choices"`
	}{orEmpty(choices)}
	return c.do(ctx, ix.callback(discordgo.InteractionApplicationCommandAutocompleteResult, data, nil), nil)
}

// EditOriginal replaces the message that the answer made, promised or updated.
func (c *Client) EditOriginal(ctx context.Context, ix Interaction, m Message) (messageID string, err error) {
	r := ix.webhook(http.MethodPatch, "/messages/@original")
	r.body, r.files = m.body(), m.Files
	return c.id(ctx, r)
}

// DeleteOriginal deletes the message that EditOriginal would replace.
func (c *Client) DeleteOriginal(ctx context.Context, ix Interaction) error {
	return c.do(ctx, ix.webhook(http.MethodDelete, "/messages/@original"), nil)
}

// FollowUp sends a further message. It is not repeated after a server or
// network error, since it could then appear twice.
func (c *Client) FollowUp(ctx context.Context, ix Interaction, m Message) (messageID string, err error) {
	r := ix.webhook(http.MethodPost, "")
	r.body, r.files, r.once = m.replyBody(), m.Files, true
	return c.id(ctx, r)
}

func (ix Interaction) callback(kind discordgo.InteractionResponseType, data any, files []File) request {
	return request{
		method:      http.MethodPost,
		path:        "/interactions/" + url.PathEscape(ix.ID) + "/" + url.PathEscape(ix.Token) + "/callback",
		bucket:      "callback " + ix.ID,
		token:       ix.Token,
		interaction: true,
		files:       files,
		body: struct {
			Type discordgo.InteractionResponseType `json:"type"`
			Data any                               `json:"data,omitempty"`
		}{kind, data},
	}
}

func (ix Interaction) webhook(method, suffix string) request {
	return request{
		method:      method,
		path:        "/webhooks/" + url.PathEscape(ix.App) + "/" + url.PathEscape(ix.Token) + suffix,
		bucket:      ix.Token,
		token:       ix.Token,
		interaction: true,
	}
}
