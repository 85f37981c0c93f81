package browsers

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"zigzag/e2e/harness"
)

// webKit speaks WebDriver (https://www.w3.org/TR/webdriver2/) to WebKitGTK's MiniBrowser, which has
// no telemetry, updates or background requests. It has no headless mode, so it gets its own display.
type webKit struct{ url string }

func startWebKit(t testing.TB, screen harness.Screen) (driver, error) {
	_, environment, err := newHome(t)
	if err != nil {
		return nil, err
	}
	display, err := startDisplay(t)
	if err != nil {
		return nil, err
	}
	addr := harness.FreeAddr(t)
	host, port, _ := net.SplitHostPort(addr)
	command := exec.Command("WebKitWebDriver", "--host="+host, "--port="+port)
	command.Env = environment
	command.Env = append(command.Env, "DISPLAY="+display, "GDK_BACKEND=x11", "LANG=C.UTF-8", "LANGUAGE=en", "NO_AT_BRIDGE=1",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1") // with no graphics card, compositing is several times slower
	if err := start(t, command); err != nil {
		return nil, err
	}
	w := &webKit{"http://" + addr}
	if err := retry(func() error { return w.call(http.MethodGet, "/status", nil, nil) }); err != nil {
		return nil, err
	}
	var session struct{ SessionID string }
	if err := w.call(http.MethodPost, "/session", object{"capabilities": object{}}, &session); err != nil {
		return nil, err
	}
	w.url += "/session/" + session.SessionID
	t.Cleanup(func() { _ = w.call(http.MethodDelete, "", nil, nil) })
	// The size includes the toolbar, and the toolbar keeps the window wider than a phone.
	return w, w.call(http.MethodPost, "/window/rect", object{"width": screen.Width, "height": screen.Height}, nil)
}

// startDisplay starts Xvfb on a free display, and returns its name.
func startDisplay(t testing.TB) (string, error) {
	command := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp")
	out, err := command.StdoutPipe()
	if err == nil {
		err = start(t, command)
	}
	if err != nil {
		return "", err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	return ":" + strings.TrimSpace(number), err
}

func (w *webKit) call(method, path string, parameters object, value any) error {
	var body []byte
	if parameters != nil {
		body, _ = json.Marshal(parameters) // they hold only strings, numbers and lists
	}
	request, err := http.NewRequest(method, w.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	reply, err := (&http.Client{Timeout: timeout}).Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close() //nolint:errcheck // it is only read
	if body, err = io.ReadAll(reply.Body); err != nil || reply.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s %s", path, reply.Status, body)
	}
	return json.Unmarshal(body, &struct{ Value any }{value})
}

func (w *webKit) navigate(url string) error {
	return w.call(http.MethodPost, "/url", object{"url": url}, nil)
}

func (w *webKit) evaluate(expression string) (value string, err error) {
	err = w.call(http.MethodPost, "/execute/sync", object{"script": "return " + expression, "args": []any{}}, &value)
	return value, err
}

func (w *webKit) perform(source object) error {
	return w.call(http.MethodPost, "/actions", object{"actions": []object{source}}, nil)
}

func (w *webKit) screenshot() (png string, err error) {
	err = w.call(http.MethodGet, "/screenshot", nil, &png)
	return png, err
}
