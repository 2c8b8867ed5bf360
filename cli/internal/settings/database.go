package settings

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"
)

// connectionString matches what was meant for a database server. Taken for a file's name, it would be printed.
var connectionString = regexp.MustCompile(`(?i)://|^postgres(ql)?:|\bpassword\s*=|:[^/\\]*@`)

func (s *Settings) setDatabase(dir, value string) error {
	switch {
	case strings.HasPrefix(value, "postgres://") || strings.HasPrefix(value, "postgresql://"):
		s.Postgres = newSecret(value)
	case connectionString.MatchString(value):
		return errors.New("MANCALA_DB must be a file's path, or a URL that starts with postgres://")
	case strings.HasSuffix(filepath.ToSlash(value), "/"):
		return errors.New("MANCALA_DB names a folder, but a file is wanted: add a name such as mancala.db to its end")
	case filepath.IsAbs(value):
		s.DB = value
	default:
		s.DB = filepath.Join(dir, value)
	}
	return nil
}

// PostgresURL returns the database's URL, password and all, or nothing if the database is a file.
func (s Settings) PostgresURL() string { return s.Postgres.reveal() }
