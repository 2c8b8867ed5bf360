package words

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// inEveryLanguage runs a check of each file, as a subtest with the file's name.
func inEveryLanguage(t *testing.T, check func(t *testing.T, l Language)) {
	for _, l := range Languages() {
		t.Run(cmp.Or(string(l), "en"), func(t *testing.T) {
			if err := l.catalogue().err; err != nil {
				t.Fatalf("%s: %v", l.file(), err)
			}
			check(t, l)
		})
	}
}

var (
	placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)
	// markup matches what a translation must keep: commands and options, the end of a link, and bold's asterisks.
	markup = regexp.MustCompile("`[^`]*`|\\]\\(\\{\\{\\.Link\\}\\}\\)|\\*\\*")
	bold   = regexp.MustCompile(`\*\*(.+?)\*\*`)
)

// placeholders lists the fields of Args that a text names.
func placeholders(text string) (fields []string) {
	for _, found := range placeholder.FindAllStringSubmatch(text, -1) {
		fields = append(fields, found[1])
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

func markupOf(text string) []string {
	return slices.Sorted(slices.Values(markup.FindAllString(text, -1)))
}

func forms(m *i18n.Message) []string {
	return slices.DeleteFunc([]string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other}, func(form string) bool { return form == "" })
}

// longest is Discord's limit on the messages of a section, where it is lower than that on a field of an embed.
var longest = map[string]int{
	"language": 100, "command": 100, "option": 100, "choice": 100, "clock": 100, "rules_name": 100, "rules_choice": 100, "button": 80, "menu": 32,
}

func TestTranslationsHaveEveryMessageInEveryPluralForm(t *testing.T) {
	name := strings.Repeat("n", 64) // 32 characters, each escaped
	args := Args{Pit: 9, Level: 5, Number: 9999, Total: 9999, Name: name, Other: name, Rules: "r", Score: "s", List: "l", Link: "k", Time: "t", Text: "x"}
	english := English.catalogue().messages
	inEveryLanguage(t, func(t *testing.T, l Language) {
		c := l.catalogue()
		for key := range c.messages {
			if english[key] == nil {
				t.Errorf("%s: %s: the English has no such key", l.file(), key)
			}
		}
		for key, original := range english {
			m := c.messages[key]
			if m == nil {
				t.Errorf("%s: %s: the message is missing", l.file(), key)
				continue
			}
			want := placeholders(original.Other)
			for _, form := range forms(m) {
				if got := placeholders(form); !slices.Equal(got, want) {
					t.Errorf("%s: %s: %q has the placeholders %v, and needs %v", l.file(), key, form, got, want)
				}
				if got, want := markupOf(form), markupOf(original.Other); !slices.Equal(got, want) {
					t.Errorf("%s: %s: %q has the markup %q, and needs %q", l.file(), key, form, got, want)
				}
			}
			if len(forms(m)) > 1 && !slices.Contains(want, "Count") {
				t.Errorf("%s: %s: only a message with {{.Count}} has plural forms", l.file(), key)
			}
			// These reach every plural form but that for millions, which nothing here counts.
			for _, args.Count = range []int{0, 1, 2, 3, 5, 11, 21, 22, 100} {
				text, err := c.render(key, args)
				if limit := cmp.Or(longest[key.section()], 1024); err != nil || text == "" || utf8.RuneCountInString(text) > limit {
					t.Errorf("%s: %s: with a count of %d, %q must have 1 to %d characters and no error (%v)", l.file(), key, args.Count, text, limit, err)
					break
				}
			}
		}
	})
}

func TestTranslationsCallButtonsByTheirLabels(t *testing.T) {
	english, buttons := English.catalogue().messages, map[string]Key{}
	for _, key := range slices.Sorted(maps.Keys(english)) {
		if key.section() == "button" {
			buttons[english[key].Other] = key
		}
	}
	inEveryLanguage(t, func(t *testing.T, l Language) {
		for key, original := range english {
			for _, named := range bold.FindAllStringSubmatch(original.Other, -1) {
				button := buttons[named[1]]
				if want := "**" + l.Text(button) + "**"; button != "" && key.section() != "record" && !strings.Contains(l.Text(key), want) {
					t.Errorf("%s: %s: it names a button, so it needs %s, as in %s", l.file(), key, want, button)
				}
			}
		}
	})
}

// markedLine matches a section's heading, or a message with the mark of the English that it was translated from.
var markedLine = regexp.MustCompile(`(?m)^\[(\w+)\]|^(\w+)(?:\.other)? *=.*# *([0-9a-f]{4})\s*$`)

// staleIn returns the messages of a translation that lack the mark of today's English, each with that mark.
func staleIn(file string, english map[Key]*i18n.Message) map[Key]string {
	stale, section := map[Key]string{}, ""
	for key, m := range english {
		stale[key] = fmt.Sprintf("%04x", uint16(crc32.ChecksumIEEE([]byte(m.Other))))
	}
	for _, line := range markedLine.FindAllStringSubmatch(file, -1) {
		section = cmp.Or(line[1], section)
		if key := Key(section + "." + line[2]); stale[key] == line[3] {
			delete(stale, key)
		}
	}
	return stale
}

func TestTranslationsAreOfTodaysEnglish(t *testing.T) {
	english := English.catalogue().messages
	inEveryLanguage(t, func(t *testing.T, l Language) {
		file, err := fs.ReadFile(Files, l.file())
		if err != nil || l == English {
			return
		}
		for key, mark := range staleIn(string(file), english) {
			t.Errorf("%s: %s: the translation is stale. The English is now %q. Translate that, and end the line with # %s", l.file(), key, english[key].Other, mark)
		}
	})
}

func TestAChangeToTheEnglishMakesOnlyThatMessageStale(t *testing.T) {
	file, err := fs.ReadFile(Files, Language("ru").file())
	if err != nil {
		t.Fatal(err)
	}
	english := maps.Clone(English.catalogue().messages)
	english["move.captured"] = &i18n.Message{Other: "Something new."}
	if stale := staleIn(strings.ReplaceAll(string(file), "\n", "\r\n"), english); len(stale) != 1 || stale["move.captured"] == "" {
		t.Errorf("stale: %v", stale)
	}
}

func TestEveryPromisedLanguageIsThere(t *testing.T) {
	for code := range strings.FieldsSeq("en-US de es-ES fr id it ja ko nl pl pt-BR ru tr uk vi zh-CN zh-TW") {
		if err := Locale(code).Validate(); err != nil {
			t.Error(err)
		}
	}
	if Locale("german").Validate() == nil {
		t.Error("a language that has no file is accepted")
	}
}

func TestSentencesAreSpacedAsTheirScriptWants(t *testing.T) {
	if got := Sentences("", "One.", "", "二。", "三。"); got != "One. 二。三。" {
		t.Errorf("got %q", got)
	}
}

func TestLocalesFindTheirLanguages(t *testing.T) {
	for locale, want := range map[Locale]Language{"de": "de", "es-419": "es-ES", "id": "id", "en-GB": English, "en": English, "lt": English, "": English, "../en": English} {
		if got := locale.Language(); got != want {
			t.Errorf("%q gets %q, want %q", locale, got, want)
		}
	}
}

func TestALanguageWithNoFileFallsBackToEnglish(t *testing.T) {
	if got := Language("xx").Say("puzzle.wrong_moves", Args{Count: 1}); got != "1 wrong move" {
		t.Errorf("got %q", got)
	}
}
