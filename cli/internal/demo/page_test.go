package demo_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"

	"mancalabot/internal/emoji"
	"mancalabot/internal/fakediscord"
)

const latest = "article:last-child"

func TestAWholeGameIsPlayedThroughARestart(t *testing.T) {
	c := config(t)
	p := openTab(t, start(t, c))
	if got := p.text(".used"); got != "Ada used /mancala challenge" {
		t.Errorf("the challenge is headed %q", got)
	}
	p.noRowWraps()
	p.shoot("challenge")
	awaitEmoji(p, c.Discord)
	p.press("Accept")
	captured := false
	// This game is reviewed in a second. One of arbitrary moves can spend a review's whole budget, which takes thirty.
	for move, pit := range "5633626164463226465561462661356456634654161223" {
		if move == 12 {
			p.shoot("middlegame")
			p.press("Restart bot")
		}
		before := p.text(board)
		p.sowAt(move, int(pit-'0'))
		after := p.text(board)
		if p.text(".private") != "" {
			t.Fatalf("move %d led from %q to %q", move, before, after)
		}
		if !captured && strings.Contains(after, "captur") {
			captured = true
			p.shoot("capture")
		}
	}
	if got := p.text(finished); !strings.Contains(got, "Rating") {
		t.Errorf("the final board has no ratings: %q", got)
	}
	if logins := c.Discord.Stats().Identifies; logins != 2 {
		t.Errorf("the bot logged in %d times, want 2", logins)
	}
	p.noRowWraps()
	p.shoot("final")

	p.send("mancala leaderboard")
	if got := p.text(latest + " .embed"); !strings.Contains(got, "Ada") || !strings.Contains(got, "Ben") {
		t.Errorf("the leaderboard lacks a player: %q", got)
	}
	p.shoot("leaderboard")
	p.press("This month")
	if got := p.text(latest + " .embed"); !strings.Contains(got, " points") {
		t.Errorf("the month has no points: %q", got)
	}
	p.shoot("month")
	p.send("mancala games")
	p.shoot("games")
	p.press("Replay #1")
	p.press("Next")
	if got := p.text(latest); !strings.Contains(got, "Move 1 of") {
		t.Errorf("the replay shows %q", got)
	}
	p.noRowWraps()
	p.send("mancala review")
	p.await(`[...document.querySelectorAll("article:last-child .embed img")].some(img => img.naturalWidth > 500)`)
	p.shoot("review")
	p.noRowWraps()
	for _, name := range []string{"Ada", "Ben"} { // either may have made no decisive mistake
		p.click(`[...document.querySelectorAll("#people button")].find(b => b.innerText.includes("` + name + `"))`)
		p.press("Retry my mistakes")
		if !strings.Contains(p.text(latest), "nothing to retry") {
			break
		}
	}
	p.noRowWraps()
	p.shoot("retry")
	p.click(`document.querySelector('[value^="retry-sow:"]:enabled')`)
	if got := p.text(latest); !strings.Contains(got, "With best play") && !strings.Contains(got, "Proved: with best play") {
		t.Errorf("the retry has no verdict: %q", got)
	}
	p.shoot("retry-verdict")
	p.send("mancala help")
	p.shoot("help")
	if !strings.Contains(p.text(latest), "Only you can see this") {
		t.Error("help is not marked as private")
	}
	p.press("Cleo")
	if got := p.text(".private"); got != "" {
		t.Errorf("the spectator sees %q", got)
	}
	if violations := c.Discord.Violations(); len(violations) > 0 {
		t.Errorf("the bot broke Discord's rules: %q", violations)
	}
}

// boardLines counts the board's lines that are rows of emoji, and those of them that wrap.
func (p tab) boardLines(tile string) (lines, wrapped int) {
	p.t.Helper()
	counts := eval[[2]int](p, `{
		const lines = [...document.querySelectorAll(%q)].filter(line => line.querySelectorAll(%q).length >= 5);
		const wraps = line => {
			const range = new Range();
			range.selectNodeContents(line);
			const boxes = [...range.getClientRects()];
			return boxes.some(a => boxes.some(b => a.top + a.height / 2 > b.bottom));
		};
		[lines.length, lines.filter(wraps).length];
	}`, board+" .line", tile)
	return counts[0], counts[1]
}

func (p tab) noRowWraps() {
	p.t.Helper()
	if rows := eval[[]string](p, `[...document.querySelectorAll(".row")]
		.filter(row => row.firstChild.offsetTop !== row.lastChild.offsetTop).map(row => row.innerText)`); len(rows) > 0 {
		p.t.Fatalf("rows of buttons wrap: %q", rows)
	}
}

func TestNoLineOfTheLargestBoardWrapsOnAPhone(t *testing.T) {
	t.Parallel()
	for _, style := range []struct {
		name, tile string
		lines      int
		withheld   bool
	}{{"unicode", "span.emoji", 10, true}, {"emoji", "img.emoji", 2, false}} {
		t.Run(style.name, func(t *testing.T) {
			c := config(t)
			c.Discord.Intercept(func(r fakediscord.Request) *fakediscord.Fault {
				if style.withheld && strings.HasSuffix(r.Path, "/emojis") {
					return &fakediscord.Fault{Status: http.StatusServiceUnavailable}
				}
				return nil
			})
			p := openTab(t, start(t, c))
			if width := eval[float64](p, `document.querySelector(".content").clientWidth`); width != 284 {
				t.Fatalf("the message column is %v px wide, want Discord's 284", width)
			}
			if !style.withheld {
				awaitEmoji(p, c.Discord)
			}
			p.press("Decline")
			p.send("mancala challenge", "pits", "8", "seeds", "8", "first", "me", "rules", "kalah", "rated", "false")
			p.press("Ada")
			p.press("Accept")
			for move := range 30 {
				p.sow(move)
				if lines, wrapped := p.boardLines(style.tile); lines < style.lines || wrapped > 0 {
					t.Fatalf("after move %d, %d of %d lines wrap in %q", move, wrapped, lines, p.text(board))
				}
				p.noRowWraps()
			}
			p.shoot("largest-" + style.name)
			p.resize(200)
			if _, wrapped := p.boardLines(style.tile); wrapped == 0 {
				t.Error("no wrapping was noticed at 200 px, where the board cannot fit")
			}
		})
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)><u>hi</u> &amp; [x](javascript:alert(1))`
	p := openTab(t, start(t, config(t)))
	got := eval[struct{ Texts, Elements int }](p, `(async (text) => {
		(await import("./markdown.js")).names.set("1", text);
		const post = (await import("./message.js")).drawPost({owner: "1", command: text, mentions: ["1"], message: {
			id: "2", author: {id: "1"}, content: text + "\n**" + text + "**\n<@1>",
			embeds: [{title: text, description: text, fields: [{name: text, value: text}], footer: {text}}],
			attachments: [{id: "3", url: "file", filename: text, content_type: "text/plain"}],
			components: [{components: [{style: 1, label: text}]}],
		}});
		return {Texts: post.textContent.split(text).length - 1, Elements: post.querySelectorAll("u, [onerror], [href^=java]").length};
	})(%q)`, markup)
	if got.Texts != 13 || got.Elements != 0 {
		t.Errorf("got %+v, want the markup as text in all 13 places and never as an element", got)
	}

	const strong, raw = "<strong>%s</strong>", `<span class="mention">&lt;@%d&gt;</span>`
	for source, want := range map[string]string{
		`\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\|`:       "**a** _b_ ~~c~~ ||d||",
		`**a\*\*b\***`:                              fmt.Sprintf(strong, "a**b*"),
		`**a\\** b`:                                 fmt.Sprintf(strong, `a\`) + " b",
		`*a\*b* _c\_ d_`:                            "<em>a*b</em> <em>c_ d</em>",
		"**\u2068\\_\u200bא\\*\u2069**":             fmt.Sprintf(strong, "\u2068_\u200bא*\u2069"),
		`\a\1\ \é`:                                  `\a\1\ é`,
		"\\`a\\` `\\*`":                             "`a` <code>\\*</code>",
		`\# a`:                                      "# a",
		`\<@1\> \[a\](https\://b.example)`:          "&lt;@1&gt; [a](https://b.example)",
		"<@\u200b1> https:\u200b//b.example":        "&lt;@\u200b1&gt; https:\u200b//b.example",
		`[a\]](https://discord.com/channels/1/2/3)`: `<a href="#m3">a]</a>`,
		"__a__ ~~b~~":                               "<u>a</u> <s>b</s>",
		"<@7> **<@8>**":                             `<span class="mention">@Di</span> ` + fmt.Sprintf(strong, fmt.Sprintf(raw, 8)),
	} {
		got := eval[string](p, `import("./markdown.js").then(({markdown, names}) => {
			names.set("7", "Di").set("8", "Ed");
			return markdown(%q, ["7"])[0].innerHTML;
		})`, source)
		if got = strings.ReplaceAll(got, ` class=""`, ""); got != want {
			t.Errorf("%q is drawn as %q, want %q", source, got, want)
		}
	}
	if got := eval[[]string](p, `import("./message.js").then(({drawPost}) => [...drawPost({mentions: ["7"], message: {
		author: {}, content: "<@7>", embeds: [{description: "<@7>"}],
	}}).querySelectorAll(".mention")].map(e => e.textContent))`); !slices.Equal(got, []string{"@Di", "<@7>"}) {
		t.Errorf("a mention in content and in an embed is drawn as %q, want a name and then a raw id", got)
	}
	if got := p.text(".content"); !strings.Contains(got, "@Ben") {
		t.Errorf("the challenge pings Ben, but reads %q", got)
	}
}

// stockEmoji puts a dot under the name of each of the bot's emoji. The page sizes it as it would
// the real picture, and the bot is spared drawing them all. Screenshots get the real ones.
func stockEmoji(t *testing.T, discord *fakediscord.Server) {
	t.Helper()
	if *shots != "" {
		return
	}
	var dot bytes.Buffer
	check(t, png.Encode(&dot, image.NewGray(image.Rect(0, 0, 1, 1))))
	for _, e := range emoji.All() {
		discord.AddEmoji(e.Name(), dot.Bytes())
	}
}

func awaitEmoji(p tab, discord *fakediscord.Server) {
	p.t.Helper()
	all := len(emoji.All())
	check(p.t, discord.Await(p.ctx, func() bool { return len(discord.Emoji()) == all }))
}
