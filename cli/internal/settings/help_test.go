package settings

import (
	"strings"
	"testing"
)

func TestWhatHelpShowsIsKeptAsWritten(t *testing.T) {
	const link = "https://example.com/mancala_bot?page=privacy#data"
	for _, contact := range []string{"ann@example.com", "Zoë in the support channel", strings.Repeat("é", 200)} {
		s := load(t, folderWith(t, ".env", "MANCALA_PRIVACY_URL="+link+"\nMANCALA_CONTACT="+contact), nil)
		if s.PrivacyURL != link || s.Contact != contact {
			t.Errorf("got %q and %q, want %q and %q", s.PrivacyURL, s.Contact, link, contact)
		}
	}
}

func TestWhatHelpCouldNotShowIsRefused(t *testing.T) {
	for name, values := range map[string][]string{
		"MANCALA_PRIVACY_URL": {
			"example.com/privacy", "ftp://example.com/p", "https://", "https://example.com/a b", "https://example.com/a>b",
			"https://ann:hunter2@example.com/", "https://example.com/" + strings.Repeat("a", 181),
		},
		"MANCALA_CONTACT": {"one\ntwo", "one\u2028two", "Zo\xeb", strings.Repeat("a", 201)},
	} {
		for _, value := range values {
			_, err := Load(t.TempDir(), environment{name: value}.get)
			if err == nil || !strings.HasPrefix(err.Error(), name+" must be") {
				t.Errorf("%s=%q: got %v", name, value, err)
			}
		}
	}
}
