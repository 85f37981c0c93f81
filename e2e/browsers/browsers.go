// Package browsers drives WebKit and Firefox behind one interface. Package harness drives Chromium.
package browsers

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"zigzag/e2e/harness"
)

// timeout bounds every wait. It is long because it only ends a test that has already failed.
const timeout = 60 * time.Second

// WebDriver's codes for keys that type no character.
const (
	Enter    = "\ue007"
	PageDown = "\ue00f"
)

type object = map[string]any

// driver is one running browser with one window.
type driver interface {
	// navigate returns once the page has loaded.
	navigate(url string) error
	// evaluate runs an expression whose value is a promise of a string.
	evaluate(expression string) (string, error)
	// perform takes one source of input, in the form that WebDriver and WebDriver BiDi share.
	perform(source object) error
	// screenshot gives a PNG in base64.
	screenshot() (string, error)
}

// Browser is a kind of browser.
type Browser struct {
	Name  string
	start func(testing.TB, harness.Screen) (driver, error)
}

// Each runs a test once for each browser.
func Each(t *testing.T, test func(*testing.T, Browser)) {
	for _, browser := range []Browser{{"webkit", startWebKit}, {"firefox", startFirefox}} {
		t.Run(browser.Name, func(t *testing.T) { test(t, browser) })
	}
}

// Window is one person's browser, with storage of its own. It closes with its test.
type Window struct {
	driver driver
	name   string
	t      testing.TB
}

// Open starts the browser at an http:// or a file:// address.
func (b Browser) Open(t testing.TB, screen harness.Screen, url string) *Window {
	t.Helper()
	d, err := b.start(t, screen)
	if err != nil {
		t.Fatalf("%s did not start (.ci/install installs it): %v", b.Name, err)
	}
	w := &Window{d, b.Name, t}
	w.Visit(url)
	return w
}

func (w *Window) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// Visit goes to an address. From then on, Errors lists what the page's scripts throw.
func (w *Window) Visit(url string) {
	w.t.Helper()
	w.must(w.driver.navigate(url))
	// The page may be on its way to another, such as the same page in the reader's language.
	w.Await(`(window.thrown = [],
		addEventListener("error", (event) => thrown.push(event.message)),
		addEventListener("unhandledrejection", (event) => thrown.push(String(event.reason))), true)`)
}

// Errors lists the errors that nothing caught since the page of the last Visit loaded.
func (w *Window) Errors() []string {
	w.t.Helper()
	return Eval[[]string](w, `window.thrown ?? ["the page has changed since Visit"]`)
}

func evaluate[T any](w *Window, expression string) (value T, err error) {
	text, err := w.driver.evaluate("(async () => JSON.stringify((await (" + expression + ")) ?? null))()")
	if err == nil {
		err = json.Unmarshal([]byte(text), &value)
	}
	return value, err
}

// Eval returns the value of a JavaScript expression, awaited. The expression is a format for args.
func Eval[T any](w *Window, expression string, args ...any) T {
	w.t.Helper()
	expression = fmt.Sprintf(expression, args...)
	value, err := evaluate[T](w, expression)
	if err != nil {
		w.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

// Await waits until a JavaScript expression is truthy, even across a page load.
func (w *Window) Await(expression string, args ...any) {
	w.t.Helper()
	expression = fmt.Sprintf(expression, args...)
	err := retry(func() error {
		holds, err := evaluate[bool](w, "Boolean("+expression+")")
		if err == nil && !holds {
			err = fmt.Errorf("never true: %s", expression)
		}
		return err
	})
	if err != nil {
		w.t.Fatalf("%v. The page says:\n%s", err, Eval[string](w, "document.body.innerText"))
	}
}

// AwaitText waits until an element that matches holds the text.
func (w *Window) AwaitText(selector, text string) {
	w.t.Helper()
	w.Await(`[...document.querySelectorAll(%q)].some((e) => e.textContent.includes(%q))`, selector, text)
}

// Click presses the mouse on the middle of an element, and so on whatever covers it.
func (w *Window) Click(selector string) {
	w.t.Helper()
	w.Await(`document.querySelector(%q)?.checkVisibility({ visibilityProperty: true })`, selector)
	at := Eval[[2]int](w, `((e) => {
		e.scrollIntoView({ block: "nearest" });
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
	})(document.querySelector(%q))`, selector)
	w.must(w.driver.perform(object{"type": "pointer", "id": "mouse", "parameters": object{"pointerType": "mouse"}, "actions": []object{
		{"type": "pointerMove", "x": at[0], "y": at[1]}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}))
}

// Press clicks the button with that data-action.
func (w *Window) Press(action string) {
	w.t.Helper()
	w.Click(`[data-action="` + action + `"]`)
}

// Keys types into whatever has the focus.
func (w *Window) Keys(keys string) {
	w.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	w.must(w.driver.perform(object{"type": "key", "id": "keyboard", "actions": actions}))
}

// Type replaces the text of a box, key by key.
func (w *Window) Type(selector, keys string) {
	w.t.Helper()
	w.Click(selector)
	Eval[any](w, `document.querySelector(%q).select()`, selector)
	w.Keys(keys)
}

// Screenshot saves a picture of the window in the folder that ZIGZAG_SHOTS names, if it is set.
func (w *Window) Screenshot(name string) {
	w.t.Helper()
	if folder := os.Getenv("ZIGZAG_SHOTS"); folder != "" {
		encoded, err := w.driver.screenshot()
		w.must(err)
		png, err := base64.StdEncoding.DecodeString(encoded)
		w.must(err)
		w.must(os.WriteFile(filepath.Join(folder, w.name+"-"+name+".png"), png, 0o644))
	}
}

// retry calls try until it succeeds or the timeout passes, and returns its last error.
func retry(try func() error) error {
	for deadline := time.Now().Add(timeout); ; time.Sleep(50 * time.Millisecond) {
		if err := try(); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

// newHome makes a folder for a browser's own files. It is not t.TempDir, which would fail the
// test if one of the browser's processes wrote a last file while it was being removed.
func newHome(t testing.TB) (folder string, environment []string, err error) {
	folder, err = os.MkdirTemp("", "zigzag-browser")
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	environment = os.Environ()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"} {
		environment = append(environment, name+"="+folder)
	}
	return folder, environment, err
}

// start runs a program until the test ends.
func start(t testing.TB, command *exec.Cmd) error {
	if err := command.Start(); err != nil {
		return err
	}
	t.Cleanup(func() {
		_ = command.Process.Signal(os.Interrupt)
		force := time.AfterFunc(5*time.Second, func() { _ = command.Process.Kill() })
		_ = command.Wait()
		force.Stop()
	})
	return nil
}
