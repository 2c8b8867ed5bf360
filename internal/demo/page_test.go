package demo_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"mancalabot/internal/emoji"
	"mancalabot/internal/fakediscord"
)

const latest = "article:last-child"

func TestAWholeGameIsPlayedThroughARestart(t *testing.T) {
	c := config(t)
	stockEmoji(t, c.Discord)
	p := openTab(t, start(t, c))
	if got := p.text(".used"); got != "Ada used /mancala challenge" {
		t.Errorf("the challenge is headed %q", got)
	}
	p.shoot("challenge")
	awaitEmoji(p, c.Discord)
	p.press("Accept")
	captured := false
	for move := 0; !strings.Contains(p.text(latest), "Rematch"); move++ {
		if move == 12 {
			p.shoot("middlegame")
			p.press("Restart bot")
		}
		before := p.text(latest)
		p.sow(move)
		after := p.text(latest)
		if strings.Contains(after, "Only you can see this") || move > 300 {
			t.Fatalf("move %d led from %q to %q", move, before, after)
		}
		if !captured && strings.Contains(after, "captur") {
			captured = true
			p.shoot("capture")
		}
	}
	if got := p.text(latest); !strings.Contains(got, "Rating") {
		t.Errorf("the final board has no ratings: %q", got)
	}
	if logins := c.Discord.Stats().Identifies; logins != 2 {
		t.Errorf("the bot logged in %d times, want 2", logins)
	}
	p.shoot("final")

	p.send("mancala leaderboard")
	if got := p.text(latest + " .embed"); !strings.Contains(got, "@Ada") || !strings.Contains(got, "@Ben") {
		t.Errorf("the leaderboard lacks a player: %q", got)
	}
	p.shoot("leaderboard")
	p.send("mancala games")
	p.shoot("games")
	p.press("Replay #1")
	p.press("Next")
	if got := p.text(latest); !strings.Contains(got, "Move 1 of") {
		t.Errorf("the replay shows %q", got)
	}
	p.send("mancala review")
	p.await(`[...document.querySelectorAll("article:last-child .embed img")].some(img => img.naturalWidth > 500)`)
	p.shoot("review")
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

// boardLines counts the latest message's lines that are rows of emoji, and those of them that wrap.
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
	}`, latest+" .line", tile)
	return counts[0], counts[1]
}

func TestNoLineOfTheLargestBoardWrapsOnAPhone(t *testing.T) {
	for _, style := range []struct {
		name, tile string
		lines      int
		withheld   bool
	}{{"unicode", "span.emoji", 10, true}, {"emoji", "img.emoji", 2, false}} {
		t.Run(style.name, func(t *testing.T) {
			c := config(t)
			stockEmoji(t, c.Discord)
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
			p.send("mancala challenge", "pits", "8", "seeds", "8", "first", "me")
			p.press("Ada")
			p.press("Accept")
			for move := range 30 {
				p.sow(move)
				if lines, wrapped := p.boardLines(style.tile); lines < style.lines || wrapped > 0 {
					t.Fatalf("after move %d, %d of %d lines wrap in %q", move, wrapped, lines, p.text(latest))
				}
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
		const post = (await import("./message.js")).drawPost({owner: "1", command: text, message: {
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
}

// stockEmoji uploads a dot under the name of each of the bot's emoji. The page sizes it as it would
// the real picture, and the bot is spared drawing them all. Screenshots get the real ones.
func stockEmoji(t *testing.T, discord *fakediscord.Server) {
	t.Helper()
	if *shots != "" {
		return
	}
	var dot bytes.Buffer
	check(t, png.Encode(&dot, image.NewGray(image.Rect(0, 0, 1, 1))))
	for _, e := range emoji.All() {
		body := fmt.Sprintf(`{"name":%q,"image":"data:image/png;base64,%s"}`, e.Name(), base64.StdEncoding.EncodeToString(dot.Bytes()))
		url := discord.URL() + "/api/v10/applications/" + fakediscord.AppID + "/emojis"
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
		check(t, err)
		request.Header.Set("Authorization", "Bot "+fakediscord.Token)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("User-Agent", "DiscordBot (test, 1)")
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		response.Body.Close()
		if response.StatusCode >= 300 {
			t.Fatalf("upload %s: %s", e.Name(), response.Status)
		}
	}
}

func awaitEmoji(p tab, discord *fakediscord.Server) {
	p.t.Helper()
	all := len(emoji.All())
	check(p.t, discord.Await(p.ctx, func() bool { return len(discord.Emoji()) == all }))
}
