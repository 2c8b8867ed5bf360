// Package words owns everything that a player reads: a catalogue of messages, with one embedded file for each language.
// It also chooses the messages that describe rules and moves, so that Discord and the terminal say the same things.
// Names are inserted as they are given: escaping them is the caller's job.
package words

import (
	"cmp"
	"embed"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

//go:embed languages/*.toml
var embedded embed.FS

// Files holds the catalogue, as languages/CODE.toml. A test may replace it before the first message is asked for.
var Files fs.FS = embedded

// Key names a message: its section in the catalogue, a dot, and its own name.
type Key string

func (k Key) section() string {
	section, _, _ := strings.Cut(string(k), ".")
	return section
}

// Args fills in a message's placeholders. It is a struct so that a misspelt placeholder is an error.
type Args struct {
	// Count is the one number that may change the words around it, as in "1 seed" and "2 seeds".
	Count                     int
	Pit, Level, Number, Total int
	// Name and Other are people, or what stands for them, such as "Computer".
	Name, Other string
	// Rules is the name of a rule set, Score is as "25–23", and List is items with commas between.
	Rules, Score, List string
	// Link is an address in angle brackets, Time a date or a countdown, and Text any other value.
	Link, Time, Text string
}

// Text returns a message that has no placeholders.
func (l Language) Text(key Key) string { return l.Say(key, Args{}) }

// Say returns a message with its placeholders filled in. If the language lacks it, the English stands in.
func (l Language) Say(key Key, args Args) string {
	text, err := l.catalogue().render(key, args)
	switch {
	case err == nil:
		return text
	case l != English:
		return English.Say(key, args)
	}
	return string(key)
}

// Sentences puts the parts that are not empty one after the other. A Chinese or Japanese full stop brings its own space.
func Sentences(parts ...string) (text string) {
	for _, part := range parts {
		if last, _ := utf8.DecodeLastRuneInString(text); text != "" && part != "" && !strings.ContainsRune("。！？", last) {
			text += " "
		}
		text += part
	}
	return text
}

// Numbers writes numbers as a [Args.List].
func Numbers(numbers []int) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(n)
	}
	return strings.Join(texts, ", ")
}

// Score writes two totals as a [Args.Score].
func Score(own, other int) string { return strconv.Itoa(own) + "–" + strconv.Itoa(other) }

// catalogue is the messages of one language.
type catalogue struct {
	messages  map[Key]*i18n.Message
	localizer *i18n.Localizer
	err       error // why the file could not be read
}

// catalogues maps each Language that has been used to its *catalogue.
var catalogues sync.Map

// catalogue reads the language's file when it is first needed.
func (l Language) catalogue() *catalogue {
	c, loaded := catalogues.Load(l)
	if !loaded {
		c, _ = catalogues.LoadOrStore(l, l.load())
	}
	return c.(*catalogue)
}

func (l Language) file() string { return "languages/" + cmp.Or(string(l), "en") + ".toml" }

func (l Language) load() *catalogue {
	data, err := fs.ReadFile(Files, l.file())
	if err != nil {
		return &catalogue{err: err}
	}
	file, err := i18n.ParseMessageFileBytes(data, l.file(), map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		return &catalogue{err: err}
	}
	bundle := i18n.NewBundle(file.Tag)
	c := &catalogue{messages: map[Key]*i18n.Message{}, localizer: i18n.NewLocalizer(bundle), err: bundle.AddMessages(file.Tag, file.Messages...)}
	for _, m := range file.Messages {
		c.messages[Key(m.ID)] = m
	}
	return c
}

func (c *catalogue) render(key Key, args Args) (string, error) {
	if c.err != nil {
		return "", c.err
	}
	m := c.messages[key]
	if m != nil && !strings.Contains(m.Other, "{{") { // most messages, and a move needs several
		return m.Other, nil
	}
	config := i18n.LocalizeConfig{MessageID: string(key), TemplateData: args}
	if m != nil && strings.Contains(m.Other, "{{.Count}}") {
		config.PluralCount = args.Count
	}
	return c.localizer.Localize(&config)
}
