package settings

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPostgresURLIsKeptWholeAndNeverPrinted(t *testing.T) {
	for _, url := range []string{"postgres://bot:hunter2@db/games", "postgresql://db/games?password=hunter2", "postgres://bot:hunter2%@["} {
		s := load(t, t.TempDir(), environment{"MANCALA_DB": url})
		if s.PostgresURL() != url || s.DB != "" || s.BackupDir != "" {
			t.Errorf("%s: got %q in %+v", url, s.PostgresURL(), s)
		}
		var out strings.Builder
		fmt.Fprintf(&out, "%v %+v %#v", s, s, s)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "settings", s)
		if strings.Contains(out.String(), "hunter2") {
			t.Errorf("printed %s", &out)
		}
	}
}

func TestAnyOtherConnectionStringIsRefusedUnquoted(t *testing.T) {
	for _, value := range []string{
		"mysql://bot:hunter2@db/games", "postgres:/bot:hunter2@db", "jdbc:postgresql://db?password=hunter2",
		"host=db password=hunter2", "bot:hunter2@db/games",
	} {
		_, err := Load(t.TempDir(), func(name string) string { return map[string]string{"MANCALA_DB": value}[name] })
		if want := "MANCALA_DB must be a file's path, or a URL that starts with postgres://"; fmt.Sprint(err) != want {
			t.Errorf("%s: got %v", value, err)
		}
	}
}

func TestAFileMayBeNamedLikeADatabase(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"postgres.db", "bot@home/passwords.db", `C:\Users\ann@home\mancala.db`} {
		if s := load(t, dir, environment{"MANCALA_DB": name}); !strings.HasSuffix(s.DB, filepath.Clean(name)) || s.PostgresURL() != "" {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}
