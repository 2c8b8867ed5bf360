package rest

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"
)

const (
	contextGuild = 0
	guildInstall = 0
)

// Application returns the id of the application that the token belongs to.
func (c *Client) Application(ctx context.Context) (id string, err error) {
	return c.id(ctx, get("/applications/@me"))
}

// GatewayBot returns the gateway's address and the logins left today.
func (c *Client) GatewayBot(ctx context.Context) (*discordgo.GatewayBotResponse, error) {
	var answer discordgo.GatewayBotResponse
	if err := c.do(ctx, get("/gateway/bot"), &answer); err != nil {
		return nil, err
	}
	if answer.URL == "" {
		return nil, errors.New("no gateway address in Discord's answer")
	}
	return &answer, nil
}

// PutCommands replaces the commands of one server or, if guild is empty, the
// global ones. Those are offered only in servers that have added the bot.
func (c *Client) PutCommands(ctx context.Context, app, guild string, commands []*discordgo.ApplicationCommand) error {
	type scoped struct {
		*discordgo.ApplicationCommand
		Contexts         []int `json:"contexts,omitempty"`
		IntegrationTypes []int `json:"integration_types,omitempty"`
	}
	body := make([]scoped, len(commands))
	for i, command := range commands {
		body[i].ApplicationCommand = command
		if guild == "" {
			body[i].Contexts, body[i].IntegrationTypes = []int{contextGuild}, []int{guildInstall}
		}
	}
	path := "/applications/" + url.PathEscape(app)
	if guild != "" {
		path += "/guilds/" + url.PathEscape(guild)
	}
	path += "/commands"
	return c.do(ctx, request{method: http.MethodPut, path: path, bucket: path, body: body}, nil)
}

func get(path string) request {
	return request{method: http.MethodGet, path: path, bucket: path}
}
