package settings

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxShown keeps each setting that help shows to a tenth of a Discord message.
const maxShown = 200

// checkHelp checks the settings that every player can read.
func (s Settings) checkHelp() error {
	if link := s.PrivacyURL; link != "" {
		u, err := url.Parse(link)
		if err != nil || !isWeb(u) || u.User != nil || !isShortLine(link) || strings.ContainsAny(link, " <>\"`") {
			return fmt.Errorf("MANCALA_PRIVACY_URL must be an https:// or http:// address of at most %d characters, "+
				"with no spaces or password, such as https://example.com/privacy", maxShown)
		}
	}
	if !isShortLine(s.Contact) {
		return fmt.Errorf("MANCALA_CONTACT must be one line of at most %d characters, such as an email address or a link", maxShown)
	}
	return nil
}

func isWeb(u *url.URL) bool {
	return u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

func isShortLine(text string) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= maxShown &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) })
}
