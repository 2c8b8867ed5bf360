package rest

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"
)

// Install is a way of adding the application, which Discord calls an integration type.
type Install int

// The kinds of install.
const (
	ServerInstall Install = iota
	UserInstall
)

// Surface is where a command can be used, which Discord calls an interaction context.
type Surface int

// The surfaces.
const (
	InServer Surface = iota
	InBotDM
	InPrivateChannel // a DM or group chat between people
)

// Command adds the fields that discordgo lacks. Only a global command may have them.
type Command struct {
	*discordgo.ApplicationCommand
	Surfaces []Surface `json:"contexts,omitempty"`
	Installs []Install `json:"integration_types,omitempty"`
}

// Application is what the host has set in the Developer Portal.
type Application struct {
	ID                string `json:"id"`
	EndpointURL       string `json:"interactions_endpoint_url"`
	VerifyKey         string `json:"verify_key"` // in hex
	RequiresCodeGrant bool   `json:"bot_require_code_grant"`

	Installs map[Install]installSettings `json:"integration_types_config"`
}

type installSettings struct {
	Link struct {
		Scopes []string `json:"scopes"`
	} `json:"oauth2_install_params"`
}

// AddsBot reports whether the Add App button on the application's profile makes the bot a member of a server.
// If not, it adds only the commands.
func (a Application) AddsBot() bool {
	return slices.Contains(a.Installs[ServerInstall].Link.Scopes, "bot")
}

// Allows reports whether the application can be added in that way. One that names no way is for servers.
func (a Application) Allows(install Install) bool {
	_, listed := a.Installs[install]
	return listed || len(a.Installs) == 0 && install == ServerInstall
}

// Application returns the application that the token belongs to.
func (c *Client) Application(ctx context.Context) (app Application, err error) {
	err = c.do(ctx, get("/applications/@me"), &app)
	return app, identified(app.ID, err)
}

// Guilds lists the ids of all the bot's servers, or fails.
func (c *Client) Guilds(ctx context.Context) (ids []string, err error) {
	const path, pageSize = "/users/@me/guilds", 200 // Discord's default, and its most
	for query := ""; ; query = "?after=" + url.QueryEscape(ids[len(ids)-1]) {
		var page []struct {
			ID string `json:"id"`
		}
		if err := c.do(ctx, request{method: http.MethodGet, path: path + query, bucket: path}, &page); err != nil {
			return nil, err
		}
		if page == nil || len(page) > 0 && len(ids) > 0 && page[len(page)-1].ID == ids[len(ids)-1] {
			return nil, errors.New("no next page of servers in Discord's answer")
		}
		for _, guild := range page {
			ids = append(ids, guild.ID)
		}
		if len(page) < pageSize {
			return ids, nil
		}
	}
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

// PutCommands replaces the commands of one server or, if guild is empty, the global ones.
// It returns each one's id by its name.
//
// Turning on Activities gives an application an Entry Point command, which Discord does not let a PUT drop. That one is kept.
func (c *Client) PutCommands(ctx context.Context, app, guild string, commands []Command) (ids map[string]string, err error) {
	var stored []struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	list := []json.RawMessage{}
	for _, command := range commands {
		data, err := json.Marshal(command)
		if err != nil {
			return nil, err
		}
		list = append(list, data)
	}
	put := request{method: http.MethodPut, path: commandsPath(app, guild), bucket: commandsPath(app, guild), body: list}
	if err = c.do(ctx, put, &stored); errors.Is(err, ErrEntryPoint) {
		entryPoints, _, listErr := c.listCommands(ctx, app, guild)
		if listErr != nil {
			return nil, listErr
		}
		put.body = slices.Concat(entryPoints, list)
		err = c.do(ctx, put, &stored)
	}
	ids = map[string]string{}
	for _, command := range stored {
		ids[command.Name] = command.ID
	}
	return ids, err
}

// listCommands returns the Entry Point commands as Discord has them, and counts the others.
func (c *Client) listCommands(ctx context.Context, app, guild string) (entryPoints []json.RawMessage, others int, err error) {
	const entryPoint = 4
	var listed []json.RawMessage
	err = c.do(ctx, get(commandsPath(app, guild)), &listed)
	for _, command := range listed {
		if gjson.GetBytes(command, "type").Int() == entryPoint {
			entryPoints = append(entryPoints, command)
		}
	}
	return entryPoints, len(listed) - len(entryPoints), err
}

// ClearCommands removes the commands of one server or, if guild is empty, the global ones.
// It writes only if there are some, as writes are rationed.
func (c *Client) ClearCommands(ctx context.Context, app, guild string) error {
	_, found, err := c.listCommands(ctx, app, guild)
	if err == nil && found > 0 {
		_, err = c.PutCommands(ctx, app, guild, nil)
	}
	return err
}

func commandsPath(app, guild string) string {
	path := "/applications/" + url.PathEscape(app)
	if guild != "" {
		path += "/guilds/" + url.PathEscape(guild)
	}
	return path + "/commands"
}

func get(path string) request {
	return request{method: http.MethodGet, path: path, bucket: path}
}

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
