package gateway

import "github.com/tidwall/gjson"

// members says which members of a JSON object to keep: whole if the value is nil, or else only those parts.
type members map[string]members

// wanted lists, for each kind of event, all that the bot reads of it. Other kinds count only for their
// sequence number.
var wanted = map[string]members{
	"READY":        nil,
	"RESUMED":      nil,
	"GUILD_CREATE": {"id": nil},
	"GUILD_DELETE": {"id": nil, "unavailable": nil},
	"INTERACTION_CREATE": {
		"id": nil, "type": nil, "token": nil, "guild_id": nil, "channel_id": nil, "app_permissions": nil, "data": nil,
		"member":  {"user": {"id": nil, "username": nil, "global_name": nil}, "nick": nil, "permissions": nil},
		"channel": {"type": nil},
		"message": {"id": nil, "flags": nil},
	},
}

// trim cuts an event down to what the bot reads, and leaves any other frame as it is.
//
// A click carries the whole board that was clicked, which discordgo would decode a dozen times over on
// the one goroutine that reads the gateway, and a new kind of component in it would blank the click.
func trim(frame []byte) []byte {
	var op, seq, kind, data gjson.Result
	for key, value := range gjson.ParseBytes(frame).ForEach {
		switch key.Str {
		case "op":
			op = value
		case "s":
			seq = value
		case "t":
			kind = value
		case "d":
			data = value
		}
	}
	keep, known := wanted[kind.Str]
	if op.Raw != "0" || seq.Type != gjson.Number || kind.Type != gjson.String || !data.IsObject() || known && keep == nil {
		return frame
	}
	out := append(make([]byte, 0, 1024), `{"op":0,"s":`+seq.Raw+`,"t":`+kind.Raw+`,"d":`...)
	return append(keep.pick(out, data), '}')
}

// pick appends the wanted members of an object to out.
func (m members) pick(out []byte, object gjson.Result) []byte {
	out = append(out, '{')
	separator := ""
	for key, value := range object.ForEach {
		parts, ok := m[key.Str]
		if !ok {
			continue
		}
		out = append(append(append(out, separator...), key.Raw...), ':')
		if separator = ","; parts != nil && value.IsObject() {
			out = parts.pick(out, value)
		} else {
			out = append(out, value.Raw...)
		}
	}
	return append(out, '}')
}
