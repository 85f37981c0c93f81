package browsers

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"zigzag/e2e/harness"
)

// preferences turn off what Firefox would do on the network by itself.
var preferences = object{
	"app.normandy.enabled":                       false,
	"app.update.disabledForTesting":              true,
	"browser.newtabpage.enabled":                 false,
	"browser.region.network.url":                 "",
	"browser.safebrowsing.downloads.enabled":     false,
	"browser.safebrowsing.malware.enabled":       false,
	"browser.safebrowsing.phishing.enabled":      false,
	"browser.safebrowsing.update.enabled":        false,
	"browser.search.update":                      false,
	"browser.startup.page":                       0,
	"browser.topsites.contile.enabled":           false,
	"datareporting.healthreport.uploadEnabled":   false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"datareporting.usage.uploadEnabled":          false,
	"dom.push.connection.enabled":                false,
	"extensions.getAddons.cache.enabled":         false,
	"extensions.systemAddon.update.enabled":      false,
	"extensions.update.enabled":                  false,
	"intl.accept_languages":                      "en",
	"media.gmp-manager.updateEnabled":            false,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"network.dns.disabled":                       true, // the tests name no host
	"network.trr.mode":                           5,
	"services.settings.server":                   "data:,#remote-settings-dummy/v1",
	"toolkit.telemetry.enabled":                  false,
	"toolkit.telemetry.unified":                  false,
}

// firefox speaks WebDriver BiDi (https://www.w3.org/TR/webdriver-bidi/), which Firefox serves itself.
type firefox struct {
	socket *websocket.Conn
	lastID int
	// context names the tab.
	context string
}

func startFirefox(t testing.TB, screen harness.Screen) (driver, error) {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	profile, environment, err := newHome(t)
	if err != nil {
		return nil, err
	}
	var script []byte
	for name, value := range preferences {
		script = fmt.Appendf(script, "user_pref(%q, %#v);\n", name, value)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), script, 0o600); err != nil {
		return nil, err
	}
	addr := harness.FreeAddr(t)
	_, port, _ := net.SplitHostPort(addr)
	command := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", port)
	command.Env = environment
	command.Env = append(command.Env, "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1") // or it ignores services.settings.server
	if err := start(t, command); err != nil {
		return nil, err
	}
	f := &firefox{}
	if err := retry(func() (err error) {
		f.socket, _, err = websocket.DefaultDialer.Dial("ws://"+addr+"/session", nil) //nolint:bodyclose // the dialer closes it
		return err
	}); err != nil {
		return nil, err
	}
	t.Cleanup(func() {
		_ = f.call("browser.close", object{}, nil)
		_ = f.socket.Close()
	})
	var tab struct{ Context string }
	if err := errors.Join(
		f.call("session.new", object{"capabilities": object{}}, nil),
		f.call("browsingContext.create", object{"type": "tab"}, &tab),
	); err != nil {
		return nil, err
	}
	f.context = tab.Context
	return f, f.call("browsingContext.setViewport", object{"context": f.context, "viewport": object{"width": screen.Width, "height": screen.Height}}, nil)
}

// call sends a command and reads its reply. No event comes between them, since none is subscribed to.
func (f *firefox) call(method string, parameters object, result any) error {
	f.lastID++
	var reply struct {
		Error, Message string
		Result         json.RawMessage
	}
	if err := errors.Join(
		f.socket.WriteJSON(object{"id": f.lastID, "method": method, "params": parameters}),
		f.socket.SetReadDeadline(time.Now().Add(timeout)),
		f.socket.ReadJSON(&reply),
	); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	if reply.Error != "" {
		return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
	}
	return json.Unmarshal(reply.Result, &result)
}

func (f *firefox) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.context, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) evaluate(expression string) (string, error) {
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.context}, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails.Text != "" {
		err = errors.New(reply.ExceptionDetails.Text)
	}
	return reply.Result.Value, err
}

func (f *firefox) perform(source object) error {
	return f.call("input.performActions", object{"context": f.context, "actions": []object{source}}, nil)
}

func (f *firefox) screenshot() (string, error) {
	var reply struct{ Data string }
	err := f.call("browsingContext.captureScreenshot", object{"context": f.context}, &reply)
	return reply.Data, err
}
