package e2e

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	fake "mancalabot/internal/fakediscord"
)

// givesUp starts a bot that cannot work, and checks its one message.
func (w *world) givesUp(want string) string {
	w.t.Helper()
	var own lockedBuffer // a bot that is running meanwhile may write to the world's log
	code := w.runTo(w.ctx, io.MultiWriter(&own, &w.log), newSpyStore())
	said := own.String()
	if code != 1 || strings.Count(said, "\n") != 1 || !strings.Contains(said, want) {
		w.t.Fatalf("got exit code %d and %q, want 1 and one line with %q", code, said, want)
	}
	return said
}

func (w *world) writeFile(name string, data []byte) string {
	w.t.Helper()
	path := filepath.Join(w.dir, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		w.t.Fatal(err)
	}
	return path
}

func TestStartLogsAnInviteWithTheLeastPermissions(t *testing.T) {
	w := running(t)
	// View Channel, Send Messages and Send Messages in Threads.
	if want := "client_id=" + fake.AppID + "&scope=bot+applications.commands&permissions=274877910016"; !strings.Contains(w.log.String(), want) {
		t.Errorf("no %q in the log", want)
	}
}

func TestWrongTokenSaysWhereTheRealOneIsAndQuotesNothing(t *testing.T) {
	w := newWorld(t)
	for _, token := range []string{
		strings.Repeat("sEcr3t_-", 4),         // a client secret
		strings.Repeat("0123456789abcdef", 4), // a public key
		fake.Token + "stale",
	} {
		w.env["DISCORD_TOKEN"] = token
		if said := w.givesUp("Reset Token"); strings.Contains(said, token[:12]) {
			t.Errorf("the message quotes the token: %s", said)
		}
	}
}

func TestDotenvFromPowerShellLogsIn(t *testing.T) {
	w := newWorld(t)
	delete(w.env, "DISCORD_TOKEN")
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		String("DISCORD_TOKEN=\"Bot " + fake.Token + "\"\r\nDISCORD_GUILD_ID=" + w.guild.ID + "\r\n")
	if err != nil {
		t.Fatal(err)
	}
	w.writeFile(".env", []byte(text))
	w.start()
	w.newGame(kalah).play("3")
	if global := w.Commands(); len(global) > 0 {
		t.Errorf("DISCORD_GUILD_ID is set, yet %d commands are global", len(global))
	}
}

func TestUnusableDatabaseIsLeftUntouched(t *testing.T) {
	w := running(t)
	w.newGame(kalah).play("3")
	w.givesUp("stop the other mancalabot")
	w.stop()

	whole, err := os.ReadFile(filepath.Join(w.dir, "mancala.db"))
	if err != nil {
		t.Fatal(err)
	}
	for want, data := range map[string][]byte{
		"restore it":                whole[:3*os.Getpagesize()],
		"not a mancalabot database": bytes.Repeat([]byte("shopping list\n"), 5000),
	} {
		path := w.writeFile("mancala.db", data)
		w.givesUp(want)
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(after, data) {
			t.Errorf("%s: the file was changed (err %v)", want, err)
		}
	}
}
