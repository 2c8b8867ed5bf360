package e2e

import (
	"bytes"
	"cmp"
	"net/http"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

const german, french, japanese, brazilian words.Language = "de", "fr", "ja", "pt-BR"

// multilingual returns a world for a test that needs the real translations.
func multilingual(t *testing.T) *world {
	needsTranslations(t)
	return newWorld(t)
}

func needsTranslations(t *testing.T) {
	if inMadeUpLanguage {
		t.Skip("the made-up language replaces the whole catalogue")
	}
}

func (w *world) speaker(name string, l words.Language) fake.User {
	u := w.NewUser(name)
	u.Locale = string(l.Locale())
	return u
}

// isIn checks a card's or a board's language by the label of Rules or More.
func (w *world) isIn(m fake.Message, l words.Language) {
	w.t.Helper()
	for _, b := range m.Buttons() {
		if b.Label == l.Text("button.rules") || b.Label == l.Text("button.more") {
			return
		}
	}
	w.t.Fatalf("not in %s:\n%s\n%v", l.Locale(), m.Text(), m.Buttons())
}

// acceptIn accepts a challenge whose card is in a language.
func (g *game) acceptIn(l words.Language) *game {
	g.t.Helper()
	g.isIn(g.board(), l)
	g.click(g.players[1], g.board(), g.board().Buttons()[0].CustomID)
	g.shown()
	return g
}

func TestPrivateRepliesFollowTheAppUnlessAnotherLanguageIsChosen(t *testing.T) {
	w := multilingual(t)
	w.start()
	ada, c := w.speaker("Ada", german), w.NewChannel(w.guild)
	g := w.challenge(c, w.NewUser("Ben"), ada, kalah).acceptIn(words.English)
	readsIn := func(l words.Language) {
		t.Helper()
		w.private(w.command(ada, c, "help"), l.Text("help.what"))
		notYet := l.Say("refusal.not_your_turn", words.Args{Name: "Ben"})
		w.private(w.click(ada, g.board(), "1"), notYet)
		w.private(w.command(ada, c, "sow", fake.Opt("pit", 1)), notYet)
	}
	readsIn(german)
	w.private(w.command(ada, c, "settings", fake.Opt("language", "ja")), japanese.Text("settings.title"), "日本語")
	w.restart()
	readsIn(japanese)
	w.private(w.command(ada, c, "settings", fake.Opt("language", "en-US")), "English")
	readsIn(words.English)
	w.private(w.command(ada, c, "settings", fake.Opt("language", "auto")), german.Text("settings.language_automatic"))
	readsIn(german)
}

func TestABoardKeepsTheLanguageThatItsServerOrBothItsPlayersHave(t *testing.T) {
	for name, c := range map[string]struct {
		chosen, community   string
		second, card, board words.Language
	}{
		"two who differ":       {"auto", "en-US", french, words.English, words.English},
		"two who agree":        {"auto", "en-GB", german, words.English, german},
		"a Community language": {"auto", "ja", german, japanese, japanese},
		"a chosen language":    {"pt-BR", "ja", german, brazilian, brazilian},
		"English, chosen":      {"en-US", "ja", german, words.English, words.English},
	} {
		t.Run(name, func(t *testing.T) {
			w := multilingual(t)
			w.start()
			channel := w.NewChannel(w.guild)
			w.SetCommunityLanguage(w.guild, c.community)
			w.private(w.admin(w.NewAdmin("Mod"), channel, "defaults", fake.Opt("language", c.chosen)), "Language")
			g := w.challenge(channel, w.speaker("Ada", german), w.speaker("Ben", c.second), kalah).acceptIn(c.card)
			w.public(w.command(g.players[0], channel, "leaderboard"), c.card.Text("leaderboard.title"))
			w.restart()
			g.players[0].Locale = "ko"
			for _, pit := range "1166" {
				g.play(string(pit))
				w.isIn(g.board(), c.board)
			}
			w.jump(25 * time.Hour) // the board is redrawn with no interaction
			w.comesToSay(g.boardID, c.board.Say("result.timed_out", words.Args{Name: "Ben", Other: "Ada"}))
		})
	}
}

func TestAwayFromServersAGameIsInItsChallengersLanguageAndADMInItsReaders(t *testing.T) {
	w := multilingual(t)
	w.start()
	ada, ben := w.speaker("Ada", german), w.speaker("Ben", french)
	g := w.challengeInChat(ada, ben).acceptIn(german)
	w.private(w.command(ben, g.channel, "settings", fake.Opt("dms", true)), french.Text("settings.dms_on"))
	g.play("1")
	g.players[1].Locale = "ja" // Ben changes his app's language, and only presses a pit
	g.play("14")
	w.isIn(g.board(), german)
	w.restart()
	g.wait(time.Hour)
	g.dms(ben, "あなたの番")
}

func TestAReplicaSpeaksTheLanguagesThatWereChosenAtAnother(t *testing.T) {
	needsTranslations(t)
	f := newFleet(t, 1)
	f.grow(1)
	ada, ben, c := f.speaker("Ada", german), f.speaker("Ben", german), f.NewChannel(f.guild)
	g := f.challenge(c, ada, ben, kalah).acceptIn(words.English)
	f.private(f.command(ada, c, "settings", fake.Opt("language", "ja")), japanese.Text("settings.title"))
	f.private(f.admin(f.NewAdmin("Mod"), c, "defaults", fake.Opt("language", "fr")))
	f.grow(1)
	f.killOldest()

	f.private(f.command(ada, c, "help"), japanese.Text("help.what"))
	f.public(f.command(ada, f.NewChannel(f.guild), "leaderboard"), french.Text("leaderboard.title"))
	g.play("1")
	f.isIn(g.board(), german)
	g.remindAt(f.database(), time.Now())
	f.await("a notice", func() bool { return len(g.notices()) > 0 })
	beforeLink, _, _ := strings.Cut(german.Say("notice.reminder", words.Args{Name: mention(ben)}), "](")
	g.onlyNotice(beforeLink)
}

func TestForgetErasesAPersonsLanguage(t *testing.T) {
	w := multilingual(t)
	w.start()
	ada, c := w.speaker("Ada", german), w.NewChannel(w.guild)
	w.command(ada, c, "settings", fake.Opt("language", "ja"), fake.Opt("dms", true))
	w.challenge(c, ada, w.NewUser("Ben"), kalah).acceptIn(words.English).play("1166")
	exported := func() string {
		w.stop()
		defer w.start()
		export, _ := w.tool(0, "export", w.database(), "")
		return export
	}
	if export := exported(); strings.Count(export, `"language":"ja"`) != 2 || !strings.Contains(export, `"locale":"de"`) {
		t.Errorf("the export lacks the languages of her profile and her seat:\n%s", export)
	}
	question := w.private(w.command(ada, c, "forget"))
	w.click(ada, question, japanese.Text("button.yes_forget"))
	w.comesToSay(question.ID, japanese.Text("forget.done"))
	if export := exported(); strings.Contains(export, `"ja"`) || strings.Contains(export, `"de"`) {
		t.Errorf("a language is left:\n%s", export)
	}
}

func TestEnglishCommandsStandInIfDiscordRefusesTheTranslations(t *testing.T) {
	w := multilingual(t)
	w.start()
	if got := w.Commands()[0].Options[0].Descriptions["de"]; got != german.Text("command.challenge") {
		t.Errorf("the first subcommand's German is %q", got)
	}
	w.Intercept(func(r fake.Request) *fake.Fault {
		if r.Method == http.MethodPut && bytes.Contains(r.Body, []byte(`"de":`)) {
			return &fake.Fault{Status: http.StatusBadRequest, Code: 50035}
		}
		return nil
	})
	w.restart()
	w.logs("refused the translated commands", 1)
	if got := w.Commands()[0].Options[0].Descriptions; len(got) != 0 {
		t.Errorf("the translations are still registered: %v", got)
	}
	w.private(w.command(w.speaker("Ada", german), w.NewChannel(w.guild), "help"), german.Text("help.what"))
}

// With -v this prints what it sees, for a translator to read.
func TestTranslationsInLessonsAGameAndATournament(t *testing.T) {
	w := multilingual(t)
	w.start()
	for _, l := range words.Languages() {
		t.Run(cmp.Or(string(l), "en"), func(t *testing.T) {
			read := func(m fake.Message) fake.Message {
				var labels []string
				for _, b := range m.Buttons() {
					labels = append(labels, "["+b.Label+"]")
				}
				t.Log("\n" + m.Text() + "\n" + strings.Join(labels, " "))
				return m
			}
			press := func(u fake.User, m fake.Message, label words.Key) fake.Message {
				return read(w.tap(u, m, l.Text(label)))
			}
			ada, ben, cleo, c := w.speaker("Ada", l), w.speaker("Ben", l), w.speaker("Cleo", l), w.NewChannel(w.guild)
			w.SetCommunityLanguage(w.guild, string(l.Locale()))

			lesson := read(w.private(w.command(ada, c, "learn")))
			for _, pit := range "1541" {
				lesson = press(ada, read(w.tap(ada, lesson, string(pit), "✅")), "button.next")
			}
			read(w.tap(ada, lesson, "6", l.Text("lesson.finished")))

			start := opening(mancala.Kalah, 4, 3)
			g := w.challenge(c, ada, ben, start)
			read(g.board())
			g.acceptIn(l)
			for _, pit := range lineTo(start, toTheEnd) {
				g.play(string(pit))
				w.isIn(read(g.board()), l)
			}
			read(w.private(w.command(ada, c, "games"), l.Text("games.title_own")))

			card := read(w.public(w.command(ada, c, "tournament"), l.Text("tournament.scoring")))
			for _, u := range []fake.User{ben, cleo} {
				w.click(u, w.current(card.ID), l.Text("button.join"))
				w.comesToSay(card.ID, u.Name)
			}
			w.click(ada, w.current(card.ID), l.Text("button.start"))
			w.comesToSay(card.ID, l.Text("table.key"))
			read(w.current(card.ID))
			linkText, _, _ := strings.Cut(l.Say("terms.tournament_link", words.Args{}), "](")
			contest := &contest{world: w, channel: c, players: []fake.User{ada}}
			w.isIn(read(contest.posted(linkText+"](", 1)), l)
		})
	}
}
