package cli

import (
	"strings"
	"testing"

	"mancalabot/internal/pgtest"
	"mancalabot/persistence/archive"
	"mancalabot/persistence/storetest"
)

func TestABotMovesToPostgresAndBackExactly(t *testing.T) {
	dir, url := t.TempDir(), pgtest.URL(t)
	run := func(want int, db, command, input string) string {
		t.Helper()
		var out strings.Builder
		got := Run(t.Context(), Env{
			Args: []string{command}, Stdin: strings.NewReader(input), Stdout: &out, Stderr: &out, Dir: dir,
			Getenv: func(name string) string { return map[string]string{"MANCALA_DB": db}[name] },
		})
		if got != want {
			t.Fatalf("%s exited with %d, want %d: %s", command, got, want, &out)
		}
		return out.String()
	}
	var original strings.Builder
	if err := archive.Write(&original, storetest.Stream(storetest.Sample()...)); err != nil {
		t.Fatal(err)
	}
	export := original.String()
	run(1, url, "export", "")
	run(1, url, "import", export[:len(export)/2])
	for i, db := range []string{"before.db", url, "after.db"} {
		run(0, db, "import", export)
		run(1, db, "import", export)
		run(0, db, "check", "")
		if export = run(0, db, "export", ""); export != original.String() {
			t.Fatalf("database %d exported\n%s\nwant\n%s", i+1, export, &original)
		}
	}
}
