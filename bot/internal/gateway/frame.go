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

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// frame is what the bot sends.
type frame struct {
	Op   int             `json:"op"`
	Data json.RawMessage `json:"d"`
}

// incoming is a frame from Discord. Only a dispatch has a sequence number and a kind.
type incoming struct {
	op   int
	seq  int64
	kind string
	data gjson.Result
}

func readFrame(text []byte) (f incoming, err error) {
	var op, seq string
	for key, value := range gjson.ParseBytes(text).ForEach {
		switch key.Str {
		case "op":
			op = value.Raw
		case "s":
			seq = value.Raw
		case "t":
			f.kind = value.Str
		case "d":
			f.data = value
		}
	}
	// Interactions are many and mostly unread; the part that is kept gets checked as it is decoded.
	if f.kind != "INTERACTION_CREATE" && !json.Valid(text) {
		return f, errors.New("not JSON")
	}
	if f.op, err = strconv.Atoi(op); err == nil && f.op == opDispatch {
		f.seq, err = strconv.ParseInt(seq, 10, 64)
	}
	return f, err
}

// event returns the frame to hand discordgo for a dispatch, or nil if the bot does not read that kind.
//
// discordgo acts even on an event that it could not decode, on a goroutine where a panic ends the process.
// So it gets only what has already decoded here, with all that it will dereference.
func (f incoming) event() ([]byte, error) {
	if wanted[f.kind] == nil {
		return nil, nil
	}
	data := trim(f.kind, f.data)
	if err := check(f.kind, data); err != nil {
		return nil, err
	}
	return fmt.Appendf(make([]byte, 0, len(data)+64), `{"op":0,"s":%d,"t":"%s","d":%s}`, f.seq, f.kind, data), nil
}

var errNoID = errors.New("an id is missing")

func check(kind string, data []byte) error {
	nameless := func(g *discordgo.Guild) bool { return g == nil || g.ID == "" }
	switch kind {
	case "READY":
		var ready discordgo.Ready
		if err := json.Unmarshal(data, &ready); err != nil {
			return err
		}
		if ready.SessionID == "" || slices.ContainsFunc(ready.Guilds, nameless) {
			return errNoID
		}
	case "GUILD_CREATE", "GUILD_DELETE":
		var guild discordgo.Guild
		if err := json.Unmarshal(data, &guild); err != nil {
			return err
		}
		if nameless(&guild) {
			return errNoID
		}
	case "INTERACTION_CREATE":
		_, err := decodeInteraction(data)
		return err
	}
	return nil
}
