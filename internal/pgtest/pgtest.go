// Package pgtest gives tests PostgreSQL databases of their own.
package pgtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const variable = "MANCALA_TEST_POSTGRES"

// URL makes an empty database on the server that MANCALA_TEST_POSTGRES names, and drops it when the test ends.
// With no server it skips the test, unless CI is true.
func URL(t testing.TB) string {
	t.Helper()
	return create(t, "")
}

// Encoded is [URL] for a database with that encoding.
func Encoded(t testing.TB, encoding string) string {
	t.Helper()
	return create(t, " TEMPLATE template0 LOCALE 'C' ENCODING '"+encoding+"'")
}

func create(t testing.TB, options string) string {
	t.Helper()
	server := os.Getenv(variable)
	if server == "" && os.Getenv("CI") == "true" {
		t.Fatal(variable + " must be set where CI is")
	} else if server == "" {
		t.Skip("set " + variable + " to the postgres:// URL of a user who may create databases")
	}
	u, err := url.Parse(server)
	if err != nil || u.Scheme == "" {
		t.Fatal(variable + " must be a postgres:// URL")
	}
	name := "mancalabot_test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE DATABASE "+name+options)
	t.Cleanup(func() { Exec(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	u.Path = "/" + name
	return u.String()
}

// Exec runs statements in a database.
func Exec(t testing.TB, database, sql string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, database)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, sql); err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
}
