package postgres

// A pooler in transaction mode, such as PgBouncer, gives each transaction whichever of its connections to the
// server is free. So no lock, setting or prepared statement may outlast a transaction there.

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
)

// connect makes the connection that a start uses, and reports whether it goes through a pooler.
func connect(ctx context.Context, config *pgx.ConnConfig) (conn *pgx.Conn, pooled bool, err error) {
	config = config.Copy()
	avoidPreparing(config)
	if conn, err = pgx.ConnectConfig(ctx, config); err != nil {
		return nil, false, err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var process int64
	if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()").Scan(&process); err != nil {
		_ = conn.Close(ctx)
		return nil, false, fmt.Errorf("PostgreSQL did not answer a first query: %w", err)
	}
	// A pooler greets each client with a process id that it has made up.
	return conn, process != int64(conn.PgConn().PID()), nil
}

// avoidPreparing has each query sent with its text, which costs the server some planning.
func avoidPreparing(config *pgx.ConnConfig) {
	if config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
}

// requireUnicode refuses a database that cannot hold every name. SQL_ASCII can, as it stores any bytes.
func requireUnicode(conn *pgx.Conn) error {
	switch encoding := conn.PgConn().ParameterStatus("server_encoding"); encoding {
	case "UTF8", "SQL_ASCII", "":
		return nil
	default:
		return fmt.Errorf("the PostgreSQL database's encoding is %s, which cannot hold every player's name: "+
			"make one with CREATE DATABASE mancala ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0, and export and import any games", encoding)
	}
}

// beginSetUp opens a transaction, which keeps conn on one connection to the server while it holds migrationLock.
// Should the bot die before release, a pooler closes that connection, and the lock ends with it.
func beginSetUp(ctx context.Context, conn *pgx.Conn) (release func(), err error) {
	step, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var free bool
	if _, err = conn.Exec(step, "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0"); err == nil {
		err = conn.QueryRow(step, "SELECT pg_try_advisory_xact_lock($1)", migrationLock).Scan(&free)
	}
	if err != nil {
		return nil, fmt.Errorf("locking the PostgreSQL database to set it up: %w", err)
	}
	if !free {
		slog.WarnContext(ctx, "waiting for another bot to set up the PostgreSQL database; if none is starting, restart any connection pooler", "at_most", longStep)
	}
	return func() {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		// If the unlock fails the transaction stays open, so closing conn ends the lock.
		_, _ = conn.Exec(ctx, "SELECT pg_advisory_unlock_all(); ROLLBACK")
	}, nil
}

// limits returns the statement that sets the server's limits: for one transaction if pooled, else for the session.
func limits(readOnly, pooled bool) string {
	sql := fmt.Sprintf("SELECT set_config('statement_timeout', '%d', %t)", statementTimeout.Milliseconds(), pooled)
	switch {
	case readOnly && pooled:
		sql += ", set_config('transaction_read_only', 'on', true)"
	case readOnly:
		sql += ", set_config('default_transaction_read_only', 'on', false)"
	}
	return sql
}
