package rest

import (
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
)

// Emoji is one of the application's own.
type Emoji struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func emojiPath(app string) string { return "/applications/" + url.PathEscape(app) + "/emojis" }

// Emoji lists the application's emoji.
func (c *Client) Emoji(ctx context.Context, app string) ([]Emoji, error) {
	var answer struct {
		Items []Emoji `json:"items"`
	}
	err := c.do(ctx, get(emojiPath(app)), &answer)
	return answer.Items, err
}

// CreateEmoji uploads a PNG. It is not repeated after a server or network error: list them and see.
func (c *Client) CreateEmoji(ctx context.Context, app, name string, png []byte) (id string, err error) {
	var made Emoji
	err = c.do(ctx, request{
		method: http.MethodPost, path: emojiPath(app), bucket: "create emoji", once: true,
		body: struct {
			Name  string `json:"name"`
			Image string `json:"image"`
		}{name, "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)},
	}, &made)
	return made.ID, identified(made.ID, err)
}
