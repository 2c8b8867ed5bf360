package words

import (
	"fmt"
	"io/fs"
	"path"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// Language is a language that has a catalogue. Its value is the name of its file, and the zero value is English.
type Language string

// English is the language that the others are translated from, and fall back to.
const English Language = ""

// Locale is Discord's code for a language, such as "en-US" or "es-419". It is empty where none is known or chosen.
type Locale string

// Language returns the language for the people who have a locale.
func (c Locale) Language() Language {
	if c == "es-419" {
		c = "es-ES"
	}
	if slices.Contains(Languages(), Language(c)) {
		return Language(c)
	}
	return English
}

// Validate refuses a stored locale that is not that of one of the languages.
func (c Locale) Validate() error {
	if c != "" && c.Language().Locale() != c {
		return fmt.Errorf("language %.30q is not known", c)
	}
	return nil
}

// Locale returns Discord's code for the language.
func (l Language) Locale() Locale {
	if l == English {
		return "en-US"
	}
	return Locale(l)
}

// Languages lists English, and then each language that has a file.
var Languages = sync.OnceValue(func() []Language {
	all := []Language{English}
	files, _ := fs.Glob(Files, "languages/*.toml") // it fails only on a bad pattern
	for _, file := range files {
		if file != English.file() {
			all = append(all, Language(strings.TrimSuffix(path.Base(file), ".toml")))
		}
	}
	return all
})

// Name returns what the language calls itself.
func (l Language) Name() string { return registered()[l]["language.name"] }

// Translations returns a text of the commands in every language but English.
func Translations(key Key) map[Locale]string {
	texts := map[Locale]string{}
	for l, messages := range registered() {
		if text := messages[key]; l != English && text != "" {
			texts[l.Locale()] = text
		}
	}
	return texts
}

// registeredSections hold the texts that are registered with Discord as part of the commands.
var registeredSections = []string{"language", "command", "menu", "option", "choice", "clock", "rules_name", "rules_choice"}

// registered holds those texts in every language. It keeps nothing else of a catalogue, since most go unused.
var registered = sync.OnceValue(func() map[Language]map[Key]string {
	all := map[Language]map[Key]string{}
	for _, l := range Languages() {
		all[l] = map[Key]string{}
		for key, m := range l.load().messages {
			if slices.Contains(registeredSections, key.section()) {
				all[l][key] = strings.Clone(m.Other) // a part of the file's text would keep all of it in memory
			}
		}
		debug.FreeOSMemory() // or what reading the files left behind would add 10 MB to an idle bot
	}
	return all
})
