package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"mancalabot/cli"
	fake "mancalabot/internal/fakediscord"
	"mancalabot/mancala"
)

var (
	fair          = fake.Opt("start", "fair")
	recordedStart = regexp.MustCompile("Start\\*\\*\n`(.*)`")
)

// fairStartOf returns the start in a user's record, which must be one of Kalah's fair ones.
func (w *world) fairStartOf(u fake.User, c fake.Channel) mancala.Position {
	w.t.Helper()
	record := w.private(w.command(u, c, "record"), "Fair start", "**Start**")
	start, err := mancala.Parse(mancala.Kalah, recordedStart.FindStringSubmatch(record.Text())[1])
	if err != nil || !slices.Contains(mancala.FairStarts(mancala.Kalah), start) {
		w.t.Fatalf("got the start %v (err %v), want a fair one", start, err)
	}
	return start
}

func TestAFairStartIsRatedRecordedAndKeptForTheRematch(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	g := w.challenge(c, ada, ben, kalah, fair)
	w.says(g.board(), "Fair start", "Rated")
	w.click(ben, g.board(), "Accept")
	start := w.fairStartOf(ada, c)
	g.played = mancala.NewGame(start)
	w.restart()
	for !g.played.Position().Over() {
		g.play(string(rune('0' + g.played.Position().Legal()[0])))
	}
	w.says(g.board(), "Fair start", "Rating")

	var out strings.Builder
	record := strings.TrimSpace(w.private(w.command(ada, c, "record")).Text())
	if code := cli.Run(w.ctx, cli.Env{Args: []string{"replay", record}, Stdout: &out, Stderr: &out}); code != 0 {
		t.Errorf("replaying the record %q gave %s", record, &out)
	}
	w.printed(out.String(), g.played.Position().String())
	w.private(w.click(ada, w.private(w.command(ada, c, "games")), "Replay"), "Fair start")

	w.click(ben, w.public(w.click(ada, g.board(), "Rematch"), "Fair start", "Ben moves first"), "Accept")
	if again := w.fairStartOf(ada, c); again != start {
		t.Errorf("the rematch starts from %v, want %v", again, start)
	}
}

func TestAServersFairStartYieldsWhereAPlayersIsRefused(t *testing.T) {
	w := running(t)
	mod, ada, c := w.NewAdmin("Mo"), w.NewUser("Ada"), w.NewChannel(w.guild)
	w.private(w.admin(mod, c, "defaults", fair), "**fair**")
	w.private(w.admin(mod, c, "defaults", fake.Opt("rules", "kalah")), "**fair**")
	for _, other := range []fake.Option{fake.Opt("rules", "oware"), fake.Opt("pits", 4), fake.Opt("start", "standard")} {
		w.lacks(w.public(w.command(ada, c, "challenge", other)), "Fair start")
	}
	w.private(w.command(ada, c, "challenge", fair, fake.Opt("rules", "oware")), "Classic and Kalah")
	w.private(w.command(ada, c, "computer", fair, fake.Opt("seeds", 5)), "48 seeds")
	w.public(w.command(ada, c, "computer", fake.Opt("first", "me")), "Fair start")
	start := w.fairStartOf(ada, c)
	w.private(w.command(ada, c, "hint"), "Sow pit")

	w.stop()
	export, _ := w.tool(0, "export", "mancala.db", "")
	w.printed(export, `"start":"fair"`)
	w.printed(export, start.String())
	w.tool(0, "import", "copy.db", export)
	if again, _ := w.tool(0, "export", "copy.db", ""); again != export {
		t.Errorf("the import exports as\n%s\nwant\n%s", again, export)
	}
}
