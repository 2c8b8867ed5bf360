// Package postgres keeps the records in a PostgreSQL database, which several bots may share.
// None of its errors quotes any part of the database's URL.
package postgres

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"mancalabot/persistence/internal/records"
)

const (
	// callTimeout bounds a call, or one step of a dump or a load, however silent the server is.
	callTimeout = 5 * time.Second
	// statementTimeout is shorter, so that a server that is only slow gives up a commit before the bot does.
	statementTimeout = 4 * time.Second
	// poolSize is the most connections, unless the URL has pool_max_conns.
	poolSize = 16
)

var errURL = errors.New("the PostgreSQL URL cannot be used: write it as postgres://USER:PASSWORD@HOST:5432/DATABASE, " +
	"percent-encode any of @ / ? # % & in the password, and check its options and the files they name")

// Store is a [persistence.Store].
type Store struct {
	reads
	pool     *pgxpool.Pool
	timeout  time.Duration
	preamble string // behind a pooler, the first statement of each transaction
	older    bool   // set if the database lacks a migration, and is only read
}

// Open connects to the database at a URL, and creates or updates its tables if need be.
// If it must wait for another bot to do that, it says so in the default [log/slog] logger.
func Open(ctx context.Context, url string) (*Store, error) {
	return open(ctx, url, false)
}

// OpenReadOnly connects to a database that has its tables already, and never changes it.
// Only Dump and Check are sure to read an older one.
func OpenReadOnly(ctx context.Context, url string) (*Store, error) {
	return open(ctx, url, true)
}

func open(ctx context.Context, url string, readOnly bool) (*Store, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	conn, pooled, err := connect(ctx, config.ConnConfig)
	if err != nil {
		return nil, explain(err)
	}
	defer conn.Close(ctx)
	var preamble string
	if pooled {
		avoidPreparing(config.ConnConfig)
		preamble = limits(readOnly, pooled)
	} else {
		config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
			ctx, cancel := context.WithTimeout(ctx, callTimeout)
			defer cancel()
			_, err := conn.Exec(ctx, limits(readOnly, pooled))
			return err
		}
	}
	prepare := requireTables
	if !readOnly {
		if err := requireUnicode(conn); err != nil {
			return nil, err
		}
		release, err := beginSetUp(ctx, conn)
		if err != nil {
			return nil, err
		}
		defer release()
		prepare = migrate
	}
	done, err := prepare(ctx, conn)
	if err != nil {
		return nil, explain(err)
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, explain(err)
	}
	s := &Store{pool: pool, timeout: callTimeout, preamble: preamble, older: done < latest()}
	s.reads = records.NewReads(backend{s})
	if readOnly {
		return s, nil
	}
	if err = s.rebuildIndexes(ctx); err == nil { // conn still holds the lock that migrate took
		err = s.mendDue(ctx)
	}
	if err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("building the indexes in PostgreSQL: %w", err)
	}
	return s, nil
}

func parse(url string) (*pgxpool.Config, error) {
	// A password that is not encoded can pass for a host, which would then be looked up.
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.LastIndex(rest, "@"); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, errURL
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errURL // as err quotes the URL
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = poolSize
	}
	config.PingTimeout = cmp.Or(config.PingTimeout, time.Second)
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, callTimeout)
	return config, nil
}

// bounded runs one step of work with the server.
func (s *Store) bounded(ctx context.Context, step func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	return explain(step(ctx))
}

func (s *Store) exec(ctx context.Context, tx pgx.Tx, sql string, args ...any) error {
	return s.bounded(ctx, func(ctx context.Context) error {
		_, err := tx.Exec(ctx, sql, args...)
		return err
	})
}

// transact runs work in a transaction that may last, as long as each of its steps is bounded.
func (s *Store) transact(ctx context.Context, options pgx.TxOptions, work func(pgx.Tx) error) error {
	var tx pgx.Tx
	err := s.bounded(ctx, func(ctx context.Context) (err error) {
		tx, err = s.pool.BeginTx(ctx, options)
		return err
	})
	if err != nil {
		return err
	}
	defer func() { _ = s.bounded(ctx, tx.Rollback) }()
	if s.preamble != "" {
		if err := s.exec(ctx, tx, s.preamble); err != nil {
			return err
		}
	}
	if err := work(tx); err != nil {
		return err
	}
	return s.bounded(ctx, tx.Commit)
}

// Close implements [persistence.Store]. It does not wait out a silent server, as closing saves nothing.
func (s *Store) Close() error {
	closed := make(chan struct{})
	go func() {
		s.pool.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second):
	}
	return nil
}

// The SQLSTATE codes that a commit expects.
const (
	uniqueViolation      = "23505"
	serializationFailure = "40001"
	deadlockDetected     = "40P01"
)

// refusals words the SQLSTATE codes with which a server turns a connection away.
var refusals = map[string]string{
	"28P01": "the user or the password is wrong",
	"28000": "the server does not know this user, or does not admit them from here",
	"3D000": "the database does not exist: create it first",
	"42501": "the user may not connect to this database",
	"42704": "the URL has an option that the server does not know",
	"53300": "the server has too many connections",
	"57P03": "the server is starting or stopping",
}

// explain rewords a failure to connect. Both pgx and the server quote parts of the URL, and a
// mistake in writing it can put the password in any of them.
func explain(err error) error {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); !ok {
		return err
	}
	return fmt.Errorf("cannot connect to PostgreSQL: %w", cause(err))
}

func cause(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		if reason, ok := refusals[refusal.Code]; ok {
			return errors.New(reason)
		}
		return fmt.Errorf("the server refused with SQLSTATE %s: see its log", refusal.Code)
	}
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("the host's name was not found")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New("the server's certificate is not trusted: check sslmode and sslrootcert")
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return fmt.Errorf("%w: check that the server is running, and the host and port", errno)
	}
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		return errors.New("the server did not answer in time")
	}
	return errors.New("no session could be agreed: check the host, the port and sslmode")
}
