package gateway

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"
)

// shape describes which parts of a JSON value to keep, and what type each must have for discordgo to decode it.
// Null is accepted for any shape that does not set needs.
type shape struct {
	fits    func(gjson.Result) bool // checks a value that is kept whole
	each    *shape                  // the shape of a list's elements
	members members                 // the members of an object to keep
	needs   string                  // a member that may not be missing, empty or 0
}

type members map[string]shape

var (
	anything  = shape{fits: func(gjson.Result) bool { return true }}
	aString   = shape{fits: func(v gjson.Result) bool { return v.Type == gjson.String }}
	aBool     = shape{fits: gjson.Result.IsBool}
	aByte     = shape{fits: func(v gjson.Result) bool { return unsigned(v.Raw, 8) }}
	anInt     = shape{fits: func(v gjson.Result) bool { return unsigned(v.Raw, strconv.IntSize-1) }}
	quotedInt = shape{fits: func(v gjson.Result) bool { return unsigned(v.Str, 63) }}
	aUser     = shape{members: members{"id": aString, "username": aString, "global_name": aString}}
	aGuild    = shape{needs: "id", members: members{"id": aString}}
)

func unsigned(digits string, bits int) bool {
	_, err := strconv.ParseUint(digits, 10, bits)
	return err == nil
}

// wanted lists the kinds of event that the bot uses, and the fields of each that discordgo is to decode. Of any
// other event the bot notes only the sequence number.
var wanted = map[string]shape{
	"READY":        {needs: "session_id", members: members{"session_id": aString, "guilds": {each: &aGuild}}},
	"RESUMED":      {},
	"GUILD_CREATE": aGuild,
	"GUILD_DELETE": {needs: "id", members: members{"id": aString, "unavailable": aBool}},
	"INTERACTION_CREATE": {needs: "type", members: members{
		"id": aString, "type": aByte, "token": aString, "guild_id": aString, "channel_id": aString, "app_permissions": quotedInt,
		"locale": aString, "guild_locale": aString,
		"data":    anything, // checkInteraction checks this
		"message": {members: members{"id": aString, "flags": anInt}},
		"member":  {members: members{"nick": aString, "permissions": quotedInt, "user": aUser}},
		"user":    aUser,
	}},
}

// event returns the frame to hand discordgo for a dispatch, or nil if the bot does not read that kind.
//
// discordgo acts even on an event that it could not decode, on a goroutine where a panic ends the process.
// So it is given only data that is known to decode, and that has every field it will dereference.
func (f incoming) event() ([]byte, error) {
	if _, ok := wanted[f.kind]; !ok {
		return nil, nil
	}
	data, err := trim(f.kind, f.data)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(make([]byte, 0, len(data)+64), `{"op":0,"s":%d,"t":"%s","d":%s}`, f.seq, f.kind, data), nil
}

// trim cuts an event's data down to the fields that the bot reads. It returns an error if discordgo could not
// decode them.
//
// This matters most for a click, which carries the whole message that was clicked. discordgo would decode that a
// dozen times over, on the one goroutine that reads the gateway, and would lose the click if the message held a
// kind of component that it does not know.
func trim(kind string, data gjson.Result) ([]byte, error) {
	if kind == "RESUMED" {
		return []byte("{}"), nil
	}
	out, err := wanted[kind].pick(make([]byte, 0, 1024), data)
	switch {
	case err != nil:
		return nil, err
	case !json.Valid(out):
		return nil, errors.New("not JSON")
	case kind == "INTERACTION_CREATE":
		err = checkInteraction(out)
	}
	return out, err
}

// checkInteraction checks the parts of a trimmed interaction that depend on its type.
func checkInteraction(trimmed []byte) error {
	i := gjson.ParseBytes(trimmed)
	kind := discordgo.InteractionType(i.Get("type").Uint())
	switch {
	case kind == discordgo.InteractionPing:
		return nil
	case i.Get("id").Str == "":
		return errors.New("no id")
	case kind == discordgo.InteractionMessageComponent: // clicks are frequent, so check only their data, to save time
		return json.Unmarshal([]byte(i.Get("data").Raw), new(discordgo.MessageComponentInteractionData))
	}
	return new(discordgo.Interaction).UnmarshalJSON(trimmed)
}

// pick appends the wanted parts of v to out.
func (s shape) pick(out []byte, v gjson.Result) (_ []byte, err error) {
	switch {
	case v.Raw == "null" && s.needs == "", s.fits != nil && s.fits(v):
		return append(out, v.Raw...), nil
	case s.members != nil && v.IsObject():
		return s.pickMembers(out, v)
	case s.each == nil || !v.IsArray():
		return nil, errors.New("the wrong type of value")
	}
	out = append(out, '[')
	for i, element := range v.Array() {
		if i > 0 {
			out = append(out, ',')
		}
		if out, err = s.each.pick(out, element); err != nil {
			return nil, err
		}
	}
	return append(out, ']'), nil
}

func (s shape) pickMembers(out []byte, object gjson.Result) (_ []byte, err error) {
	out = append(out, '{')
	seen, complete := make([]string, 0, 16), s.needs == ""
	for key, value := range object.ForEach {
		member, ok := s.members[key.Str]
		if !ok || slices.Contains(seen, key.Str) { // skip repeats: gjson would read the first, discordgo the last
			continue
		}
		if seen = append(seen, key.Str); len(seen) > 1 {
			out = append(out, ',')
		}
		if out, err = member.pick(append(append(out, key.Raw...), ':'), value); err != nil {
			return nil, fmt.Errorf("%s: %w", key.Str, err)
		}
		complete = complete || key.Str == s.needs && (value.Str != "" || value.Num != 0)
	}
	if !complete {
		return nil, fmt.Errorf("no %s", s.needs)
	}
	return append(out, '}'), nil
}
