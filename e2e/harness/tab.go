package harness

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience bounds every wait. It is long because it only ends a test that has already failed.
var patience = flag.Duration("patience", time.Minute, "how long a browser test waits for the page")

var closeBrowser = func() {}

var browser = sync.OnceValues(func() (ctx context.Context, err error) {
	ctx, closeBrowser, err = launch()
	return ctx, err
})

func launch(flags ...chromedp.ExecAllocatorOption) (ctx context.Context, closeIt func(), err error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL with no graphics card
		// Each new window would start a renderer for its address bar, which takes longer than most tests.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup"),
		chromedp.Flag("disable-smooth-scrolling", true), // a click must not land on a page that still moves
		chromedp.Flag("lang", "en"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(options, flags...)...)
	ctx, quit := chromedp.NewContext(allocator)
	return ctx, func() { quit(); release() }, chromedp.Do(ctx)
}

// Screen is the size of a browser's window.
type Screen struct{ Width, Height int64 }

// The screens that the page is designed for.
var (
	Projector = Screen{1280, 720}
	Phone     = Screen{390, 844}
)

// Tab is one person's browser, with storage of its own. Any error in its console fails the test.
type Tab struct {
	// Context is for chromedp's own functions.
	Context context.Context
	t       testing.TB

	mu       sync.Mutex
	errors   []string
	forgiven []string
}

// NewTab opens a blank tab, which closes with its test.
func NewTab(t testing.TB, screen Screen) *Tab {
	t.Helper()
	shared, err := browser()
	if err != nil {
		t.Fatalf("Chromium did not start (.ci/install installs it): %v", err)
	}
	return newTab(t, screen, shared, chromedp.WithNewBrowserContext())
}

// NewAcceleratedTab opens a browser that draws its canvases as it does with a graphics card, which is emulated.
func NewAcceleratedTab(t testing.TB, screen Screen) *Tab {
	t.Helper()
	own, closeIt, err := launch(chromedp.Flag("use-angle", "swiftshader"))
	t.Cleanup(closeIt)
	if err != nil {
		t.Fatal(err)
	}
	return newTab(t, screen, own)
}

// Sibling opens another blank tab of the same person's browser. Only the tab in front is drawn.
func (tab *Tab) Sibling(screen Screen) *Tab {
	tab.t.Helper()
	sibling := newTab(tab.t, screen, tab.Context)
	sibling.Forgive(tab.forgiven...)
	return sibling
}

// Front brings a tab in front of its siblings.
func (tab *Tab) Front() {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.Context, page.BringToFront, struct{}{}); err != nil {
		tab.t.Fatal(err)
	}
}

func newTab(t testing.TB, screen Screen, parent context.Context, options ...chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	tab := &Tab{Context: ctx, t: t}
	var listening sync.WaitGroup
	console := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range console {
			if err == nil && (message.IsException() || message.Type == "error") {
				tab.mu.Lock()
				tab.errors = append(tab.errors, message.String())
				tab.mu.Unlock()
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
		for _, message := range tab.errors {
			if !slices.ContainsFunc(tab.forgiven, func(part string) bool { return strings.Contains(message, part) }) {
				t.Errorf("console: %s", message)
			}
		}
	})
	var touch []chromedp.EmulateViewportOption
	if screen == Phone {
		touch = append(touch, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	tab.Do(chromedp.EmulateViewport(screen.Width, screen.Height, touch...))
	return tab
}

// Open opens a page with a plot in a new tab, and waits for its first picture.
func Open(t testing.TB, screen Screen, url string) *Tab {
	t.Helper()
	tab := NewTab(t, screen)
	tab.Visit(url)
	return tab
}

// Visit goes to a page with a plot, and waits for its first picture.
func (tab *Tab) Visit(url string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(url))
	tab.Await(`document.querySelector("#plot[data-painted]")`)
}

// Forgive lets through the console's errors that hold any of these texts.
func (tab *Tab) Forgive(parts ...string) { tab.forgiven = append(tab.forgiven, parts...) }

// Do runs chromedp's actions.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.Context, *patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		tab.t.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression, awaited. The expression is a format for args.
func Eval[T any](tab *Tab, expression string, args ...any) T {
	tab.t.Helper()
	expression = fmt.Sprintf(expression, args...)
	value, err := evaluate[T](tab, expression)
	if err != nil {
		tab.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

func evaluate[T any](tab *Tab, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(tab.Context, *patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Await waits until a JavaScript expression is truthy, even across a page load.
func (tab *Tab) Await(expression string, args ...any) {
	tab.t.Helper()
	expression = fmt.Sprintf(expression, args...)
	ctx, cancel := context.WithTimeout(tab.Context, *patience)
	defer cancel()
	for {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if holds {
			return
		}
		if ctx.Err() != nil {
			tab.t.Fatalf("never true: %s (%v). The page is %s", expression, err, Eval[string](tab, `location.href + ", and says:\n" + document.body.innerText`))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// AwaitText waits until an element that matches holds the text.
func (tab *Tab) AwaitText(selector, text string) {
	tab.t.Helper()
	tab.Await(`[...document.querySelectorAll(%q)].some((e) => e.textContent.includes(%q))`, selector, text)
}

// Screenshot saves a picture of the window in the folder that ZIGZAG_SHOTS names, if it is set.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	folder := os.Getenv("ZIGZAG_SHOTS")
	if folder == "" {
		return
	}
	time.Sleep(500 * time.Millisecond) // for what loads lazily
	png, err := chromedp.Run(tab.Context, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name+".png"), png, 0o644)
	}
	if err != nil {
		tab.t.Fatal(err)
	}
}
