package archive

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"mancalabot/internal/match"
)

// checkComplete refuses what the decoder takes for zero: a null, which no export holds,
// and the lack of a field that every export writes. The text has already decoded into a t.
func checkComplete(text []byte, t reflect.Type) error {
	return checkValue(jsontext.NewDecoder(bytes.NewBuffer(text)), t)
}

func checkValue(d *jsontext.Decoder, t reflect.Type) error {
	token, err := d.ReadToken()
	if err != nil {
		return err
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch kind := token.Kind(); {
	case kind == 'n' && d.StackDepth() == 0:
		return errNotObject
	case kind == 'n':
		return fmt.Errorf("field %q is null: give it a value", d.StackPointer()[1:])
	case kind == '{' && t.Kind() == reflect.Struct:
		return checkFields(d, fieldsOf(t))
	case kind == '{', kind == '[':
		// A map's names are strings, and so pass as values.
		for d.PeekKind() != '}' && d.PeekKind() != ']' {
			if err := checkValue(d, t.Elem()); err != nil {
				return err
			}
		}
		_, err = d.ReadToken()
	}
	return err
}

// checkFields reads the rest of an object.
func checkFields(d *jsontext.Decoder, fields []field) error {
	seen := make([]bool, len(fields))
	for {
		token, err := d.ReadToken()
		if err != nil {
			return err
		}
		if token.Kind() == '}' {
			break
		}
		name := token.String()
		i := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
		if i < 0 {
			return fmt.Errorf("unknown field %q", d.StackPointer()[1:])
		}
		seen[i] = true
		if err := checkValue(d, fields[i].typ); err != nil {
			return err
		}
	}
	for i, f := range fields {
		if f.required && !seen[i] {
			return fmt.Errorf("field %q is missing", d.StackPointer().AppendToken(f.name)[1:])
		}
	}
	return nil
}

type field struct {
	name     string
	typ      reflect.Type
	required bool
}

var fieldCache sync.Map // of reflect.Type to []field

// fieldsOf lists a struct's JSON fields. One added after format 1 must be
// omitempty or omitzero, since older exports lack it.
func fieldsOf(t reflect.Type) []field {
	if t == reflect.TypeFor[match.Game]() {
		t = reflect.TypeFor[gameFields]()
	}
	cached, _ := fieldCache.Load(t)
	fields, ok := cached.([]field)
	if ok {
		return fields
	}
	for _, f := range reflect.VisibleFields(t) {
		if name, options, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			fields = append(fields, field{name, f.Type, !strings.Contains(options, "omit")})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}
