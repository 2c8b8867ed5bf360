package view

import (
	"testing"

	mt "mancalabot/internal/match/matchtest"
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
		"":                          Mention(mt.Ann),
	} {
		if got := (Look{}).Person(mt.Ann, given); got != want {
			t.Errorf("%+q is written %+q, want %+q", given, got, want)
		}
	}
}
