package fakediscord

import (
	"crypto/ed25519"
	"encoding/hex"
	"slices"
)

// SigningKey is the key whose public half the application has as its verify_key.
var SigningKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// Portal is what a host can set in the Developer Portal.
type Portal struct {
	// EndpointURL keeps interactions off the gateway. Nothing is sent to it: see [Server.DeliverBy].
	EndpointURL      string
	RequireCodeGrant bool
}

// SetPortal replaces the application's settings.
func (s *Server) SetPortal(p Portal) { s.update(func() { s.portal = p }) }

type application struct {
	ID          string  `json:"id"`
	Name        string  `json:"name"`
	Public      bool    `json:"bot_public"`
	Bot         User    `json:"bot"`
	VerifyKey   string  `json:"verify_key"`
	CodeGrant   bool    `json:"bot_require_code_grant"`
	EndpointURL *string `json:"interactions_endpoint_url"`
}

func (s *Server) application() application {
	app := application{
		ID: AppID, Name: botUser.Name, Public: true, Bot: botUser,
		VerifyKey: hex.EncodeToString(SigningKey[ed25519.SeedSize:]), CodeGrant: s.portal.RequireCodeGrant,
	}
	if s.portal.EndpointURL != "" {
		app.EndpointURL = new(s.portal.EndpointURL)
	}
	return app
}

func (s *Server) getApplication(*call) (any, *refusal) { return s.application(), nil }

func (s *Server) listGuilds(c *call) (any, *refusal) {
	const pageSize = 200
	page := []guild{}
	for id, g := range s.guilds {
		if !g.removed && compareIDs(id, c.http.URL.Query().Get("after")) > 0 {
			page = append(page, guild{ID: id, Name: g.Name})
		}
	}
	slices.SortFunc(page, func(a, b guild) int { return compareIDs(a.ID, b.ID) })
	return page[:min(len(page), pageSize)], nil
}
