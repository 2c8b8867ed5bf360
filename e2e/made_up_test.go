package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/width"

	fake "mancalabot/internal/fakediscord"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/words"
)

// With madeUpSetting set, the bot's English catalogue is replaced by a made-up language: the same words in
// full-width letters. Any ordinary letters that reach Discord then did not come from the catalogue, and fail the test.
// The stand-in reads the letters back as English, so every test runs as it is.
const madeUpSetting = "MANCALA_TEST_MADE_UP_LANGUAGE"

var inMadeUpLanguage = os.Getenv(madeUpSetting) != ""

var (
	messageText  = regexp.MustCompile(`(?m)= ".*"$`)
	messageParts = regexp.MustCompile("\\{\\{.*?\\}\\}|`.*?`|[A-Za-z]+")
	madeUpWord   = regexp.MustCompile(`[Ａ-Ｚａ-ｚ]+`)
	// untranslated matches mentions, timestamps, links, commands, options, a record's tag, the user menu, a time zone and the version.
	untranslated = regexp.MustCompile("<[^<>]+>|`/mancala[a-z -]*`|`[a-z]+`|\\[[a-z]+( \\dx\\d)?\\]|Challenge to Mancala|UTC|devel")
	englishWord  = regexp.MustCompile(`[A-Za-z]{2,}`)
)

func madeUpCatalogue() fs.FS {
	const file = "languages/en.toml"
	translated := messageText.ReplaceAllStringFunc(string(mt.Must(fs.ReadFile(words.Files, file))), func(text string) string {
		return messageParts.ReplaceAllStringFunc(text, func(part string) string {
			if strings.ContainsAny(part, "{`") {
				return part
			}
			return width.Widen.String(part)
		})
	})
	files := fstest.MapFS{}
	for _, name := range mt.Must(fs.Glob(words.Files, "languages/*.toml")) { // stored games name the other languages
		files[name] = &fstest.MapFile{Data: []byte(translated)}
	}
	return files
}

// shown is the parts of a request that people read. Its lists are nested as Discord's are.
type shown struct {
	Content, Title, Description, Label, Text string
	Data, Footer                             *shown
	Embeds, Components, Options, Attachments []shown
	Fields                                   []struct{ Name, Value string }
	Choices                                  []struct{ Name string }
}

func (s *shown) texts() []string {
	if s == nil {
		return nil
	}
	texts := slices.Concat([]string{s.Content, s.Title, s.Description, s.Label, s.Text}, s.Data.texts(), s.Footer.texts())
	for _, part := range slices.Concat(s.Embeds, s.Components, s.Options, s.Attachments) {
		texts = append(texts, part.texts()...)
	}
	for _, f := range s.Fields {
		texts = append(texts, f.Name, f.Value)
	}
	for _, c := range s.Choices {
		texts = append(texts, c.Name)
	}
	return texts
}

// englishIn lists the words of a request's body that are neither made up nor part of the users' own text.
func englishIn(body []byte, usersText string) (found []string) {
	var all shown
	if json.Unmarshal(body, &all) != nil {
		_ = json.Unmarshal(body, &all.Options) // a list of commands, or no JSON at all
	}
	for _, text := range all.texts() {
		for _, word := range englishWord.FindAllString(untranslated.ReplaceAllString(text, " "), -1) {
			if !strings.Contains(usersText, word) {
				found = append(found, word)
			}
		}
	}
	return found
}

func (w *world) watchForEnglish() {
	w.env[madeUpSetting] = "1" // for a bot that runs as a process
	w.Translate(func(body []byte) []byte {
		if found := englishIn(body, w.names.String()); len(found) > 0 {
			w.t.Errorf("the words %q are not from the catalogue, in %.2000s", found, body)
		}
		return madeUpWord.ReplaceAllFunc(body, width.Narrow.Bytes)
	})
}

// typed returns a word of the catalogue as a reader would type it.
func typed(word string) string {
	if inMadeUpLanguage {
		return width.Widen.String(word)
	}
	return word
}

// inEnglish reads back a text that did not pass through the stand-in.
func inEnglish(text string) string { return madeUpWord.ReplaceAllStringFunc(text, width.Narrow.String) }

// allow lets text that a user or the host wrote appear in messages.
func (w *world) allow(texts ...string) { fmt.Fprintln(&w.names, texts) }

func (w *world) named(u fake.User) fake.User {
	w.allow(u.Name, u.Username, u.Nick)
	return u
}

func (w *world) NewUser(name string) fake.User  { return w.named(w.Server.NewUser(name)) }
func (w *world) NewAdmin(name string) fake.User { return w.named(w.Server.NewAdmin(name)) }
func (w *world) UpdateUser(u fake.User)         { w.Server.UpdateUser(w.named(u)) }

func TestEnglishIsFoundWhereverPeopleReadIt(t *testing.T) {
	for body, want := range map[string][]string{
		`{"data":{"content":"Ada ｗｉｎｓ <t:1:R> by","components":[{"components":[{"label":"Resign","custom_id":"resign"}]}]}}`: {"by", "Resign"},
		`{"embeds":[{"fields":[{"name":"one","value":"two"}],"footer":{"text":"three"}}]}`:                                   {"three", "one", "two"},
		`[{"name":"mancala","options":[{"description":"four","choices":[{"name":"five","value":"me"}]}]}]`:                   {"four", "five"},
	} {
		mt.Same(t, body, englishIn([]byte(body), "Ada"), want)
	}
}
