package settings

import (
	"fmt"
	"io"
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
