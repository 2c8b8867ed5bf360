package settings

import (
	"fmt"
	"io"
	"regexp"
)

const redacted = "[secret]"

// Secret is a setting that neither fmt nor slog will print.
type Secret struct {
	// A pointer, because fmt calls no methods on an unexported field and would
	// print a string that it found there.
	value *string
}

func newSecret(value string) Secret {
	if value == "" {
		return Secret{}
	}
	return Secret{&value}
}

func (s Secret) reveal() string {
	if s.value == nil {
		return ""
	}
	return *s.value
}

// Format hides the secret from every fmt verb.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalText hides the secret from slog and encoding/json.
func (Secret) MarshalText() ([]byte, error) { return []byte(redacted), nil }

var (
	botPrefix = regexp.MustCompile(`(?i)^(bot\s+)+`)
	// Discord has lengthened tokens before, so only the three parts are checked.
	tokenShape   = regexp.MustCompile(`^[\w+/=-]+\.[\w+/=-]+\.[\w+/=-]+$`)
	placeholder  = regexp.MustCompile(`(?i)token|paste|change.?me|^<.*>$`)
	publicKey    = regexp.MustCompile(`^[[:xdigit:]]{64}$`)
	clientSecret = regexp.MustCompile(`^[\w-]{32}$`)
)

// BotToken returns the token without "Bot " before it. If the setting cannot be
// a token, the error says what it seems to be and where the real one is.
func (s Settings) BotToken() (string, error) {
	token := unquote(botPrefix.ReplaceAllString(s.Token.reveal(), ""))
	var fault string
	switch {
	case tokenShape.MatchString(token):
		return token, nil
	case token == "" && s.misnamedFile:
		fault = "is not set, and .env.txt is not read: rename it to .env (the editor may have added .txt unseen)"
	case token == "":
		fault = "is not set: copy .env.example to .env and paste the token there, or set it in the environment"
	case placeholder.MatchString(token):
		fault = "is still a placeholder"
	case snowflake.MatchString(token):
		fault = "looks like the application id, not the bot's token"
	case publicKey.MatchString(token):
		fault = "looks like the public key, not the bot's token"
	case clientSecret.MatchString(token):
		fault = "looks like the client secret, not the bot's token"
	default:
		fault = "is not a whole token, which has three parts joined by dots and no spaces"
	}
	return "", fmt.Errorf("DISCORD_TOKEN %s. To get the token, open your application at "+
		"https://discord.com/developers/applications and choose Bot, then Reset Token", fault)
}
