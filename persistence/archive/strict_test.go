package archive

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	mt "mancalabot/internal/match/matchtest"
)

func firstExport() string {
	return string(mt.Must(os.ReadFile("../../testdata/format1/export.jsonl")))
}

func TestANullIsRefusedInPlaceOfAnyValue(t *testing.T) {
	text := sample(t)
	values := regexp.MustCompile(`"\w+":("[^"]*"|[\d.]+|true|\{[^{}]*\})`).FindAllStringSubmatchIndex(text, -1)
	numbers := regexp.MustCompile(`:([\d.]+)[,}]`).FindAllStringSubmatchIndex(text, -1)
	if len(values) == 0 || len(numbers) == 0 {
		t.Fatal("the sample has no values")
	}
	for _, at := range append(values, numbers...) {
		_, err := again(text[:at[2]] + "null" + text[at[3]:])
		if want := fmt.Sprintf("line %d: ", 1+strings.Count(text[:at[2]], "\n")); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("null for %s gave %v, want %q", text[at[0]:at[1]], err, want)
		}
	}
}

func TestWhatWouldReadAsZeroIsNamed(t *testing.T) {
	for _, c := range []struct{ old, with, want string }{
		{`"value":1662.310893906298`, `"value":null`, `line 5: field "player/ladders/all/rating/value" is null: give it a value`},
		{`"value":1662.310893906298,`, ``, `line 5: field "player/ladders/all/rating/value" is missing`},
		{`"tally":{"wins":1,"losses":0,"draws":0},"streak"`, `"streak"`, `line 5: field "player/tally" is missing`},
		{`,"down_ms":60000`, ``, `line 2: field "uptime/down_ms" is missing`},
		{`,"after":1338`, ``, `line 8: field "match/seats/1/rating/after" is missing`},
		{`,"moves":"1133"`, ``, `line 8: field "match/game/moves" is missing`},
		{`{"end"`, `{"match":{}}` + "\n" + `{"end"`, `line 18: field "match/id" is missing`},
		{`{"end"`, "null\n" + `{"end"`, `line 18: not a JSON object`},
	} {
		if _, err := again(strings.Replace(firstExport(), c.old, c.with, 1)); fmt.Sprint(err) != c.want {
			t.Errorf("%s as %q gave %v, want %q", c.old, c.with, err, c.want)
		}
	}
}

func TestAFormat1ExportReadsWithAnyLineEnds(t *testing.T) {
	_, want, _ := strings.Cut(firstExport(), "\n")
	for _, end := range []string{"\n", "\r\n", "\r"} {
		got, err := again(strings.ReplaceAll(firstExport(), "\n", end))
		if _, records, _ := strings.Cut(got, "\n"); err != nil || records != want {
			t.Errorf("%q: error %v, with:\n%s", end, err, got)
		}
	}
}

func TestAFormat1UptimeKeepsItsLease(t *testing.T) {
	const lease = `"down_ms":60000,"uploader":"A","uploads_until":"2026-03-01T12:08:00Z"}`
	if got, err := again(strings.Replace(firstExport(), `"down_ms":60000}`, lease, 1)); err != nil || !strings.Contains(got, lease) {
		t.Errorf("error %v, with:\n%s", err, got)
	}
}
