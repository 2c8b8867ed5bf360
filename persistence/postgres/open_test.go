package postgres

import (
	"fmt"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/pgtest"
)

func query[T any](t *testing.T, url, sql string) (result T) {
	t.Helper()
	conn := mt.Must(pgx.Connect(t.Context(), url))
	defer conn.Close(t.Context())
	if err := conn.QueryRow(t.Context(), sql).Scan(&result); err != nil {
		t.Fatal(err)
	}
	return result
}

const relations = "SELECT ARRAY(SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace ORDER BY 1)"

func TestBotsThatStartTogetherMigrateOnce(t *testing.T) {
	url := pgtest.URL(t)
	var bots sync.WaitGroup
	for range 8 {
		bots.Go(func() {
			if s, err := Open(t.Context(), url); err != nil {
				t.Error(err)
			} else {
				_ = s.Close()
			}
		})
	}
	bots.Wait()
	want := []int{0}
	for i := range latest() {
		want = append(want, i+1)
	}
	mt.Same(t, "migrations", query[[]int](t, url, "SELECT array_agg(version_id ORDER BY id) FROM "+versionTable), want)
}

func TestADatabaseThatIsNotOursIsRefusedUntouched(t *testing.T) {
	for advice, setUp := range map[string]string{
		"a database of its own": "CREATE TABLE players (name text)",
		"upgrade mancalabot":    fmt.Sprintf("CREATE TABLE %s AS SELECT %d AS version_id", versionTable, latest()+1),
	} {
		url := pgtest.URL(t)
		pgtest.Exec(t, url, setUp)
		before := query[[]string](t, url, relations)
		_, writing := Open(t.Context(), url)
		_, reading := OpenReadOnly(t.Context(), url)
		for _, err := range []error{writing, reading} {
			if !strings.Contains(fmt.Sprint(err), advice) {
				t.Errorf("got %v, want the advice %q", err, advice)
			}
		}
		mt.Same(t, "tables", query[[]string](t, url, relations), before)
	}
}

func TestReadingNeitherMigratesNorWrites(t *testing.T) {
	url := pgtest.URL(t)
	if _, err := OpenReadOnly(t.Context(), url); !strings.Contains(fmt.Sprint(err), "lacks the bot's tables") {
		t.Errorf("opening an empty database: %v", err)
	}
	mt.Same(t, "tables", len(query[[]string](t, url, relations)), 0)
	mustOpen(t, url)
	s := mt.Must(OpenReadOnly(t.Context(), url))
	defer s.Close()
	if err := put(t, s, mt.Setup{}.Challenged()); !strings.Contains(fmt.Sprint(err), "read-only") {
		t.Errorf("committing: %v", err)
	}
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	refused := func(t *testing.T, host string, forms ...string) {
		for _, form := range forms {
			_, err := Open(t.Context(), strings.Replace(form, "HOST", host, 1))
			if err == nil || strings.Contains(fmt.Sprintf("%v %+v %#v", err, err, err), "hunter") {
				t.Errorf("%s: got %v", form, err)
			}
		}
	}
	forms := []string{
		"postgres://bot:hunter2@HOST/absent",
		"postgresql://bot:hunter2@HOST/absent",
		"postgres://bot:hunter%40hunter@HOST/absent",
		"postgres://bot:%68unter2@HOST/absent",
		"postgres://bot%3Ahunter2@HOST/absent",
		"postgres://HOST/absent?password=hunter2",
		"postgres://HOST/absent?password=hunter&hunter=2",
		"postgres://HOST/absent&password=hunter2",
		"postgres://HOST/absent?password=hunter2&sslmode=hunter",
		"postgres://bot:hunter%zz@HOST/absent",
		"postgres://bot:hunter@hunter@HOST/absent",
		"postgres://bot:12/hunter@HOST/absent",
		"postgres://bot:hunter#hunter@HOST/absent",
		"postgres://bot:hunter?hunter@HOST/absent",
	}
	t.Run("from a server that hangs up", func(t *testing.T) {
		refused(t, serve(t, func(c net.Conn) { _ = c.Close() }), forms...)
	})
	t.Run("from a server that refuses", func(t *testing.T) {
		refused(t, mt.Must(url.Parse(pgtest.URL(t))).Host, forms...)
	})
}
