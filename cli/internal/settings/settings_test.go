package settings

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const token = "MTIzNDU2.Gmade0.up-for_these-tests"

type environment map[string]string

func (e environment) get(name string) string { return e[name] }

func folderWith(t *testing.T, name, content string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func load(t *testing.T, dir string, env environment) Settings {
	t.Helper()
	s, err := Load(dir, env.get)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	out, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestDefaultsNeedNoFileAndNoToken(t *testing.T) {
	dir := t.TempDir()
	want := Settings{APIURL: "https://discord.com/api", DB: filepath.Join(dir, "mancala.db"), BackupDir: filepath.Join(dir, "backups")}
	if got := load(t, dir, nil); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if err := os.Mkdir(filepath.Join(dir, ".env"), 0o700); err != nil {
		t.Fatal(err)
	}
	if got := load(t, dir, nil); got != want {
		t.Errorf("beside a folder named .env: got %+v, want %+v", got, want)
	}
}

func TestEnvironmentWinsUnlessEmpty(t *testing.T) {
	dir := folderWith(t, ".env", "DISCORD_GUILD_ID=1\nDISCORD_API_URL=http://127.0.0.1:1/api/\n")
	got := load(t, dir, environment{"DISCORD_GUILD_ID": `"2"`, "DISCORD_API_URL": " "})
	if want := (Settings{GuildID: "2", APIURL: "http://127.0.0.1:1/api", DB: filepath.Join(dir, "mancala.db"), BackupDir: filepath.Join(dir, "backups")}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDotenvLoadsAsPeopleSaveIt(t *testing.T) {
	const plain = "DISCORD_TOKEN=" + token
	const windows = "# Zoë’s bot\r\nDISCORD_TOKEN=“" + token + "”\r\n"
	utf16 := unicode.UTF16
	for name, content := range map[string]string{
		"no last newline":   plain,
		"CRLF":              windows,
		"CR":                "# mine\r" + plain + "\r",
		"UTF-8 BOM":         "\ufeff" + plain,
		"UTF-16LE BOM":      encode(t, utf16(unicode.LittleEndian, unicode.UseBOM), windows),
		"UTF-16BE BOM":      encode(t, utf16(unicode.BigEndian, unicode.UseBOM), windows),
		"ANSI in a comment": encode(t, charmap.Windows1252, "# Zoë’s bot\r\n"+plain+" # Zoë’s"),
		"export":            "export " + plain,
		"set":               "SET " + plain,
		"set in quotes":     `set "` + plain + `"`,
		"PowerShell":        `$Env:DISCORD_TOKEN = "` + token + `";`,
		"colon":             "DISCORD_TOKEN: " + token,
		"lower case":        "discord_token=" + token,
		"spaces":            "\t DISCORD_TOKEN =\u00a0" + token + "\u200b \n\n",
		"single quotes":     "DISCORD_TOKEN='" + token + "' # it's new",
		"curly single":      "DISCORD_TOKEN=‘" + token + "’",
		"Bot":               "DISCORD_TOKEN=Bot " + token,
		"Bot in quotes":     `DISCORD_TOKEN="Bot ` + token + `"`,
		"comment":           plain + " # one # two",
		"hint for a value":  plain + "\nDISCORD_GUILD_ID= # optional",
		"empty one follows": plain + "\nDISCORD_TOKEN=\nDISCORD_GUILD_ID=\"\"",
	} {
		t.Run(name, func(t *testing.T) {
			s := load(t, folderWith(t, ".env", content), nil)
			if got, err := s.BotToken(); got != token || err != nil || s.GuildID != "" {
				t.Errorf("got token %q, server %q, error %v", got, s.GuildID, err)
			}
		})
	}
}

func TestValuesAreTakenLiterally(t *testing.T) {
	for _, want := range []string{`C:\new\room\mancala.db`, `C:\games\`, `\\host\Zoë's games\m.db`, `postgres://u:pa$$WORD#1@db/m?a=b`, `${HOME}\Zoë’s: \$1`} {
		for _, form := range []string{`%s`, `"%s"`, `'%s'`, `“%s”`, `‘%s’ # mine`} {
			line := "MANCALA_CONTACT=" + fmt.Sprintf(form, want)
			if got := load(t, folderWith(t, ".env", line), nil).Contact; got != want {
				t.Errorf("%s: got %s", line, got)
			}
		}
	}
}

func TestQuotesKeepAHashInTheValue(t *testing.T) {
	for value, want := range map[string]string{
		`"Ann in #help" # mine`: "Ann in #help",
		`“Ann in #help”`:        "Ann in #help",
		`'"Ann" in #help'`:      `"Ann" in #help`,
	} {
		if got := load(t, folderWith(t, ".env", "MANCALA_CONTACT="+value), nil).Contact; got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestOtherEncodingsAreRefusedNotGuessed(t *testing.T) {
	const plain = "DISCORD_TOKEN=" + token + "\r\n"
	for name, content := range map[string]string{
		"UTF-16LE without a mark": encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), plain),
		"UTF-16BE without a mark": encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), plain),
		"UTF-16 appended":         "A=1\n" + encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), plain),
		"Windows-1252":            encode(t, charmap.Windows1252, plain+"MANCALA_DB=Zoë.db"),
	} {
		_, err := Load(folderWith(t, ".env", content), environment{}.get)
		if got := fmt.Sprint(err); !strings.Contains(got, ".env, line") || !strings.HasSuffix(got, "save the file as UTF-8") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAFileOverOneMegabyteIsRefused(t *testing.T) {
	full := "DISCORD_GUILD_ID=1\n#"
	full += strings.Repeat("x", 1_000_000-len(full))
	if got := load(t, folderWith(t, ".env", full), nil).GuildID; got != "1" {
		t.Errorf("at the limit: got server %q", got)
	}
	if _, err := Load(folderWith(t, ".env", full+"x"), environment{}.get); !strings.Contains(fmt.Sprint(err), ".env is over 1 MB") {
		t.Errorf("past the limit: got %v", err)
	}
}

func TestBrokenSettingsAreNamedButNotQuoted(t *testing.T) {
	for content, want := range map[string]string{
		"# mine\r\n\r\n" + token:             "line 3: write each setting",
		"DISCORD_TOKEN " + token:             "line 1: write each setting",
		"DISCORD_TOKEN=\n" + token:           "line 2: write each setting",
		"A=1\nDISCORD_TOKEN=\"" + token:      "line 2: write each setting on one line as NAME=value, close any quote",
		"DISCORD_TOKEN='" + token + "' junk": "line 1: write each setting",
		"DISCORD_TOKEN=“" + token:            "close any quote",
		"MANCALA_DB=\npostgres://Gmade0":     "line 2: write each setting",
		"MTIzNDU2.Gmade0.letters":            "line 1: write each setting",
		"PK\x03\x04" + token:                 "line 1: this is not plain text",
		"DISCORD_GUILD_ID=" + token:          "Copy Server ID",
		"DISCORD_API_URL=" + token:           "DISCORD_API_URL must be",
	} {
		_, err := Load(folderWith(t, ".env", content), environment{}.get)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "Gmade0") {
			t.Errorf("%q: got %v, want %q and no content", content, err, want)
		}
	}
}

func TestWhatIsNotATokenIsNamedButNotQuoted(t *testing.T) {
	for pasted, want := range map[string]string{
		"":                         "is not set",
		"YOUR_BOT_TOKEN":           "placeholder",
		"1300000000000000001":      "application id",
		strings.Repeat("9f", 32):   "public key",
		strings.Repeat("aZ-_", 8):  "client secret",
		"MTIzNDU2.Gmade0":          "three parts",
		"MTIzNDU2.Gmade0.cut here": "three parts",
	} {
		_, err := load(t, t.TempDir(), environment{"DISCORD_TOKEN": pasted}).BotToken()
		got := fmt.Sprint(err)
		if !strings.Contains(got, want) || !strings.Contains(got, "Reset Token") || (pasted != "" && strings.Contains(got, pasted)) {
			t.Errorf("%q: got %s, want %q, directions and no content", pasted, got, want)
		}
	}
}

func TestExampleFileLacksOnlyTheToken(t *testing.T) {
	example, err := os.ReadFile("../../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{".env": "placeholder", ".env.txt": "rename it to .env"} {
		_, err := load(t, folderWith(t, name, string(example)), nil).BotToken()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("saved as %s: got %v, want %q", name, err, want)
		}
	}
}

func TestSecretNeverPrints(t *testing.T) {
	s := load(t, t.TempDir(), environment{"DISCORD_TOKEN": token})
	for _, v := range []any{s.Token, &s.Token, s, &s, struct{ hidden Settings }{s}} {
		var out bytes.Buffer
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d", "%p"} {
			fmt.Fprintf(&out, verb, v)
		}
		slog.New(slog.NewTextHandler(&out, nil)).Info("loaded", "value", v)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("loaded", "value", v)
		if strings.Contains(out.String(), token) {
			t.Errorf("%T printed the token: %s", v, &out)
		}
	}
}
