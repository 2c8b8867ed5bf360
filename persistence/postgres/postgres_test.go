package postgres

import (
	"testing"

	"mancalabot/internal/pgtest"
	"mancalabot/persistence"
	"mancalabot/persistence/storetest"
)

func mustOpen(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestKeepsTheContract(t *testing.T) {
	url := pgtest.URL(t)
	storetest.Run(t, func(t *testing.T) persistence.Store {
		pgtest.Exec(t, url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
		return mustOpen(t, url)
	})
}
