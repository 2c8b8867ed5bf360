package words

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nicksnyder/go-i18n/v2/i18n"

	"mancalabot/mancala"
)

// languages lists every language that has a file.
func languages(t *testing.T) (all []Language) {
	files, err := fs.Glob(Files, "languages/*.toml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no catalogue: %v", err)
	}
	for _, file := range files {
		l := Language(strings.TrimSuffix(filepath.Base(file), ".toml"))
		if l == "en" {
			l = English
		}
		if err := l.catalogue().err; err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		all = append(all, l)
	}
	return all
}

var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

// placeholders lists the fields of Args that a text names.
func placeholders(text string) (fields []string) {
	for _, found := range placeholder.FindAllStringSubmatch(text, -1) {
		fields = append(fields, found[1])
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

func forms(m *i18n.Message) []string {
	return slices.DeleteFunc([]string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other}, func(form string) bool { return form == "" })
}

// longest is Discord's limit on the messages of a section, where it is lower than that on a field of an embed.
var longest = map[string]int{"command": 100, "option": 100, "choice": 100, "clock": 100, "rules_name": 100, "button": 80}

func TestEveryMessageRendersInEveryLanguageAndPluralForm(t *testing.T) {
	name := strings.Repeat("n", 64) // 32 characters, each escaped
	args := Args{Pit: 9, Level: 5, Number: 9999, Total: 9999, Name: name, Other: name, Rules: "r", Score: "s", List: "l", Link: "k", Time: "t", Text: "x"}
	english := English.catalogue().messages
	for _, l := range languages(t) {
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
			}
			if len(forms(m)) > 1 && !slices.Contains(want, "Count") {
				t.Errorf("%s: %s: only a message with {{.Count}} has plural forms", l.file(), key)
			}
			section, _, _ := strings.Cut(string(key), ".")
			for _, args.Count = range []int{0, 1, 2, 3, 5, 11, 21, 22, 100, 1000000} { // these reach every plural form
				text, err := c.render(key, args)
				if limit := cmp.Or(longest[section], 1024); err != nil || text == "" || utf8.RuneCountInString(text) > limit {
					t.Errorf("%s: %s: with a count of %d, %q must have 1 to %d characters and no error (%v)", l.file(), key, args.Count, text, limit, err)
					break
				}
			}
		}
	}
}

func TestALanguageWithNoFileFallsBackToEnglish(t *testing.T) {
	if got := Language("xx").Say("puzzle.wrong_moves", Args{Count: 1}); got != "1 wrong move" {
		t.Errorf("got %q", got)
	}
}

// source returns the syntax of the bot's Go files, tests aside.
func source(t *testing.T) (nodes []ast.Node) {
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err == nil {
			nodes = slices.AppendSeq(nodes, ast.Preorder(file))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return nodes
}

func literal(node ast.Node) Key {
	if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, _ := strconv.Unquote(lit.Value)
		return Key(text)
	}
	return ""
}

// computedKeys lists the keys that the code builds from a value, and so does not spell out.
func computedKeys() (keys []Key) {
	for _, rules := range mancala.AllRules() {
		keys = append(keys, TitleKey(rules), Key("rules_summary."+rules.String()), Key("rules_example."+rules.String()), Key("rules_choice."+rules.String()))
		for _, lesson := range Lessons(rules) {
			keys = append(keys, Key("lesson."+lesson.Name+"_ask"), Key("lesson."+lesson.Name+"_goal"), Key("lesson."+lesson.Name+"_done"))
		}
	}
	for month := range 12 {
		keys = append(keys, Key("month_name."+strconv.Itoa(month+1)))
	}
	for key := range English.catalogue().messages {
		if strings.HasPrefix(string(key), "clock.") { // package commands checks these against the clocks
			keys = append(keys, key)
		}
	}
	return keys
}

var keyShape = regexp.MustCompile(`^([a-z_]+)\.([a-z_]+)$`)

func TestTheCodeAndTheCatalogueHaveTheSameKeys(t *testing.T) {
	unused, sections := maps.Clone(English.catalogue().messages), map[string]bool{}
	for key := range unused {
		section, _, _ := strings.Cut(string(key), ".")
		sections[section] = true
	}
	used := computedKeys()
	for _, node := range source(t) {
		if parts := keyShape.FindStringSubmatch(string(literal(node))); parts != nil && sections[parts[1]] && parts[2] != "png" {
			used = append(used, literal(node))
		}
	}
	for _, key := range used {
		if English.catalogue().messages[key] == nil {
			t.Errorf("%s: %s: the code uses this key, and the file lacks it", English.file(), key)
		}
		delete(unused, key)
	}
	for key := range unused {
		t.Errorf("%s: %s: no code uses this key", English.file(), key)
	}
}

// Where a call spells out both its key and its arguments, they must agree. An argument left out would print as nothing.
func TestCallsFillThePlaceholdersOfTheirMessages(t *testing.T) {
	checked := 0
	for _, node := range source(t) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 || literal(call.Args[0]) == "" {
			continue
		}
		method, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || method.Sel.Name != "Say" && method.Sel.Name != "Text" {
			continue
		}
		key, given := literal(call.Args[0]), []string(nil)
		m := English.catalogue().messages[key]
		if m == nil {
			t.Errorf("%q is used as a key, and is not in the catalogue", key)
			continue
		}
		if len(call.Args) > 1 {
			args, ok := call.Args[1].(*ast.CompositeLit)
			if !ok {
				continue
			}
			for _, field := range args.Elts {
				given = append(given, field.(*ast.KeyValueExpr).Key.(*ast.Ident).Name)
			}
		}
		slices.Sort(given)
		if want := placeholders(m.Other); !slices.Equal(given, want) {
			t.Errorf("%s needs %v, and a call gives it %v", key, want, given)
		}
		checked++
	}
	if checked == 0 {
		t.Error("no call was found")
	}
}
