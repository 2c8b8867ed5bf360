package e2e

import (
	"strings"
	"testing"

	fake "mancalabot/internal/fakediscord"
)

var thisMonth = fake.Opt("period", "month")

func TestAMonthIsRacedAndThenNamesItsChampions(t *testing.T) {
	w := running(t)
	mod, ada, ben, cy, c := w.NewAdmin("Mo"), w.NewUser("Ada"), w.NewUser("Ben"), w.NewUser("Cy"), w.NewChannel(w.guild)
	for range 4 {
		w.beats(ada, ben, kalah)
	}
	w.beats(cy, ben, kalah)
	table := w.public(w.command(ada, c, "leaderboard"))
	w.click(ben, table, "This month")
	w.click(ben, w.says(w.current(table.ID), "🥇 Ada · **6 points**\n🥈 Cy · **2 points**"), "Ratings")
	w.says(w.current(table.ID), table.Text())
	w.public(w.command(ada, c, "leaderboard", thisMonth, fake.Opt("rules", "oware")), "Nobody has points")
	w.lacks(w.public(w.command(ada, c, "stats")), "titles")

	w.downFor(31 * day)
	w.public(w.command(ada, c, "leaderboard", thisMonth), "Nobody has points", "Champion:", "👑 Ada · **6 points**")
	w.public(w.command(ada, c, "stats"), "Monthly titles: 1")
	w.lacks(w.public(w.command(cy, c, "stats")), "titles")

	w.confirm(mod, w.admin(mod, c, "unlist", fake.Opt("player", ada)), "off the leaderboard")
	w.lacks(w.public(w.command(cy, c, "leaderboard", thisMonth), "👑 Cy"), "Ada")
	w.public(w.command(cy, c, "stats"), "Monthly titles: 1")
	w.private(w.admin(mod, c, "relist", fake.Opt("player", ada)))

	w.confirm(ben, w.command(ben, c, "forget"), "Done")
	w.confirm(cy, w.command(cy, c, "forget"), "Done")
	w.public(w.command(ada, c, "leaderboard", thisMonth), "👑 Ada · **6 points**")
	w.stop()
	export, _ := w.tool(0, "export", "", "")
	if strings.Count(export, `{"score"`) != 1 || strings.Contains(export, ben.ID) || strings.Contains(export, cy.ID) {
		t.Errorf("want Ada's score, and nothing of the others:\n%s", export)
	}
}
