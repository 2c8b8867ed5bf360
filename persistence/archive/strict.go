package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mancalabot/internal/match"
)

// escapes matches each escape in a string. Its group is half of a surrogate pair without the other.
var escapes = regexp.MustCompile(`(?i)\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)`)

// decode refuses what encoding/json would drop, guess at or take for zero: unknown, repeated, miscased,
// null and missing fields, a third seat, and broken text.
func decode[T header | line](text []byte, into *T) error {
	err := json.Unmarshal(text, into)
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		if errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF) {
			return errors.New("the line is cut short")
		}
		return fmt.Errorf("not valid JSON at byte %d: %w", e.Offset, e)
	}
	if again, failed := json.Marshal(into); err == nil && failed == nil && bytes.Equal(again, text) {
		return nil // a line as export writes it has lost nothing, and needs none of the slow checks
	}
	if !utf8.Valid(text) || slices.ContainsFunc(escapes.FindAllSubmatch(text, -1), func(m [][]byte) bool { return m[1] != nil }) {
		return errors.New("not valid JSON: a string is not Unicode text")
	}
	if err = cmp.Or(checker{json.NewDecoder(bytes.NewReader(text)), err != nil}.value("", reflect.TypeFor[T]()), err); err != nil {
		return fmt.Errorf("%.300s", err.Error())
	}
	return nil
}

// checker holds valid JSON to a type. A path is "" or starts with a slash.
type checker struct {
	*json.Decoder
	failed bool // set if the text did not decode, so that the value at fault must be found
}

func (c checker) value(path string, t reflect.Type) error {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	open := json.Delim('{')
	switch kind := t.Kind(); {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()):
		return c.whole(path, t)
	case kind == reflect.Array || kind == reflect.Slice:
		open = '['
	case kind != reflect.Struct && kind != reflect.Map:
		return c.whole(path, t)
	}
	switch token, err := c.Token(); {
	case err != nil:
		return err
	case token != open && path == "":
		return errors.New("not a JSON object")
	case token == nil:
		return null(path)
	case token != open:
		return wrongKind(path)
	case open == '[':
		return c.items(path, t)
	}
	return c.members(path, t)
}

func null(path string) error { return fmt.Errorf("field %q is null: give it a value", path[1:]) }

func wrongKind(path string) error {
	return fmt.Errorf("field %q has the wrong kind of value", path[1:])
}

// gameFields is the JSON form of a [match.Game].
type gameFields struct {
	Rules string `json:"rules"`
	Start string `json:"start"`
	Moves string `json:"moves"`
}

// whole checks a value that is decoded in one piece.
func (c checker) whole(path string, t reflect.Type) error {
	var raw json.RawMessage
	if err := c.Decode(&raw); err != nil {
		return err
	} else if string(raw) == "null" {
		return null(path)
	}
	if t == reflect.TypeFor[match.Game]() {
		if err := (checker{json.NewDecoder(bytes.NewReader(raw)), c.failed}).value(path, reflect.TypeFor[gameFields]()); err != nil {
			return err
		}
	}
	if !c.failed {
		return nil
	}
	err := json.Unmarshal(raw, reflect.New(t).Interface())
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return wrongKind(path)
	} else if err != nil {
		return fmt.Errorf("field %q: %w", path[1:], err)
	}
	return nil
}

func (c checker) items(path string, t reflect.Type) error {
	n := 0
	for ; c.More(); n++ {
		if err := c.value(path+"/"+strconv.Itoa(n), t.Elem()); err != nil {
			return err
		}
	}
	if t.Kind() == reflect.Array && n != t.Len() {
		return fmt.Errorf("field %q needs %d items, and has %d", path[1:], t.Len(), n)
	}
	_, err := c.Token()
	return err
}

func (c checker) members(path string, t reflect.Type) error {
	seen := map[string]bool{}
	fields := fieldsOf(t)
	for c.More() {
		token, err := c.Token()
		if err != nil {
			return err
		}
		name, _ := token.(string)
		inner := path + "/" + name
		switch i := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); {
		case seen[name]:
			err = fmt.Errorf("not valid JSON: field %q appears twice", inner[1:])
		case t.Kind() == reflect.Map:
			err = c.value(inner, t.Elem())
		case i >= 0:
			err = c.value(inner, fields[i].typ)
		case t == reflect.TypeFor[gameFields]():
			err = fmt.Errorf("field %q: unknown field %q", path[1:], name)
		default:
			err = fmt.Errorf("unknown field %q", inner[1:])
		}
		seen[name] = true
		if err != nil {
			return err
		}
	}
	for _, f := range fields {
		if f.required && !seen[f.name] {
			return fmt.Errorf("field %q is missing", (path + "/" + f.name)[1:])
		}
	}
	_, err := c.Token()
	return err
}

type field struct {
	name     string
	typ      reflect.Type
	required bool
}

// fieldsOf lists a struct's JSON fields. One added after format 1 must be
// omitempty or omitzero, since older exports lack it.
func fieldsOf(t reflect.Type) (fields []field) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, f := range reflect.VisibleFields(t) {
		if name, options, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			fields = append(fields, field{name, f.Type, !strings.Contains(options, "omit")})
		}
	}
	return fields
}
