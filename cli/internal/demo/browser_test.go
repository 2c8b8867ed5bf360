package demo_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var shots = flag.String("shots", "", "save screenshots in this folder")

const phone, desktop = 360, 900

// board selects the message of the game being played, and finished that of one that is over.
const board, finished = `article:has([value^="sow:"])`, `article:has([value^="rematch:"])`

// tab is the demo's page in headless Chromium, the size of a small phone.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func findBrowser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("CI needs Chromium on PATH")
	}
	t.Skip("install Chromium to test the demo's page")
	return ""
}

// browser is started by the first test that needs it. Each test has a window of its own there.
var browser struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if browser.stop != nil {
		browser.stop()
	}
}

func startBrowser(path string) {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// Even a headless window would load the pages of its address bar.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser.ctx, _ = chromedp.NewContext(ctx)
	browser.stop, browser.err = stop, chromedp.Do(browser.ctx)
}

func openTab(t *testing.T, url string) tab {
	t.Helper()
	path := findBrowser(t)
	browser.once.Do(func() { startBrowser(path) })
	check(t, browser.err)
	ctx, cancel := context.WithTimeout(browser.ctx, 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	p := tab{t, ctx}
	p.resize(phone)
	p.load(url)
	return p
}

// load opens the page, or reloads it.
func (p tab) load(url string) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, chromedp.Navigate(url)))
	p.settle()
	// Taps are timed by a clock that the test moves.
	eval[bool](p, `window.tapClock = 0; performance.now = () => tapClock; true`)
}

func eval[T any](p tab, format string, args ...any) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, time.Minute)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	check(p.t, err)
	return result
}

func (p tab) resize(width int64) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, chromedp.EmulateViewport(width, 640)))
}

func (p tab) await(condition string) {
	p.t.Helper()
	eval[bool](p, `new Promise(function ask(done) { %s ? done(true) : setTimeout(ask, 5, done) })`, condition)
}

// settle waits until the page shows the outcome of the last action, which must have succeeded.
func (p tab) settle() {
	p.t.Helper()
	p.await(`(document.body.ariaBusy === "false" || document.querySelector(".failed"))`)
	if failure := p.text(".failed"); failure != "" {
		p.t.Fatal(failure)
	}
}

func (p tab) text(selector string) string {
	p.t.Helper()
	return eval[string](p, `[...document.querySelectorAll(%q)].map(e => e.innerText).join("\n")`, selector)
}

// click clicks with the mouse, well after the last click, on an element given as an expression. It returns where.
func (p tab) click(element string) [2]float64 {
	p.t.Helper()
	at := eval[[2]float64](p, `{
		tapClock += 1000;
		const e = %s;
		if (!e) throw new Error("nothing to click in: " + document.body.innerText);
		e.scrollIntoView({block: "nearest"});
		const r = e.getClientRects()[0]; // a link may wrap
		[r.x + r.width / 2, r.y + r.height / 2];
	}`, element)
	check(p.t, chromedp.Do(p.ctx, chromedp.MouseClickXY(at[0], at[1])))
	p.settle()
	return at
}

// press clicks the last button whose label is given.
func (p tab) press(label string) {
	p.t.Helper()
	p.click(fmt.Sprintf(`[...document.querySelectorAll("button")].findLast(b => b.lastChild.data === %[1]q || b.firstChild.data === %[1]q)`, label))
}

// sow presses one of the pits that can be played, chosen by n.
func (p tab) sow(n int) [2]float64 {
	p.t.Helper()
	return p.click(fmt.Sprintf(`(pits => pits[%d %% pits.length])(
		[...document.querySelectorAll("article button:enabled")].filter(b => /^\d/.test(b.lastChild.data)))`, n))
}

// sowAt presses a given pit, on the board that has had ply moves.
func (p tab) sowAt(ply, pit int) {
	p.t.Helper()
	p.click(fmt.Sprintf(`document.querySelector('[value^="sow:"][value$=":%d:%d"]')`, ply, pit))
}

// fill fills in the command form, with options as pairs of name and value.
func (p tab) fill(command string, options ...string) {
	p.t.Helper()
	const set = `{ const e = document.querySelector(%q); e.value = %q; e.dispatchEvent(new Event("change")) }`
	eval[bool](p, set, "#command", command)
	for option := range slices.Chunk(options, 2) {
		eval[bool](p, set, "#options [name="+option[0]+"]", option[1])
	}
}

// send fills in the command form and sends it.
func (p tab) send(command string, options ...string) {
	p.t.Helper()
	p.fill(command, options...)
	if len(options) > 0 {
		p.shoot("form")
	}
	p.press("Send")
}

// shoot saves the page as a phone shows it in both themes, and as a desktop does.
func (p tab) shoot(name string) {
	p.t.Helper()
	if *shots == "" {
		return
	}
	check(p.t, os.MkdirAll(*shots, 0o750))
	for _, look := range []struct {
		width int64
		theme string
	}{{desktop, "dark"}, {phone, "light"}, {phone, "dark"}} {
		p.resize(look.width)
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.theme}},
		})
		check(p.t, err)
		p.await(`[...document.images].every(i => i.complete)`)
		png, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		check(p.t, err)
		check(p.t, os.WriteFile(filepath.Join(*shots, fmt.Sprintf("%s-%d-%s.png", name, look.width, look.theme)), png, 0o600))
	}
}
