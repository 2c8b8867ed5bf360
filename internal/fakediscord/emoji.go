package fakediscord

import (
	"bytes"
	"encoding/base64"
	"image"
	_ "image/gif" // Emoji may come in any of these three formats.
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// Emoji is an application emoji. [Server.File] has its image.
type Emoji struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

var (
	emojiName   = regexp.MustCompile(`^\w{2,32}$`)
	emojiMarkup = regexp.MustCompile(`<a?(:\w+:)(\d+)>`)
)

// Emoji lists the application's emoji, oldest first.
func (s *Server) Emoji() []Emoji {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sortedEmoji()
}

func (s *Server) sortedEmoji() []Emoji {
	list := make([]Emoji, 0, len(s.emoji))
	for _, e := range s.emoji {
		list = append(list, e)
	}
	slices.SortFunc(list, func(a, b Emoji) int { return compareIDs(a.ID, b.ID) })
	return list
}

func (s *Server) listEmoji(*call) (any, *refusal) {
	return struct {
		Items []Emoji `json:"items"`
	}{s.sortedEmoji()}, nil
}

func (s *Server) createEmoji(c *call) (any, *refusal) {
	var body struct {
		Name  string `json:"name"`
		Image string `json:"image"`
	}
	if r := c.decode(&body); r != nil {
		return nil, r
	}
	header, encoded, _ := strings.Cut(body.Image, ",")
	data, badEncoding := base64.StdEncoding.DecodeString(encoded)
	config, format, badImage := image.DecodeConfig(bytes.NewReader(data))
	var p problems
	p.require(emojiName.MatchString(body.Name), "%q is not a valid emoji name", body.Name)
	p.require(badEncoding == nil && badImage == nil && header == "data:image/"+format+";base64", "image is not a picture in a data URI")
	p.count("emoji bytes", len(data), 0, 256<<10)
	p.count("emoji pixels across", max(config.Width, config.Height), 0, 128)
	if r := p.refusal(); r != nil {
		return nil, r
	}
	if len(s.emoji) >= 2000 {
		return nil, tooManyEmoji
	}
	for _, e := range s.emoji {
		if e.Name == body.Name {
			// No blame: a lost answer or another replica may be the cause.
			return nil, invalidBody
		}
	}
	c.status = http.StatusCreated
	return s.addEmoji(body.Name, data), nil
}

// AddEmoji gives the application an emoji, as its owner can in the developer portal.
func (s *Server) AddEmoji(name string, picture []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.addEmoji(name, picture)
}

func (s *Server) addEmoji(name string, picture []byte) Emoji {
	e := Emoji{s.newID(), name}
	s.emoji[e.ID], s.files[e.ID] = e, picture
	return e
}

func (s *Server) deleteEmoji(c *call) (any, *refusal) {
	id := c.http.PathValue("emoji")
	if _, ok := s.emoji[id]; !ok {
		return nil, unknownEmoji
	}
	delete(s.emoji, id)
	delete(s.files, id)
	return nil, nil
}

func (s *Server) checkEmojiUse(c *call, m Message) *refusal {
	for _, b := range m.Buttons() {
		if b.Emoji == nil || b.Emoji.ID == "" {
			continue
		}
		if _, ok := s.emoji[b.Emoji.ID]; !ok {
			return invalid("button emoji %s does not exist", b.Emoji.ID)
		}
	}
	for _, use := range emojiMarkup.FindAllStringSubmatch(m.Text(), -1) {
		if _, ok := s.emoji[use[2]]; !ok {
			s.violate("%s: %s does not exist and shows as text", c.route, use[0])
			break
		}
	}
	return nil
}
