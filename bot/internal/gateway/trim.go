package gateway

import "github.com/tidwall/gjson"

// members says which members of a JSON object to keep: whole if the value is nil, or else only those parts.
type members map[string]members

// wanted lists, for each kind of event, all that the bot reads of it. Other kinds count only for their
// sequence number.
var wanted = map[string]members{
	"READY":        {"session_id": nil, "resume_gateway_url": nil, "guilds": {"id": nil}},
	"RESUMED":      {},
	"GUILD_CREATE": {"id": nil},
	"GUILD_DELETE": {"id": nil, "unavailable": nil},
	"INTERACTION_CREATE": {
		"id": nil, "type": nil, "token": nil, "guild_id": nil, "channel_id": nil, "app_permissions": nil, "data": nil,
		"member":  {"user": {"id": nil, "username": nil, "global_name": nil}, "nick": nil, "permissions": nil},
		"channel": {"type": nil},
		"message": {"id": nil, "flags": nil},
	},
}

// trim cuts the data of an event down to what the bot reads.
//
// A click carries the whole board that was clicked, which discordgo would decode a dozen times over on
// the one goroutine that reads the gateway, and a new kind of component in it would blank the click.
func trim(kind string, data gjson.Result) []byte {
	return wanted[kind].pick(make([]byte, 0, 1024), data)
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
		switch separator = ","; {
		case parts != nil && value.IsObject():
			out = parts.pick(out, value)
		case parts != nil && value.IsArray():
			out = parts.pickEach(out, value)
		default:
			out = append(out, value.Raw...)
		}
	}
	return append(out, '}')
}

// pickEach is pick for a list of objects.
func (m members) pickEach(out []byte, list gjson.Result) []byte {
	out = append(out, '[')
	separator := ""
	for _, object := range list.ForEach {
		out, separator = m.pick(append(out, separator...), object), ","
	}
	return append(out, ']')
}
