package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

// The file is parsed here because dotenv libraries expand $ and backslashes,
// which spoils passwords and Windows paths, and quote the file in their errors.

const (
	doubleQuote = `["“”„]`
	singleQuote = `['‘’‚]`
)

var (
	// Marks that cannot be seen are dropped. NULs are among them because
	// PowerShell's >> appends UTF-16 to a file in any encoding.
	cleaner = strings.NewReplacer("\r\x00\n", "\n", "\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "", "\u200b", "", "\x00", "")

	cmdQuoted  = regexp.MustCompile(`(?i)^set\s+"(.*)"$`)
	assignment = regexp.MustCompile(`(?i)^(?:export\s+|set\s+|\$env:)?([a-z_][\w.]*)\s*(?:=|:\s)(.*)$`)
	opensQuote = regexp.MustCompile(`^\s*(?:` + doubleQuote + `|` + singleQuote + `)`)
	quoted     = regexp.MustCompile(`^\s*(?:` + doubleQuote + `(.*?)` + doubleQuote + `|` + singleQuote + `(.*?)` + singleQuote + `)\s*;?\s*(?:#.*)?$`)
	comment    = regexp.MustCompile(`\s#.*`)
)

// readDotenv returns the settings in the file, or nil if there is no file.
func readDotenv(path string) (map[string]string, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		// A folder named .env is someone else's, such as a Python environment.
		if errors.Is(err, fs.ErrNotExist) || isDir(path) {
			return nil, nil
		}
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	text, err := encodingOf(raw).NewDecoder().Bytes(raw)
	if err != nil {
		return nil, fmt.Errorf("%s is not text: save it as UTF-8", path)
	}
	values := map[string]string{}
	for i, line := range strings.Split(cleaner.Replace(string(text)), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		name, value, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, i+1, err)
		}
		if value != "" {
			values[strings.ToUpper(name)] = value
		}
	}
	return values, nil
}

// encodingOf relies on a .env starting with an ASCII character, which in UTF-16
// has a zero byte on one side.
func encodingOf(raw []byte) encoding.Encoding {
	switch zero := bytes.IndexByte(raw, 0); {
	case zero == 1, bytes.HasPrefix(raw, []byte{0xff, 0xfe}):
		return utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	case zero == 0, bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		return utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	case utf8.Valid(raw):
		return encoding.Nop
	default:
		return charmap.Windows1252
	}
}

func parseLine(line string) (name, value string, err error) {
	if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) {
		return "", "", errors.New("this is not plain text: save the file as UTF-8")
	}
	m := assignment.FindStringSubmatch(cmdQuoted.ReplaceAllString(line, "$1"))
	if m == nil {
		return "", "", errors.New("write each setting on one line as NAME=value, such as DISCORD_TOKEN=..., and start a comment with #")
	}
	name, value = m[1], m[2]
	switch {
	case quoted.MatchString(value):
		return name, unquote(value), nil
	case opensQuote.MatchString(value):
		return "", "", errors.New("the value opens with a quote, so it must end with the same kind, on the same line")
	default:
		return name, strings.TrimSpace(comment.ReplaceAllString(value, "")), nil
	}
}

// unquote drops the spaces and quotes around a value. The environment needs it
// too: docker's --env-file and cmd's set both keep quotes.
func unquote(value string) string {
	return strings.TrimSpace(quoted.ReplaceAllString(value, "$1$2"))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
