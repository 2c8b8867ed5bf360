package rest

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Message is the content of a Discord message. It is always sent whole, so an edit clears whatever it leaves out.
type Message struct {
	Content   string
	Embeds    []*discordgo.MessageEmbed
	Buttons   [][]discordgo.Button // by row; only their style, label, id and state are sent
	Files     []File
	Ping      []string // ids of the only users whom a mention may notify
	PingRoles []string // likewise, of roles
	Private   bool     // only the user sees it; applies to replies and follow-ups alone
}

// File is an upload. An embed shows it as attachment://Name.
type File struct {
	Name        string
	Data        []byte
	Description string // for screen readers
}

// messageBody is a Message as JSON for Discord. Empty lists must be sent as [], because in an edit Discord keeps
// the old value of a list that is missing or null.
type messageBody struct {
	Content         string                    `json:"content"`
	Embeds          []*discordgo.MessageEmbed `json:"embeds"`
	Components      []row                     `json:"components"`
	Attachments     []attachment              `json:"attachments"`
	AllowedMentions allowedMentions           `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags    `json:"flags,omitempty"`
	Nonce           string                    `json:"nonce,omitempty"`
	EnforceNonce    bool                      `json:"enforce_nonce,omitempty"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type allowedMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
	Roles []string  `json:"roles,omitempty"`
}

func (m Message) body() messageBody {
	b := messageBody{
		Content:         m.Content,
		Embeds:          orEmpty(m.Embeds),
		Components:      rowsOf(m.Buttons),
		Attachments:     make([]attachment, len(m.Files)),
		AllowedMentions: allowedMentions{Roles: m.PingRoles},
	}
	for i, f := range m.Files {
		b.Attachments[i] = attachment{strconv.Itoa(i), f.Name, f.Description}
	}
	if len(m.Ping) > 0 {
		// Discord refuses a list that names a user twice.
		b.AllowedMentions.Users = slices.Compact(slices.Sorted(slices.Values(m.Ping)))
	}
	return b
}

// replyBody is body for the routes on which a message can be private.
func (m Message) replyBody() messageBody {
	b := m.body()
	b.Flags = visibility(m.Private)
	return b
}

func visibility(private bool) discordgo.MessageFlags {
	if private {
		return discordgo.MessageFlagsEphemeral
	}
	return 0
}

func orEmpty[T any](s []T) []T {
	if s == nil {
		return []T{}
	}
	return s
}

// row is a row of buttons as JSON for Discord. discordgo's types are not used because each level of them has its
// own MarshalJSON, which makes encoding/json scan a board's buttons three times.
type row struct {
	Type    discordgo.ComponentType `json:"type"`
	Buttons []button                `json:"components"`
}

type button struct {
	Type     discordgo.ComponentType `json:"type"`
	Style    discordgo.ButtonStyle   `json:"style"`
	Label    string                  `json:"label"`
	CustomID string                  `json:"custom_id"`
	Disabled bool                    `json:"disabled,omitempty"`
}

func rowsOf(buttons [][]discordgo.Button) []row {
	rows := make([]row, len(buttons))
	for i, line := range buttons {
		rows[i] = row{discordgo.ActionsRowComponent, make([]button, len(line))}
		for j, b := range line {
			rows[i].Buttons[j] = button{discordgo.ButtonComponent, b.Style, b.Label, b.CustomID, b.Disabled}
		}
	}
	return rows
}

// Sent is what Discord reported about a message that the bot sent.
type Sent struct {
	ID string
	// LostEmoji is set if Discord rewrote an emoji to ":name:", as it does with one that the bot may not use.
	LostEmoji bool
	// Private is set if only the user sees the message. Discord makes every reply so for someone who may not post.
	Private bool
}

// echo is a message as Discord returns it.
type echo struct {
	ID      string                    `json:"id"`
	Content string                    `json:"content"`
	Embeds  []*discordgo.MessageEmbed `json:"embeds"`
	Flags   discordgo.MessageFlags    `json:"flags"`
}

func (e echo) of(m Message) Sent {
	returned := e.Content != "" || len(e.Embeds) > 0
	return Sent{
		ID: e.ID, Private: e.Flags&discordgo.MessageFlagsEphemeral != 0,
		LostEmoji: returned && customEmoji(e.Content, e.Embeds) < customEmoji(m.Content, m.Embeds),
	}
}

// customEmoji counts the custom emoji in the parts of a message where Discord displays them.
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

// identified returns err or, if the call succeeded but Discord's answer had no id, an error that says so.
func identified(id string, err error) error {
	if err == nil && id == "" {
		return errors.New("no id in Discord's answer")
	}
	return err
}

const maxNonce = 25

// Post sends a message to a channel as the bot. The nonce, which may be of any length, makes retrying safe: for a
// few minutes Discord answers a post with the same nonce by returning the first message. A post with no nonce is
// never retried after a server or network error.
func (c *Client) Post(ctx context.Context, channel, nonce string, m Message) (Sent, error) {
	if len(nonce) > maxNonce {
		sum := sha256.Sum256([]byte(nonce))
		nonce = base64.RawURLEncoding.EncodeToString(sum[:])[:maxNonce]
	}
	body := m.body()
	body.Nonce, body.EnforceNonce = nonce, nonce != ""
	r := inChannel(http.MethodPost, channel, "")
	r.body, r.files, r.once = body, m.Files, nonce == ""
	return c.send(ctx, r, m)
}

// OpenDM returns the id of the channel for direct messages between the bot and a user. Call it sparingly: Discord
// blocks a bot that opens many quickly.
func (c *Client) OpenDM(ctx context.Context, user string) (channel string, err error) {
	const path = "/users/@me/channels"
	var opened struct {
		ID string `json:"id"`
	}
	err = c.do(ctx, request{method: http.MethodPost, path: path, bucket: path, body: struct {
		Recipient string `json:"recipient_id"`
	}{user}}, &opened)
	return opened.ID, identified(opened.ID, err)
}

// Edit replaces one of the bot's public messages.
func (c *Client) Edit(ctx context.Context, channel, message string, m Message) (Sent, error) {
	r := inChannel(http.MethodPatch, channel, "/"+url.PathEscape(message))
	r.body, r.files = m.body(), m.Files
	return c.send(ctx, r, m)
}

// Delete deletes one of the bot's public messages.
func (c *Client) Delete(ctx context.Context, channel, message string) error {
	return c.do(ctx, inChannel(http.MethodDelete, channel, "/"+url.PathEscape(message)), nil)
}

// SeeChannel reads a channel, to learn whether the bot has access to it.
func (c *Client) SeeChannel(ctx context.Context, channel string) error {
	return c.do(ctx, get("/channels/"+url.PathEscape(channel)), nil)
}

func inChannel(method, channel, suffix string) request {
	return request{
		method: method,
		path:   "/channels/" + url.PathEscape(channel) + "/messages" + suffix,
		bucket: method + " " + channel,
	}
}
