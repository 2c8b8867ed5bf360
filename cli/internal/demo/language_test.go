package demo_test

import (
	"strings"
	"testing"
	"unicode"
)

// speak sets the language of the person who acts.
func (p tab) speak(locale string) {
	p.t.Helper()
	eval[bool](p, `{ const e = document.querySelector("#language select"); e.value = %q; e.dispatchEvent(new Event("change")) }`, locale)
}

func TestEachPersonHasTheirOwnLanguage(t *testing.T) {
	url := start(t, config(t))
	p := openTab(t, url)
	russian := func(want bool, selectors ...string) {
		t.Helper()
		for _, selector := range selectors {
			text := eval[string](p, `[...document.querySelectorAll(%q)].at(-1).textContent`, selector)
			if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }) != want {
				t.Errorf("%s says %q, want Russian: %v", selector, text, want)
			}
		}
	}
	chooser := func(want string) {
		t.Helper()
		if got := eval[string](p, `(e => e.ariaLabel + ": " + e.value)(document.querySelector("#language select"))`); got != want {
			t.Errorf("the chooser is %q, want %q", got, want)
		}
	}
	chooser("Ben's language: en-US")
	p.fill("mancala challenge", "first", "me")
	p.speak("ru")
	russian(true, `#command [value="mancala challenge"]`, `#command [value="Challenge to Mancala"]`, "#options span", "[name=first]", "time")
	if got := eval[string](p, `document.querySelector("[name=first]").value`); got != "me" {
		t.Errorf("a change of language left %q in the form, want what was chosen", got)
	}

	p.press("Ada")
	chooser("Ada's language: en-US")
	russian(false, "#command", "#options", "time")
	p.press("Rules")
	russian(false, ".private")

	p.load(url)
	p.press("Ben")
	chooser("Ben's language: ru")
	p.press("Rules")
	russian(true, ".private")
	p.press("Cleo")
	chooser("Cleo's language: en-US")
}
