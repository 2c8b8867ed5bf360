package fakediscord

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Option is a value as typed into a command. The registered type decides how
// it is sent: "4", "true", a user's id, or a choice's value.
type Option struct{ Name, Value string }

// Opt makes an Option.
func Opt[T string | int | bool | User](name string, value T) Option {
	if u, ok := any(value).(User); ok {
		return Option{name, u.ID}
	}
	return Option{name, fmt.Sprint(value)}
}

type wireOption struct {
	Name    string          `json:"name"`
	Type    OptionType      `json:"type"`
	Value   json.RawMessage `json:"value,omitempty"`
	Focused bool            `json:"focused,omitempty"`
	Options []wireOption    `json:"options,omitempty"`
}

// A form is a command being filled in, checked as Discord's client checks it.
type form struct {
	server   *Server
	given    []Option
	focused  string
	focus    OptionType
	resolved []User
	roles    map[string]Role
}

func (f *form) fill(defs []CommandOption, path []string) ([]wireOption, error) {
	if len(path) > 0 {
		def, ok := find(defs, func(d CommandOption) bool { return d.nests() && d.Name == path[0] })
		if !ok {
			return nil, fmt.Errorf("no subcommand %q", path[0])
		}
		inner, err := f.fill(def.Options, path[1:])
		return []wireOption{{Name: def.Name, Type: def.Type, Options: inner}}, err
	}
	for _, def := range defs {
		if def.nests() {
			return nil, fmt.Errorf("a subcommand is needed, such as %q", def.Name)
		}
		if def.Required && f.focused == "" && !slices.ContainsFunc(f.given, func(o Option) bool { return o.Name == def.Name }) {
			return nil, fmt.Errorf("option %q is required", def.Name)
		}
	}
	var filled []wireOption
	for _, o := range f.given {
		def, ok := find(defs, func(d CommandOption) bool { return d.Name == o.Name })
		if !ok || slices.ContainsFunc(filled, func(w wireOption) bool { return w.Name == o.Name }) {
			return nil, fmt.Errorf("option %q is unknown or repeated", o.Name)
		}
		value, ok := f.value(def, o.Value)
		if !ok {
			return nil, fmt.Errorf("option %q does not take %q", o.Name, o.Value)
		}
		filled = append(filled, wireOption{Name: o.Name, Type: def.Type, Value: value, Focused: o.Name == f.focused})
	}
	return filled, nil
}

func (f *form) value(def CommandOption, text string) (json.RawMessage, bool) {
	if def.Name == f.focused {
		// What is being typed goes as a string, even for an integer.
		f.focus = def.Type
		return encode(text), def.Autocomplete
	}
	lenient := f.server.lenient
	if !lenient && len(def.Choices) > 0 && !slices.ContainsFunc(def.Choices, func(c Choice) bool { return c.Value == text }) {
		return nil, false
	}
	switch def.Type {
	case OptionString:
		n := utf8.RuneCountInString(strings.TrimSpace(text))
		return encode(text), lenient || n >= max(def.MinLength, 1) && (def.MaxLength == 0 || n <= def.MaxLength)
	case OptionInteger:
		n, err := strconv.Atoi(text)
		outside := def.MinValue != nil && float64(n) < *def.MinValue || def.MaxValue != nil && float64(n) > *def.MaxValue
		return encode(n), err == nil && (lenient || !outside)
	case OptionBoolean:
		b, err := strconv.ParseBool(text)
		return encode(b), err == nil
	case OptionUser:
		u, ok := f.server.users[text]
		f.resolved = append(f.resolved, u)
		return encode(text), ok
	case OptionRole:
		role, ok := f.server.roles[text]
		f.roles = map[string]Role{text: role}
		return encode(text), ok
	default:
		return nil, false
	}
}
