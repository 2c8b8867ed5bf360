package words

import (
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

	"mancalabot/mancala"
)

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
		sections[key.section()] = true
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
