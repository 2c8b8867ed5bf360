package commands

import (
	"context"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// A button is a struct whose fields are its arguments. Its id is its verb and then those, as "sow:MATCH:PLY:PIT",
// and says all there is to know about a press, so buttons work after any restart. An argument is an int from 0,
// a string type with Validate, or a type with String and UnmarshalText.
//
// Posted buttons live for ever: add verbs, but never change or drop one, or its fields.
type button interface {
	action() action
	press(context.Context, *Handlers, request) (Reply, error)
}

func buttonID(b button) string {
	id := append(make([]byte, 0, 100), b.action().name...)
	args := reflect.ValueOf(b)
	for i := range args.NumField() { //nolint:modernize // Fields also describes each field, which a move need not pay for
		switch id = append(id, ':'); args.Field(i).Kind() { // fmt would slow every move
		case reflect.Int:
			id = strconv.AppendInt(id, args.Field(i).Int(), 10)
		case reflect.Uint64:
			id = strconv.AppendUint(id, args.Field(i).Uint(), 10)
		default:
			id = append(id, fmt.Sprint(args.Field(i))...)
		}
	}
	return string(id)
}

var errUnknownButton = errors.New("unknown button")

// parseButton reads what buttonID writes. It also returns the match that the button is about, if any.
func parseButton(id string) (b button, about match.ID, err error) {
	parts := strings.Split(id, ":")
	known := buttonRoutes[parts[0]].args
	if known == nil || known.NumField() != len(parts)-1 {
		return nil, 0, fmt.Errorf("%w %.100q", errUnknownButton, id)
	}
	args := reflect.New(known).Elem()
	for i, text := range parts[1:] {
		switch arg := args.Field(i).Addr().Interface().(type) {
		case *int:
			var n uint64
			n, err = strconv.ParseUint(text, 10, 24)
			*arg = int(n)
		case *match.ID:
			err = arg.Set(text)
			about = *arg
		case encoding.TextUnmarshaler:
			err = arg.UnmarshalText([]byte(text))
		default:
			args.Field(i).SetString(text)
			err = arg.(interface{ Validate() error }).Validate()
		}
		if err != nil {
			return nil, 0, fmt.Errorf("%w %.100q: %w", errUnknownButton, id, err)
		}
	}
	return args.Interface().(button), about, nil
}

type buttonRow = []discordgo.Button

func row(buttons ...discordgo.Button) buttonRow { return buttons }

func styled(style discordgo.ButtonStyle, label string, id button) discordgo.Button {
	return discordgo.Button{Style: style, Label: label, CustomID: buttonID(id)}
}

func grey(label string, id button) discordgo.Button {
	return styled(discordgo.SecondaryButton, label, id)
}

func enabledIf(ok bool, b discordgo.Button) discordgo.Button {
	b.Disabled = !ok
	return b
}

// pager returns the buttons for the pages around one, counted from 0, or none if it is the only page.
func pager(l view.Look, page int, more bool, to func(page int) button) []buttonRow {
	if page == 0 && !more {
		return nil
	}
	return []buttonRow{row(enabledIf(page > 0, grey(l.Text("button.previous"), to(max(page-1, 0)))), enabledIf(more, grey(l.Text("button.next"), to(page+1))))}
}

// confirm asks before something that cannot be undone.
func confirm(l view.Look, question string, label words.Key, yes button) Message {
	return Message{Content: question, Rows: []buttonRow{row(styled(discordgo.DangerButton, l.Text(label), yes), grey(l.Text("button.cancel"), cancelButton{}))}}
}

type cancelButton struct{}

func (cancelButton) action() action { return action{name: "cancel", kind: Update} }

// press does not say that nothing has changed: an earlier press of the other button may have been saved unconfirmed.
func (cancelButton) press(_ context.Context, _ *Handlers, req request) (Reply, error) {
	return updated(req.reader.Text("confirm.cancelled")), nil
}

// crowded lays out a row of buttons that only just fits a phone in English. In other languages they go two to a row.
func crowded(l view.Look, r buttonRow) []buttonRow {
	if l.Language == words.English {
		return []buttonRow{r}
	}
	return slices.Collect(slices.Chunk(r, 2))
}
