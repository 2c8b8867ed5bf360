package fakediscord

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// problems collects what is wrong with a body.
type problems []string

func (p *problems) require(ok bool, format string, args ...any) {
	if !ok {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

func (p *problems) count(what string, n, least, most int) {
	if n < least || n > most {
		*p = append(*p, fmt.Sprintf("%s: %d, want %d to %d", what, n, least, most))
	}
}

func (p *problems) length(what, text string, least, most int) {
	p.count(what+" length", utf8.RuneCountInString(text), least, most)
}

func (p *problems) refusal() *refusal {
	if len(*p) == 0 {
		return nil
	}
	return invalid("%s", strings.Join(*p, "; "))
}

func checkDraft(d draft) *refusal {
	var p problems
	p.require(d.Flags&^(flagSuppressEmbeds|flagEphemeral|flagSilent) == 0, "flags %d cannot be set", d.Flags)
	p.length("nonce", string(d.Nonce), 0, 25)
	if a := d.AllowedMentions; a != nil {
		for _, kind := range a.Parse {
			p.require(kind == "users" || kind == "roles" || kind == "everyone", "allowed_mentions cannot parse %q", kind)
		}
		p.require(len(a.Users) == 0 || !slices.Contains(a.Parse, "users"), "allowed_mentions both parses and lists users")
		p.require(len(a.Roles) == 0 || !slices.Contains(a.Parse, "roles"), "allowed_mentions both parses and lists roles")
		p.count("allowed users", len(a.Users), 0, 100)
		p.count("allowed roles", len(a.Roles), 0, 100)
		for _, id := range slices.Concat(a.Users, a.Roles) {
			p.require(id != "" && strings.Trim(id, "0123456789") == "", "allowed_mentions: %q is not a snowflake", id)
		}
	}
	return p.refusal()
}

func checkMessage(m Message) *refusal {
	if m.Content == "" && len(m.Embeds)+len(m.Components)+len(m.Attachments) == 0 {
		return emptyMessage
	}
	var p problems
	p.length("content", m.Content, 0, 2000)
	p.count("attachments", len(m.Attachments), 0, 10)
	for _, a := range m.Attachments {
		p.length("attachment description", a.Description, 0, 1024)
	}
	p.embeds(m.Embeds)
	p.rows(m.Components)
	return p.refusal()
}

func (p *problems) embeds(embeds []Embed) {
	p.count("embeds", len(embeds), 0, 10)
	total := 0
	for _, e := range embeds {
		text := strings.Join(e.texts(), "")
		total += utf8.RuneCountInString(text)
		p.require(text+e.Image.URL+e.Thumbnail.URL != "", "an embed is empty")
		p.length("embed title", e.Title, 0, 256)
		p.length("embed description", e.Description, 0, 4096)
		p.length("embed author", e.Author.Name, 0, 256)
		p.length("embed footer", e.Footer.Text, 0, 2048)
		p.count("embed color", e.Color, 0, 0xFFFFFF)
		p.count("embed fields", len(e.Fields), 0, 25)
		for _, f := range e.Fields {
			p.length("field name", strings.TrimSpace(f.Name), 1, 256)
			p.length("field value", strings.TrimSpace(f.Value), 1, 1024)
		}
	}
	p.count("characters in all embeds", total, 0, 6000)
}

func (p *problems) rows(rows []Component) {
	p.count("rows", len(rows), 0, 5)
	seen := map[string]bool{}
	for _, row := range rows {
		p.require(row.Type == componentRow, "a component of type %d is outside a row", row.Type)
		p.count("components in a row", len(row.Components), 1, 5)
		for _, c := range row.Components {
			if c.Type == componentButton && c.Style == styleLink {
				p.require(c.CustomID == "", "a link button has a custom_id")
				p.length("button url", c.URL, 1, 512)
			} else {
				p.length("custom_id", c.CustomID, 1, 100)
				p.require(!seen[c.CustomID], "custom_id %q is repeated", c.CustomID)
				p.require(c.URL == "", "only a link button has a url")
				seen[c.CustomID] = true
			}
			p.control(c, len(row.Components) == 1)
		}
	}
}

func (p *problems) control(c Component, alone bool) {
	switch c.Type {
	case componentButton:
		p.count("button style", c.Style, 1, styleLink)
		p.length("button label", c.Label, 0, 80)
		p.require(c.Label != "" || c.Emoji != nil, "a button has neither label nor emoji")
		if e := c.Emoji; e != nil {
			p.require(e.ID != "" || utf8.RuneCountInString(e.Name) < len(e.Name), "button emoji %q is not an emoji", e.Name)
		}
	case componentSelect:
		p.require(alone, "a select menu shares its row")
		p.length("placeholder", c.Placeholder, 0, 150)
		p.count("select options", len(c.Options), 1, 25)
		seen := map[string]bool{}
		for _, o := range c.Options {
			p.length("option label", o.Label, 1, 100)
			p.length("option value", o.Value, 1, 100)
			p.length("option description", o.Description, 0, 100)
			p.require(!seen[o.Value], "option value %q is repeated", o.Value)
			seen[o.Value] = true
		}
	default:
		p.require(false, "a row cannot hold a component of type %d", c.Type)
	}
}
