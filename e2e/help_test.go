package e2e

import "testing"

func TestHelpShowsThePrivacyPolicyAndWhereToReportAProblem(t *testing.T) {
	w := running(t)
	ada, channel := w.NewUser("Ada"), w.NewChannel(w.guild)
	w.helpPage(ada, channel, "Privacy", "I keep your Discord id", "/mancala forget", "this server's moderators")

	w.env["MANCALA_PRIVACY_URL"], w.env["MANCALA_CONTACT"] = "https://example.org/privacy", "mancala_host@example.org"
	w.allow(w.env["MANCALA_CONTACT"])
	w.restart()
	w.helpPage(ada, channel, "Privacy", "<https://example.org/privacy>", "`mancala_host@example.org`")
}
