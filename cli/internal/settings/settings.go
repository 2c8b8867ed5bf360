// Package settings owns what a host configures: it reads the environment and
// the .env file, and explains mistakes in either without quoting them, since a
// value in the wrong place may be a secret.
package settings

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Settings is the bot's configuration, with defaults filled in.
type Settings struct {
	Token     Secret     // DISCORD_TOKEN; BotToken checks and reveals it
	GuildID   string     // DISCORD_GUILD_ID; empty for every server
	APIURL    string     // DISCORD_API_URL, with no slash at the end
	Postgres  Secret     // MANCALA_DB if it is a URL; PostgresURL reveals it
	DB        string     // MANCALA_DB if it is a file; a relative path is joined to the folder given to Load
	BackupDir string     // MANCALA_BACKUP_DIR; likewise
	Listen    string     // MANCALA_LISTEN; empty for none
	LogLevel  slog.Level // MANCALA_LOG_LEVEL

	PrivacyURL string // MANCALA_PRIVACY_URL, safe to put between < and > in a message; empty for none
	Contact    string // MANCALA_CONTACT, one line of the host's text; empty for none

	publicKey    string // DISCORD_PUBLIC_KEY, decoded
	misnamedFile bool   // there is a .env.txt but no .env
}

var snowflake = regexp.MustCompile(`^[0-9]{1,20}$`)

// Load reads each setting from getenv or, where that is empty, from the .env
// file in dir, which need not exist. It leaves the token to BotToken, as only
// running the bot needs one.
func Load(dir string, getenv func(string) string) (Settings, error) {
	file, err := readDotenv(filepath.Join(dir, ".env"))
	if err != nil {
		return Settings{}, err
	}
	get := func(name, fallback string) string {
		return cmp.Or(unquote(getenv(name)), file[name], fallback)
	}
	s := Settings{
		Token:     newSecret(get("DISCORD_TOKEN", "")),
		GuildID:   get("DISCORD_GUILD_ID", ""),
		APIURL:    strings.TrimRight(get("DISCORD_API_URL", "https://discord.com/api"), "/"),
		BackupDir: get("MANCALA_BACKUP_DIR", ""),
		Listen:    get("MANCALA_LISTEN", ""),

		PrivacyURL: get("MANCALA_PRIVACY_URL", ""),
		Contact:    get("MANCALA_CONTACT", ""),

		misnamedFile: file == nil && isFile(filepath.Join(dir, ".env.txt")),
	}
	if err := s.setDatabase(dir, get("MANCALA_DB", "mancala.db")); err != nil {
		return Settings{}, err
	}
	if s.BackupDir == "" && s.DB != "" {
		s.BackupDir = filepath.Join(filepath.Dir(s.DB), "backups")
	} else if s.BackupDir != "" && !filepath.IsAbs(s.BackupDir) {
		s.BackupDir = filepath.Join(dir, s.BackupDir)
	}
	if s.LogLevel.UnmarshalText([]byte(get("MANCALA_LOG_LEVEL", "info"))) != nil {
		return Settings{}, errors.New("MANCALA_LOG_LEVEL must be debug, info, warn or error")
	}
	if key := get("DISCORD_PUBLIC_KEY", ""); key != "" {
		decoded, err := hex.DecodeString(key)
		s.publicKey = string(decoded)
		if err != nil || len(decoded) != ed25519.PublicKeySize {
			return Settings{}, errors.New("DISCORD_PUBLIC_KEY must be the 64 characters under General Information in the Developer Portal: " +
				"leave it empty unless Discord is to send interactions over HTTP")
		}
	}
	if err := s.check(); err != nil {
		return Settings{}, err
	}
	return s, nil
}

// PublicKey returns the key that interactions over HTTP are signed with, or nil to use the gateway.
func (s Settings) PublicKey() ed25519.PublicKey {
	if s.publicKey == "" {
		return nil
	}
	return ed25519.PublicKey(s.publicKey)
}

func (s Settings) check() error {
	if s.GuildID != "" && !snowflake.MatchString(s.GuildID) {
		return errors.New("DISCORD_GUILD_ID must be a server's id, digits only: " +
			"turn on Developer Mode in Discord, right-click the server and choose Copy Server ID")
	}
	if u, err := url.Parse(s.APIURL); err != nil || !isWeb(u) {
		return errors.New("DISCORD_API_URL must be an http:// or https:// address: leave it empty to use Discord itself")
	}
	if _, _, err := net.SplitHostPort(s.Listen); s.Listen != "" && err != nil {
		return errors.New("MANCALA_LISTEN must be an address such as 127.0.0.1:8080, or :8080 for every interface")
	}
	return s.checkHelp()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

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

// maxShown keeps each setting that help shows to a tenth of a Discord message.
const maxShown = 200

// checkHelp checks the settings that every player can read.
func (s Settings) checkHelp() error {
	if link := s.PrivacyURL; link != "" {
		u, err := url.Parse(link)
		if err != nil || !isWeb(u) || u.User != nil || !isShortLine(link) || strings.ContainsAny(link, " <>\"`") {
			return fmt.Errorf("MANCALA_PRIVACY_URL must be an https:// or http:// address of at most %d characters, "+
				"with no spaces or password, such as https://example.com/privacy", maxShown)
		}
	}
	if !isShortLine(s.Contact) {
		return fmt.Errorf("MANCALA_CONTACT must be one line of at most %d characters, such as an email address or a link", maxShown)
	}
	return nil
}

func isWeb(u *url.URL) bool {
	return u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

func isShortLine(text string) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= maxShown &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) })
}
