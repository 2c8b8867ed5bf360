package settings

import (
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestOtherVariablesArePassedOnOrReported(t *testing.T) {
	dir := folderWith(t, ".env", "PGPASSWORD=hunter2\nPGUSER=file\nHTTPS_PROXY=file\nno_proxy=file\nGOGC=50\n"+
		"DISCORD_TOKEN=hunter2\nDISCORD_TOKN=hunter2\nDISCORD_TOKENhunter2.x=y\n")
	var log strings.Builder
	set := environment{}
	err := PassOn(dir, []string{"PGUSER=outer", "https_proxy=outer", "PGPASSWORD=", "MANCALA_LISTN=:1", "GOMAXPROCS=1"},
		func(name, value string) error { set[name] = value; return nil }, slog.New(slog.NewTextHandler(&log, nil)))
	if want := (environment{"PGPASSWORD": "hunter2", "NO_PROXY": "file"}); err != nil || !maps.Equal(set, want) {
		t.Errorf("set %v (err %v), want %v", set, err, want)
	}
	var reported []string
	for line := range strings.Lines(log.String()) {
		_, name, _ := strings.Cut(strings.TrimSpace(line), " name=")
		reported = append(reported, name)
	}
	if want := []string{"DISCORD_...", "DISCORD_TOKN", "GOGC", "MANCALA_LISTN"}; !slices.Equal(reported, want) {
		t.Errorf("reported %q, want %q", reported, want)
	}
}

func TestTheKnownNamesAreThoseThatAreRead(t *testing.T) {
	var read []string
	if _, err := Load(t.TempDir(), func(name string) string { read = append(read, name); return "" }); err != nil {
		t.Fatal(err)
	}
	if slices.Sort(read); !slices.Equal(read, slices.Sorted(slices.Values(names))) {
		t.Errorf("Load reads %v, but the known names are %v", read, names)
	}
}
