package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// script is the game in the pictures, which docs/playing.md describes move by move.
// The demo opens on Ada's challenge to Ben, who moves first.
var script = []struct {
	player, button string // who presses which button; empty for no press
	picture        string // the file to save afterwards; empty for none
}{
	{picture: "challenge.png"},
	{"Ben", "Accept", "start.png"},
	{"Ben", "3", "extra-turn.png"},
	{"Ben", "6", ""},
	{"Ada", "3", ""},
	{"Ben", "2", "capture.png"},
}

// settled is a JavaScript promise that the page has drawn the bot's last answer.
// It fails if the request did, or if the bot refused the press with a private reply.
const settled = `new Promise(function check(done, fail) {
	const failure = document.querySelector(".failed, .private");
	if (failure) fail(new Error(failure.innerText));
	else if (document.body.ariaBusy === "false" && [...document.images].every(image => image.complete)) done(true);
	else setTimeout(check, 10, done, fail);
})`

// press is a JavaScript function that presses a button as a player. It first waits
// over a second, because the page ignores taps that come just after the turn has passed.
const press = `async (player, label) => {
	await new Promise(done => setTimeout(done, 1100));
	for (const [selector, text] of [["#people button", player], ["article button:enabled", label]]) {
		const button = [...document.querySelectorAll(selector)].find(b => b.innerText.trim() === text);
		if (!button) throw new Error("there is no button " + text);
		button.click();
	}
}`

// takePictures plays the script in the demo at url, and saves the game's message in the folder out.
func takePictures(ctx context.Context, url, out string) error {
	if err := os.MkdirAll(out, 0o750); err != nil {
		return err
	}
	offline := chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), offline)...)
	defer closeBrowser()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(360, 1000), chromedp.Navigate(url)); err != nil {
		return fmt.Errorf("open the demo in Chromium: %w", err)
	}
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, dark); err != nil {
		return err
	}
	for _, step := range script {
		js := settled
		if step.button != "" {
			js = fmt.Sprintf("(%s)(%q, %q).then(() => %s)", press, step.player, step.button, settled)
		}
		if _, err := chromedp.Run(ctx, chromedp.Evaluate[bool](js, chromedp.EvalAwaitPromise)); err != nil {
			return fmt.Errorf("step %+v: %w", step, err)
		}
		if step.picture == "" {
			continue
		}
		png, err := chromedp.Run(ctx, chromedp.Screenshot("article"))
		if err != nil {
			return fmt.Errorf("take %s: %w", step.picture, err)
		}
		if err := os.WriteFile(filepath.Join(out, step.picture), png, 0o600); err != nil {
			return err
		}
	}
	return nil
}
