package fakediscord

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"slices"
	"strconv"
)

// SigningKey is the key whose public half the application has as its verify_key.
var SigningKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// Portal is what a host can set in the Developer Portal.
type Portal struct {
	// EndpointURL keeps interactions off the gateway. Nothing is sent to it: see [Server.DeliverBy].
	EndpointURL      string
	RequireCodeGrant bool
	// A new application allows both installation contexts.
	NoGuildInstall, NoUserInstall bool
	// AddsBot gives the default install link for guilds the bot scope, which that of a new application lacks.
	AddsBot bool
	// Activities gives the application an Entry Point command, which no global PUT may omit.
	Activities bool
}

func (p Portal) installs() (allowed []int) {
	if !p.NoGuildInstall {
		allowed = append(allowed, guildInstall)
	}
	if !p.NoUserInstall {
		allowed = append(allowed, userInstall)
	}
	return allowed
}

// SetPortal replaces the application's settings.
func (s *Server) SetPortal(p Portal) {
	s.update(func() {
		if p.Activities && !s.portal.Activities {
			s.commands[""] = append(s.commands[""], Command{ID: s.newID(), ApplicationID: AppID, Type: EntryPoint, Name: "launch", Description: "Launch an activity"})
		}
		s.portal = p
	})
}

type installConfig struct {
	Params struct {
		Scopes []string `json:"scopes"`
	} `json:"oauth2_install_params"`
}

type application struct {
	ID          string                `json:"id"`
	Name        string                `json:"name"`
	Public      bool                  `json:"bot_public"`
	Bot         User                  `json:"bot"`
	VerifyKey   string                `json:"verify_key"`
	CodeGrant   bool                  `json:"bot_require_code_grant"`
	EndpointURL *string               `json:"interactions_endpoint_url"`
	Installs    map[int]installConfig `json:"integration_types_config"`
}

func (s *Server) application() application {
	app := application{
		ID: AppID, Name: botUser.Name, Public: true, Bot: botUser,
		VerifyKey: hex.EncodeToString(SigningKey[ed25519.SeedSize:]), CodeGrant: s.portal.RequireCodeGrant,
		Installs: map[int]installConfig{},
	}
	for _, install := range s.portal.installs() {
		var config installConfig
		config.Params.Scopes = []string{"applications.commands"}
		if install == guildInstall && s.portal.AddsBot {
			config.Params.Scopes = append(config.Params.Scopes, "bot")
		}
		app.Installs[install] = config
	}
	if s.portal.EndpointURL != "" {
		app.EndpointURL = new(s.portal.EndpointURL)
	}
	return app
}

func (s *Server) getApplication(*call) (any, *refusal) { return s.application(), nil }

func (s *Server) listGuilds(c *call) (any, *refusal) {
	const maxPage = 200
	query := c.http.URL.Query()
	limit, err := strconv.Atoi(cmp.Or(query.Get("limit"), strconv.Itoa(maxPage)))
	if err != nil || limit < 1 || limit > maxPage {
		return nil, invalid("limit is %q", query.Get("limit"))
	}
	page := []guild{}
	for id, g := range s.guilds {
		if !g.removed && compareIDs(id, query.Get("after")) > 0 {
			page = append(page, guild{ID: id, Name: g.Name})
		}
	}
	slices.SortFunc(page, func(a, b guild) int { return compareIDs(a.ID, b.ID) })
	return page[:min(len(page), limit)], nil
}
