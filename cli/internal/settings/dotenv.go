package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/joho/godotenv"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxDotenv = 1_000_000

const (
	quotes      = `(?:["“”„](.*?)["“”„]|['‘’‚](.*?)['‘’‚])\s*;?\s*(?:#.*)?$`
	notASetting = "write each setting on one line as NAME=value, close any quote, and start a comment with #"
	notUTF8     = "this is not plain text in UTF-8: save the file as UTF-8"
)

var (
	tidy = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "", "\u200b", "")

	// Values are literal, but godotenv expands $ and \, and takes a stray URL for a
	// setting at its colon. It finds a comment for certain only at the start of a line.
	hide   = strings.NewReplacer("$", "\x01", `\`, "\x02", ": ", ": ", ":", "\x03", " #", " \n#", "\t#", "\t\n#")
	unhide = strings.NewReplacer("\x01", "$", "\x02", `\`, "\x03", ":", "\n", "")

	// Windows shells and word processors have spellings that godotenv lacks.
	shellPrefix = regexp.MustCompile(`(?i)^(?:set\s+"(.*)"$|set\s+|export\s+|\$env:)`)
	anyQuotes   = regexp.MustCompile(`^([\w.]+\s*[=:]\s*)` + quotes)

	quoted = regexp.MustCompile(`^\s*` + quotes)
)

// readDotenv returns the settings in the file, or nil if there is no file.
func readDotenv(path string) (map[string]string, error) {
	raw, err := readAtMost(path, maxDotenv+1)
	switch {
	// A folder named .env is someone else's, such as a Python environment.
	case errors.Is(err, fs.ErrNotExist), err != nil && isDir(path):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	case len(raw) > maxDotenv:
		return nil, fmt.Errorf("%s is over 1 MB, too large for settings: start again from .env.example", path)
	}
	text, _, err := transform.Bytes(utf.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", path, notUTF8)
	}
	values := map[string]string{}
	// godotenv's errors have no line number, so it is given a line at a time.
	for i, line := range strings.Split(tidy.Replace(string(text)), "\n") {
		if err := addLine(values, strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, i+1, err)
		}
	}
	return values, nil
}

func addLine(values map[string]string, line string) error {
	if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) {
		return errors.New(notUTF8)
	}
	line = shellPrefix.ReplaceAllString(line, "$1")
	if m := anyQuotes.FindStringSubmatch(line); m != nil && !strings.Contains(m[2]+m[3], `"`) {
		line = m[1] + `"` + m[2] + m[3] + `"`
	}
	parsed, err := godotenv.Unmarshal(hide.Replace(line) + "\n")
	if err != nil || len(parsed) > 1 {
		return errors.New(notASetting) // godotenv's own error quotes the line
	}
	for name, value := range parsed {
		switch value = strings.TrimSpace(unhide.Replace(value)); {
		case strings.ContainsRune(value, utf8.RuneError):
			return errors.New(notUTF8)
		case name == "", strings.ContainsAny(name, " \t"), strings.IndexAny(value, "“”„‘’‚") == 0 && !anyQuotes.MatchString(line):
			return errors.New(notASetting)
		case value != "":
			values[strings.ToUpper(name)] = value
		}
	}
	return nil
}

// unquote drops the spaces and quotes around a value from the environment,
// where docker's --env-file and cmd's set both leave quotes.
func unquote(value string) string {
	return strings.TrimSpace(quoted.ReplaceAllString(value, "$1$2"))
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
