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

// shape is what to keep of a JSON value, and what discordgo can decode there. Null fits unless something is needed.
type shape struct {
	fits    func(gjson.Result) bool // for a value that is kept whole
	each    *shape                  // for a list
	members members                 // for an object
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

// wanted lists, for each kind of event, all that the bot reads of it through discordgo. Other kinds count
// only for their sequence number.
var wanted = map[string]shape{
	"READY":        {needs: "session_id", members: members{"session_id": aString, "guilds": {each: &aGuild}}},
	"RESUMED":      {},
	"GUILD_CREATE": aGuild,
	"GUILD_DELETE": {needs: "id", members: members{"id": aString, "unavailable": aBool}},
	"INTERACTION_CREATE": {needs: "type", members: members{
		"id": aString, "type": aByte, "token": aString, "guild_id": aString, "channel_id": aString, "app_permissions": quotedInt,
		"data":    anything, // left to checkInteraction
		"message": {members: members{"id": aString, "flags": anInt}},
		"member":  {members: members{"nick": aString, "permissions": quotedInt, "user": aUser}},
		"user":    aUser,
	}},
}

// event returns the frame to hand discordgo for a dispatch, or nil if the bot does not read that kind.
//
// discordgo acts even on an event that it could not decode, on a goroutine where a panic ends the process.
// So it gets only what is known to decode, with all that it will dereference.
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

// trim cuts the data of an event down to what the bot reads, or refuses it if discordgo could not decode that.
//
// A click carries the whole board that was clicked, which discordgo would decode a dozen times over on
// the one goroutine that reads the gateway, and a new kind of component in it would blank the click.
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
	case kind == discordgo.InteractionMessageComponent: // most are clicks, so the rest of one is not decoded twice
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
		if !ok || slices.Contains(seen, key.Str) { // of a repeated member, gjson reads the first and discordgo the last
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
