package postgres

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/pgtest"
	"mancalabot/persistence"
	"mancalabot/persistence/storetest"
)

func TestKeepsTheContractThroughAPooler(t *testing.T) {
	url := pgtest.URL(t)
	pooled := pgtest.Pooled(t, url)
	storetest.Run(t, func(t *testing.T) persistence.Store {
		pgtest.Exec(t, url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
		return mustOpen(t, pooled)
	})
}

func TestNothingIsLeftOnAPoolersConnections(t *testing.T) {
	url := pgtest.URL(t)
	pooled := pgtest.Pooled(t, url)
	if err := put(t, mustOpen(t, pooled), mt.Setup{ID: 1}.Challenged()); err != nil {
		t.Error(err)
	}
	const locks = "SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database WHERE locktype = 'advisory' AND datname = current_database()"
	if held := query[int](t, url, locks); held > 0 {
		t.Fatalf("%d locks are still held", held)
	}
	reader := mt.Must(OpenReadOnly(t.Context(), pooled))
	defer reader.Close()
	if err := put(t, reader, mt.Setup{ID: 2}.Challenged()); !strings.Contains(fmt.Sprint(err), "read-only") {
		t.Errorf("committing as a reader: %v", err)
	}
	for range 8 { // each goes to the pooler's next connection
		pgtest.Exec(t, pooled, `DO $$ BEGIN
			ASSERT NOT EXISTS (SELECT FROM pg_settings WHERE source = 'session' AND name ~ 'timeout|read_only'), 'a setting was left';
			ASSERT NOT EXISTS (SELECT FROM pg_prepared_statements), 'a statement was left';
		END $$`)
	}
	mt.Must(mustOpen(t, url).Match(t.Context(), 1))
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func TestAWaitForAnotherBotIsLogged(t *testing.T) {
	url := pgtest.URL(t)
	other := mt.Must(pgx.Connect(t.Context(), url))
	defer other.Close(t.Context())
	// The server ends this session, and so frees the lock, if no line of the log has done so.
	mt.Must(other.Exec(t.Context(), fmt.Sprintf("SELECT pg_advisory_lock(%d); SET idle_session_timeout = '10s'", migrationLock)))
	var logged string
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(writerFunc(func(line []byte) {
		logged += string(line)
		_ = other.Close(t.Context())
	}), nil)))
	mustOpen(t, url)
	if !strings.Contains(logged, "waiting for another bot") {
		t.Errorf("the log has %q", logged)
	}
}

func TestADatabaseThatCannotHoldEveryNameIsRefusedUntouched(t *testing.T) {
	for _, encoding := range []string{"EUC_JP", "LATIN1"} {
		url := pgtest.Encoded(t, encoding)
		if _, err := Open(t.Context(), url); !strings.Contains(fmt.Sprint(err), encoding) || !strings.Contains(fmt.Sprint(err), "UTF8") {
			t.Errorf("%s: got %v", encoding, err)
		}
		mt.Same(t, "tables", len(query[[]string](t, url, relations)), 0)
	}
	mustOpen(t, pgtest.Encoded(t, "SQL_ASCII"))
}

func TestTheServerLimitsACommitWithOrWithoutAPooler(t *testing.T) {
	url := pgtest.URL(t)
	stores := []*Store{mustOpen(t, url), mustOpen(t, pgtest.Pooled(t, url))}
	pgtest.Exec(t, url, "ALTER TABLE matches ADD CHECK (current_setting('statement_timeout') = '4s')")
	if err := errors.Join(put(t, stores[0], mt.Setup{ID: 1}.Challenged()), put(t, stores[1], mt.Setup{ID: 2}.Challenged())); err != nil {
		t.Error(err)
	}
}
