package rest

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// Message is always sent whole: an edit clears whatever it leaves out.
type Message struct {
	Content string
	Embeds  []*discordgo.MessageEmbed
	Buttons [][]discordgo.Button // by row; only their style, label, id and state are sent
	Files   []File
	Ping    []string // ids of the only users whom a mention may notify
	Private bool     // heeded by replies and follow-ups; nothing else can choose
}

// File is an upload. An embed shows it as attachment://Name.
type File struct {
	Name string
	Data []byte
}

// messageBody omits no list and sends none as null, for Discord would keep the old one.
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
	ID       string `json:"id"`
	Filename string `json:"filename"`
}

type allowedMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
}

func (m Message) body() messageBody {
	b := messageBody{
		Content:     m.Content,
		Embeds:      orEmpty(m.Embeds),
		Components:  rowsOf(m.Buttons),
		Attachments: make([]attachment, len(m.Files)),
	}
	for i, f := range m.Files {
		b.Attachments[i] = attachment{strconv.Itoa(i), f.Name}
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
