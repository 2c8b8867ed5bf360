package gateway

import (
	"encoding/json"
	"errors"
	"strconv"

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

// incoming is a gateway frame, from Discord or from discordgo. Only a dispatch, which is a frame that carries an
// event, has a sequence number and a kind.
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
	// Interactions are frequent and the bot reads little of each, so it does not validate their whole JSON here.
	// trim validates the part that is kept.
	if f.kind != "INTERACTION_CREATE" && !json.Valid(text) {
		return f, errors.New("not JSON")
	}
	if f.op, err = strconv.Atoi(op); err == nil && f.op == opDispatch {
		f.seq, err = strconv.ParseInt(seq, 10, 64)
	}
	return f, err
}
