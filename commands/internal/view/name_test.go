package view

import (
	"strings"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

func TestNamesStayText(t *testing.T) {
	for given, want := range map[string]string{
		"Mary-Jane O'Neil Jr. (#1)": "Mary-Jane O'Neil Jr. (#1)",
		"**a** __b__ ~~c~~":         `\*\*a\*\* \_\_b\_\_ \~\~c\~\~`,
		"`a` ||b|| \\":              "\\`a\\` \\|\\|b\\|\\| \\\\",
		"[a](https://b.example)":    "\\[a\\](https\\:\u200b/\u200b/b.example)",
		"discord.gg/abc":            "discord.gg\u200b/abc",
		"@everyone <@5> <#6>":       "@\u200beveryone \\<@\u200b5\\> \\<#6\\>",
		"<:a:1> :b: <t:1:R>":        `\<\:a\:1\> \:b\: \<t\:1\:R\>`,
		"# a":                       `\# a`,
		"-# a":                      `\-# a`,
		"> a":                       `\> a`,
		"12. a":                     `12\. a`,
		"a\n# b":                    "a # b",
		"\u202eabc":                 "abc",
		"\u2069שלום":                "\u2068שלום\u2069",
		"":                          mention(mt.Ann),
	} {
		if got := person(mt.Ann, given); got != want {
			t.Errorf("%+q is written %+q, want %+q", given, got, want)
		}
	}
}

func called(m match.Match, a, b string) match.Match {
	m.Seats[mancala.A].Name, m.Seats[mancala.B].Name = a, b
	return m
}

func TestLongNamesAreCutOnlyBesideTheStores(t *testing.T) {
	for char, kept := range map[string]int{"a": 24, "W": 12, "漢": 12, "🔥": 8} {
		long := strings.Repeat(char, 32)
		text := inUnicode(called(mt.Setup{}.Playing(""), long, "Bob")).Content
		for _, want := range []string{"** · " + strings.Repeat(char, kept) + "…\n", "** · Bob\n", "**Your move,** " + long} {
			if !strings.Contains(text, want) {
				t.Errorf("want %q in:\n%s", want, text)
			}
		}
	}
}

func TestTheLongestNamesFitEveryMessage(t *testing.T) {
	long, own := "א"+strings.Repeat("*", 31), allEmoji()
	for _, rules := range mancala.AllRules() {
		start, err := mancala.Start(rules, mancala.MaxPits, mancala.MaxSeeds)
		if err != nil {
			start = mt.Must(mancala.Start(rules, 6, 4))
		}
		for seed := range uint64(3) {
			for _, m := range (mt.Setup{ID: 1<<63 - 1, Start: start}).Random(seed) {
				m = called(m, long, long)
				sendable(t, Match(m, own))
				sendable(t, Match(m.WithProfile(match.Profile{User: mt.Ann, Plain: true}), own))
				if m.Over() {
					sendable(t, Replay(m, m.Ply(), match.Profile{}, own))
					sendable(t, Record(m))
				}
			}
		}
	}
}

func TestABoardTellsTheWholeLastTurn(t *testing.T) {
	mt.Same(t, "news", strings.Contains(inUnicode(called(mt.Setup{}.Playing("31"), "Ann", "Bob")).Content,
		"\nAnn sowed pit 3 and earned an extra turn.\nAnn sowed pit 1.\n"), true)
}
