package gateway

import "testing"

func TestAnInteractionSaysWhetherItIsInAThread(t *testing.T) {
	for channel, want := range map[string]bool{
		`{"type":0}`: false, `{"type":2}`: false, `{"type":15}`: false, `null`: false, `"11"`: false,
		`{"type":10}`: true, `{"id":"5","type":11}`: true, `{"type":12}`: true,
	} {
		i, err := DecodeInteraction([]byte(`{"id":"1","type":3,"data":{"custom_id":"c"},"channel":` + channel + `}`))
		if err != nil || i.InThread != want {
			t.Errorf("%s: got %v (err %v), want %v", channel, i.InThread, err, want)
		}
	}
}
