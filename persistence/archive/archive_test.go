package archive

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence"
	"mancalabot/persistence/storetest"
)

// again reads an export and writes it anew.
func again(text string) (string, error) {
	var out strings.Builder
	err := Read(strings.NewReader(text), func(records persistence.Stream) error { return Write(&out, records) })
	return out.String(), err
}

func sample(t *testing.T) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, storetest.Stream(storetest.Sample()...)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnExportReadsBackExactlyHoweverItWasSaved(t *testing.T) {
	plain := sample(t)
	crlf := strings.ReplaceAll(plain, "\n", "\r\n")
	for name, text := range map[string]string{
		"as written":      plain,
		"Notepad":         "\uFEFF" + crlf,
		"PowerShell":      mt.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)),
		"big-endian":      mt.Must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(crlf)),
		"blank lines":     strings.ReplaceAll(plain, "\n", "\n \n"),
		"no last newline": strings.TrimSpace(plain),
	} {
		if got, err := again(text); err != nil || got != plain {
			t.Errorf("%s: error %v, with:\n%s", name, err, got)
		}
	}
}

func TestAnExportCutAnywhereIsRefused(t *testing.T) {
	whole := strings.TrimSpace(sample(t))
	for n := range len(whole) {
		if _, err := again(whole[:n]); err == nil {
			t.Fatalf("the first %d bytes were accepted", n)
		}
	}
}

func TestABadLineIsNamed(t *testing.T) {
	n := len(storetest.Sample())
	count := fmt.Sprint(`"records":`, n)
	for _, c := range []struct{ old, with, want string }{
		{`"format":3`, `"format":4,"new":1`, "format 4, and this mancalabot reads up to 3: upgrade"},
		{`"format":3`, `"format":3,"new":1`, `line 1: unknown field "new"`},
		{`"mancalabot"`, `"other"`, "line 1: this is not the header"},
		{`"down_ms"`, `"Down_ms"`, `line 2: unknown field "uptime/Down_ms"`},
		{`"down_ms":7`, `"down_ms":7,"down_ms":8`, "line 2: not valid JSON"},
		{`"guild":"9"`, `"guild":9`, `line 3: field "server/guild"`},
		{`"plain":true`, `"plain":true` + strings.Repeat(" ", maxLine), "line 5: longer than 1 MiB"},
		{`"moves":"12"`, `"moves":"12","undo":1`, `line 10: field "match/game": unknown field "undo"`},
		{`"moves":"12"`, `"moves":"19"`, `line 10: field "match/game"`},
		{`"seats":[`, `"seats":[{},`, `line 9: field "match/seats`},
		{count, `"records":99`, fmt.Sprintf("line %d: the closing line counts 99 records, but there are %d", n+2, n)},
		{count + "}}", count + "}}\n{}", fmt.Sprintf("line %d: there is more", n+3)},
		{`"seats":[`, `"seats":[{"user":"5"},`, `line 9: field "match/seats" needs 2 items, and has 3`},
		{`"ladders":{`, `"ladders":{"all":null,`, `line 6: field "player/ladders/all" is null`},
		{`"moves":"12"`, `"moves":"12","moves":"12"`, `line 10: not valid JSON: field "match/game/moves" appears twice`},
		{`"holder":"`, `"holder":"\ud83c`, "line 13: not valid JSON: a string is not Unicode"},
		{`"holder":"`, `"holder":"` + "\xff", "line 13: not valid JSON: a string is not Unicode"},
		{count + "}}", count, fmt.Sprintf("line %d: the line is cut short", n+2)},
	} {
		if _, err := again(strings.Replace(sample(t), c.old, c.with, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s gave %v, want %q", c.with, err, c.want)
		}
	}
}

func TestARefusedRecordIsLocatedPastBlankLines(t *testing.T) {
	text := strings.Replace(sample(t), `{"profile"`, "\n\n"+`{"profile"`, 1)
	for index, want := range map[int]string{0: "line 2: no", 2: "line 4: no", 3: "line 7: no", 8: "line 12: no"} {
		err := Read(strings.NewReader(text), func(records persistence.Stream) error {
			taken := 0
			for _, err := range records {
				mt.Same(t, "error", err, nil)
				if taken == index {
					break
				}
				taken++
			}
			return persistence.RecordError{Index: taken, Err: errors.New("no")}
		})
		mt.Same(t, "message", err.Error(), want)
	}
}
