package terminal

import (
	"strings"
	"testing"

	"mancalabot/mancala"
)

func TestAnyLineEndsPlayTheSameGame(t *testing.T) {
	start, err := mancala.Start(mancala.Kalah, 3, 1)
	if err != nil {
		t.Fatal(err)
	}
	shown := func(typed string) string {
		var out strings.Builder
		if err := Play(t.Context(), strings.NewReader(typed), &out, start); err != nil {
			t.Errorf("%q: %v", typed, err)
		}
		return out.String()
	}
	want := shown("3\n2\n2\n1\n3\n")
	for _, typed := range []string{"3\r2\r2\r1\r3\r", "\ufeff3\r\n2\r\n2\r\n1\r\n3"} {
		if got := shown(typed); got != want {
			t.Errorf("%q: got\n%s\nwant\n%s", typed, got, want)
		}
	}
}
