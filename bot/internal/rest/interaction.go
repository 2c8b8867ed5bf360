package rest

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Interaction holds the ids and the token that are needed to answer a command or a click.
type Interaction struct{ App, ID, Token string }

// callbackTime limits a callback, the first response to an interaction, with all its retries. Discord accepts one
// only within three seconds, so trying for much longer is useless.
const callbackTime = 5 * time.Second

// Original can be passed as a message id. It means the message that the interaction's first response created,
// deferred or updated.
const Original = "@original"

// Reply answers an interaction with a new message. If the message is private, the returned Sent may have no ID.
func (c *Client) Reply(ctx context.Context, ix Interaction, m Message) (Sent, error) {
	r := ix.callback(discordgo.InteractionResponseChannelMessageWithSource, m.replyBody(), m.Files)
	sent, err := c.callBack(ctx, r, m, !m.Private)
	if !m.Private {
		err = identified(sent.ID, err)
	}
	return sent, err
}

// Update answers a click by replacing the message that was clicked.
func (c *Client) Update(ctx context.Context, ix Interaction, m Message) (Sent, error) {
	return c.callBack(ctx, ix.callback(discordgo.InteractionResponseUpdateMessage, m.body(), m.Files), m, false)
}

// callBack sends r, the callback that carries m. It asks Discord to return the message only when that is needed:
// for its id, or to check that its custom emoji were kept.
func (c *Client) callBack(ctx context.Context, r request, m Message, needID bool) (Sent, error) {
	if !needID && customEmoji(m.Content, m.Embeds) == 0 {
		return Sent{}, c.do(ctx, r, nil)
	}
	r.path += "?with_response=true"
	var answer struct {
		Interaction struct {
			MessageID string `json:"response_message_id"`
			Private   bool   `json:"response_message_ephemeral"`
		} `json:"interaction"`
		Resource struct {
			Message echo `json:"message"`
		} `json:"resource"`
	}
	err := c.do(ctx, r, &answer)
	sent := answer.Resource.Message.of(m)
	sent.ID, sent.Private = cmp.Or(sent.ID, answer.Interaction.MessageID), sent.Private || answer.Interaction.Private
	return sent, err
}

// DeferReply tells Discord that a new message will follow. Whether that message is private is decided now, and
// cannot be changed later.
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

// EditReply replaces the [Original] or a follow-up.
func (c *Client) EditReply(ctx context.Context, ix Interaction, message string, m Message) (Sent, error) {
	r := ix.webhook(http.MethodPatch, "/messages/"+url.PathEscape(message))
	r.body, r.files = m.body(), m.Files
	return c.send(ctx, r, m)
}

// DeleteOriginal deletes the [Original].
func (c *Client) DeleteOriginal(ctx context.Context, ix Interaction) error {
	return c.do(ctx, ix.webhook(http.MethodDelete, "/messages/"+Original), nil)
}

// FollowUp sends a further message. It is not repeated after a server or
// network error, since it could then appear twice.
func (c *Client) FollowUp(ctx context.Context, ix Interaction, m Message) (Sent, error) {
	r := ix.webhook(http.MethodPost, "")
	r.body, r.files, r.once = m.replyBody(), m.Files, true
	return c.send(ctx, r, m)
}

func (ix Interaction) callback(kind discordgo.InteractionResponseType, data any, files []File) request {
	return request{
		method:      http.MethodPost,
		path:        "/interactions/" + url.PathEscape(ix.ID) + "/" + url.PathEscape(ix.Token) + "/callback",
		bucket:      "callback " + ix.ID,
		token:       ix.Token,
		interaction: true,
		files:       files,
		timeout:     callbackTime,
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
