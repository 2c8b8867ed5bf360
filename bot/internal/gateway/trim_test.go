package gateway

import (
	"encoding/json"
	"testing"
)

var trimCases = map[string]string{
	`{"t":"INTERACTION_CREATE","s":7,"op":0,"d":{"locale":"en","id":"1","member":{"nick":"\"}","user":{"id":"2","x":1}},` +
		`"message":{"components":[{"type":17}],"id":"3"},"data":{"custom_id":"a"}}}`: `{"op":0,"s":7,"t":"INTERACTION_CREATE","d":` +
		`{"id":"1","member":{"nick":"\"}","user":{"id":"2"}},"message":{"id":"3"},"data":{"custom_id":"a"}}}`,
	`{"op":0,"s":8,"t":"INTERACTION_CREATE","d":{"member":null}}`:         `{"op":0,"s":8,"t":"INTERACTION_CREATE","d":{"member":null}}`,
	`{"op": 0, "s": 9, "t": "CHANNEL_CREATE", "d": {"id": "1"}}`:          `{"op":0,"s":9,"t":"CHANNEL_CREATE","d":{}}`,
	`{"op":0,"s":1,"t":"READY","d":{"session_id":"s"}}`:                   `{"op":0,"s":1,"t":"READY","d":{"session_id":"s"}}`,
	`{"op":10,"s":null,"t":null,"d":{"heartbeat_interval":1}}`:            `{"op":10,"s":null,"t":null,"d":{"heartbeat_interval":1}}`,
	`{"op":0,"s":2,"t":"GUILD_DELETE","d":{"id":"1","unavailable":true}}`: `{"op":0,"s":2,"t":"GUILD_DELETE","d":{"id":"1","unavailable":true}}`,
}

func TestTrimKeepsWhatTheBotReads(t *testing.T) {
	for frame, want := range trimCases {
		if got := string(trim([]byte(frame))); got != want {
			t.Errorf("%s\n got %s\nwant %s", frame, got, want)
		}
	}
}

func FuzzTrimKeepsJSONValid(f *testing.F) {
	for frame := range trimCases {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		if got := trim(frame); json.Valid(frame) && !json.Valid(got) {
			t.Errorf("%s became %s", frame, got)
		}
	})
}
