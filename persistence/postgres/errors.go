package postgres

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
)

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
