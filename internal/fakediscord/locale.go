package fakediscord

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Localizations are the translations of a command's text, by locale.
type Localizations map[string]string

// locales are those that Discord's reference lists.
var locales = strings.Fields(`id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th
	zh-CN ja zh-TW ko`)

// localized checks a text and its translations, and returns the length of the longest, which is what counts
// towards a command's limit.
func (p *problems) localized(what, text string, translations Localizations, limit int) int {
	p.length(what, text, 1, limit)
	longest := utf8.RuneCountInString(text)
	for locale, translated := range translations {
		p.require(slices.Contains(locales, locale), "%s: %q is not a locale", what, locale)
		p.length(what, translated, 1, limit)
		longest = max(longest, utf8.RuneCountInString(translated))
	}
	return longest
}
