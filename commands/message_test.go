package commands

import (
	"go/ast"
	"go/types"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

func buttonsOf(msg Message) (all []discordgo.Button) {
	for _, r := range msg.Rows {
		all = append(all, r...)
	}
	return all
}

// sendable holds a message to Discord's limits and to the rules for buttons, and returns all of its text.
func sendable(t *testing.T, msg Message) string {
	t.Helper()
	return sendableIn(t, english, msg)
}

// sendableIn is sendable for a message in some language, whose file and keys its errors name.
func sendableIn(t *testing.T, l view.Look, msg Message) (text string) {
	t.Helper()
	within := func(what, s string, least, most int) {
		t.Helper()
		if n := len(utf16.Encode([]rune(s))); n < least || n > most {
			t.Errorf("%s: %v: the %s has %d characters, want %d to %d: %q", fileOf(l), keysIn(l, s, ""), what, n, least, most, s)
		}
	}
	for _, e := range msg.Embeds {
		within("title", e.Title, 1, 256)
		within("description", e.Description, 1, 4096)
		text += e.Title + "\n" + e.Description + "\n"
		for _, f := range e.Fields {
			within("field name", f.Name, 1, 256)
			within("field", f.Value, 1, 1024)
			text += f.Name + "\n" + f.Value + "\n"
		}
	}
	within("embeds", text, 0, 6000)
	within("content", msg.Content, 1-min(1, len(msg.Embeds)), 2000)
	for i, r := range msg.Rows {
		if n := len(r); i >= 5 || n < 1 || n > 5 {
			t.Errorf("row %d has %d buttons", i+1, n)
		}
	}
	seen := map[string]bool{}
	for _, b := range buttonsOf(msg) {
		within("label", b.Label, 1, 80)
		within("id", b.CustomID, 1, 100)
		var sows bool
		switch b := mustParse(t, b.CustomID).(type) {
		case lessonButton:
			sows = b.Pit != 0
		case sowButton, playSowButton, puzzleSowButton, retrySowButton:
			sows = true
		}
		if numbered := strings.ContainsAny(b.Label[:1], "0123456789"); seen[b.CustomID] || numbered != sows {
			t.Errorf("%s: %v: button %q with id %q is repeated, or numbered wrongly", fileOf(l), keysIn(l, b.Label, "button."), b.Label, b.CustomID)
		}
		seen[b.CustomID] = true
	}
	if text += msg.Content; strings.Contains(text, "%!") || strings.Contains(text, "<@0>") {
		t.Errorf("broken text: %q", text)
	}
	return text
}

func TestMessagesSayWhatMattersAndPingOnlyTheInvited(t *testing.T) {
	ann, bob := view.Mention(mt.Ann), view.Mention(mt.Bob)
	named, won := mt.Setup{}.Challenged(), mt.Setup{}.WonBy(mancala.B)
	won, records := standings.Settle(won, mt.Newcomers(won))
	withdrawing := english.Refusal(match.ErrNotChallenger, mt.Setup{Open: true}.Challenged())
	for what, c := range map[string]struct {
		msg        Message
		has, lacks string
		ping       match.UserID
	}{
		"a challenge":             {inUnicode(named), ann + " challenges " + bob, "Unrated", mt.Bob},
		"an open challenge":       {inUnicode(mt.Setup{Open: true}.Challenged()), "Anyone may accept", bob, 0},
		"a small board":           {inUnicode(mt.Setup{Start: mt.Must(mancala.Start(mancala.Kalah, 3, 1))}.Challenged()), "3 pits per row · 1 seed per pit\n", "Rated", mt.Bob},
		"declined":                {inUnicode(mt.Must(named.Decline(mt.Bob, mt.Now))), bob + " declined", "withdrew", 0},
		"forgotten":               {inUnicode(named.Forget(mt.Bob, mt.Now)), "was cancelled", "declined", 0},
		"an early offer":          {inUnicode(mt.Must(mt.Setup{}.Playing("1").OfferDraw(mt.Ann, mt.Now))), "with no result", "wins", 0},
		"an offer":                {inUnicode(mt.Must(mt.Setup{}.Playing("1166").OfferDraw(mt.Ann, mt.Now))), "until the next move by", "no result", 0},
		"withdrawing an open one": {withdrawing, "**Accept**", "Decline", 0},
		"withdrawn":               {inUnicode(mt.Must(named.Withdraw(mt.Ann, mt.Now))), ann + " withdrew", "declined", 0},
		"a resignation":           {inUnicode(won), bob + " **wins:** " + ann + " resigned", "Your move", 0},
		"ratings":                 {inUnicode(won), "🟥 Rating 1500 → **1662** (+162)", "Unrated", 0},
		"an unrated draw":         {inUnicode(mt.Setup{Casual: true}.Drawn()), "A draw, 24–24", "Rating", 0},
		"no result":               {inUnicode(mt.Must(mt.Setup{}.Playing("1").Resign(mt.Bob, mt.Now))), "No result", "Rat", 0},
		"resigning early":         {confirmResign(english, mt.Setup{}.Playing("116")), "no result", "loss", 0},
		"resigning late":          {confirmResign(english, mt.Setup{}.Playing("1166")), "loss", "no result", 0},
		"a record":                {recordMessage(english, mt.Setup{}.Playing("1")), "`1`\n**Position**\n`0,5,5,5,5,4/0/4,4,4,4,4,4/0 b`", "wins", 0},
		"an empty record":         {recordMessage(english, mt.Setup{}.Playing("")), "None yet", "``", 0},
		"own stats":               {statsMessage(english, records[1], records[1], standings.Tally{}, nil, nil), "Won 1 · Lost 0 · Drawn 0 · early rating", "Head to head", 0},
		"another's stats":         {statsMessage(english, records[1], records[0], standings.Tally{Losses: 1}, nil, nil), ann + " against this player:\nWon 0 · Lost 1", "No results", 0},
		"a newcomer's stats":      {statsMessage(english, mt.Newcomers(won)[0], records[1], standings.Tally{}, nil, nil), "no results", "Rating", 0},
		"help":                    {helpMessage(english, mancala.Oware, false), "Learn to play", "I lack", 0},
		"help, lacking one":       {helpMessage(english, mancala.Classic, true), "I lack", "How to play", 0},
		"an empty ladder":         {leaderboardMessage(english, standings.Overall, 0, nil), "Nobody is listed", "never", 0},
		"an unrated ladder":       {leaderboardMessage(english, standings.LadderOf(mancala.Avalanche), 0, nil), "never rated", "Nobody is listed", 0},
	} {
		t.Run(what, func(t *testing.T) {
			if text := sendable(t, c.msg); !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
				t.Errorf("want %q and not %q in:\n%s", c.has, c.lacks, text)
			}
			mt.Same(t, "ping", c.msg.Ping, c.ping)
		})
	}
	for _, rules := range mancala.AllRules() {
		sendable(t, rulesMessage(english, rules))
	}
}

// The refusals are read from their source, so that a new one cannot be forgotten.
func TestEveryRefusalHasWords(t *testing.T) {
	refusals := map[string]match.Refusal{}
	for _, node := range sourceOf(t, ".", "../internal/match", "../internal/tournament", "../referee") {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil && strings.HasSuffix(types.ExprString(spec.Type), "Refusal") {
			refusals[spec.Names[0].Name] = match.Refusal(mt.Must(strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)))
		}
	}
	for name, refusal := range refusals {
		for _, m := range []match.Match{{}, mt.Setup{Open: true}.Challenged(), mt.Setup{}.Playing("1").Outbox().ShownIn(5), mt.Setup{}.WonBy(mancala.A)} {
			msg := english.Refusal(refusal, m)
			if strings.ContainsAny(msg.Content, "{}") || !regexp.MustCompile(`\. [A-Z].*\.$`).MatchString(sendable(t, msg)) {
				t.Errorf("%s needs a reason and then advice, but has %q", name, msg.Content)
			}
		}
	}
	if refusals["ErrSelf"] == "" || refusals["errUnderway"] == "" {
		t.Error("the refusals were not found")
	}
	mt.Same(t, "a fault taken for a refusal", view.IsRefusal(strconv.ErrRange), false)
}

func TestAnIllegalMoveIsToldTheLegalOnes(t *testing.T) {
	m := mt.Setup{}.Playing("11")
	starving := mt.Setup{Start: mt.Must(mancala.Parse(mancala.Oware, "1,0,0,0,0,1/23/0,0,0,0,0,0/23 a"))}.Playing("")
	for _, c := range []struct {
		m    match.Match
		pit  int
		want string
	}{
		{m, 1, "That pit is empty. You can choose from these pits: 2, 3, 4, 5, 6."},
		{m, 8, "This board has only 6 pits per row. You can choose from these pits: 2, 3, 4, 5, 6."},
		{starving, 1, "Your opponent has no seeds, so your move must give them some. You can choose from these pits: 6."},
	} {
		_, err := c.m.Sow(mt.Ann, c.pit, mt.Now)
		msg := english.Refusal(err, c.m)
		mt.Same(t, "refusal", msg.Content, c.want)
	}
}

func TestCommandsCanBeTappedButNotInAName(t *testing.T) {
	ids := map[string]string{"mancala": "7"}
	name := english.Person(mt.Ann, "`/mancala forget`")
	msg := view.Embedded(view.Embed("`/mancala help`", "`/mancala help` `/mancala-admin reset`"))
	msg.Content = name + " `/mancala board`"
	tappable := msg.Tappable(ids)
	mt.Same(t, "content", tappable.Content, name+" </mancala board:7>")
	mt.Same(t, "embed", tappable.Embeds[0].Title+tappable.Embeds[0].Description, "`/mancala help`</mancala help:7> `/mancala-admin reset`")
	mt.Same(t, "the original", msg.Embeds[0].Description, "`/mancala help` `/mancala-admin reset`")

	full := view.Text(strings.Repeat("x", 2000-len("`/mancala help`")) + "`/mancala help`")
	mt.Same(t, "a message with no room", full.Tappable(ids).Content, full.Content)
}

func TestEveryClockHasAName(t *testing.T) {
	for _, clock := range match.Clocks() {
		mt.Same(t, string(clock), strings.HasSuffix(english.Text(view.ClockKey(clock)), " per move"), true)
	}
}
