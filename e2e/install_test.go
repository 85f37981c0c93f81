package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

// installBare runs go install as in a fresh clone, where go generate has not fetched the libraries.
func installBare(t *testing.T) string {
	bin, overlay := t.TempDir(), filepath.Join(t.TempDir(), "overlay.json")
	deleted, err := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(harness.Root, "static", "third_party"): "", filepath.Join(harness.Root, "static", "engine"): ""}})
	if err == nil {
		err = os.WriteFile(overlay, deleted, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	install := exec.Command("go", "install", "-overlay", overlay, ".")
	install.Dir, install.Env = harness.Root, append(os.Environ(), "GOBIN="+bin)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(bin, "zigzag")
}

func TestABareInstallDoesItsJobFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	binary := installBare(t)
	for want, args := range map[string][]string{
		"converged": {"run", "surface=rosenbrock&run=bfgs"},
		"":          {"figure", "lang=ja", "-o", "figure.png"},
	} {
		command := exec.Command(binary, args...)
		command.Dir, command.Env = t.TempDir(), []string{}
		if out, err := command.CombinedOutput(); err != nil || !strings.Contains(strings.ToLower(string(out)), want) {
			t.Errorf("%v: %s, error %v", args, out, err)
		}
	}

	for _, args := range [][]string{{"site", "-o", "site"}, {"figure", "run=gd", "-o", "figure.html"}} {
		command := exec.Command(binary, args...)
		command.Dir = t.TempDir()
		out, err := command.CombinedOutput()
		if written, _ := os.ReadDir(command.Dir); err == nil || !strings.Contains(string(out), "make install") || len(written) > 0 {
			t.Errorf("%v: %s, error %v, and it wrote %v", args, out, err, written)
		}
	}

	// The harness fails the test on any error in the browser's console or the server's log.
	server := harness.ServeBinary(t, binary)
	tab := harness.Open(t, harness.Projector, server.URL+"/?panel=chart&run=gd,eta:0.18")
	settle(tab, "run=gd")
	tab.AwaitText("#panel-chart", "make install")
	tab.Screenshot("bare-chart")

	tab.Visit(server.URL + "/?f=x^2%2B3y^2&run=gd,eta:0.1&at=1&panel=why")
	tab.AwaitText("#panel-why", "η")
	if text := harness.Eval[string](tab, "document.body.innerText"); strings.Contains(text, `\`) {
		t.Errorf("TeX is on show:\n%s", text)
	}
	tab.Screenshot("bare-why")

	tab.Visit(server.URL + "/?camera=-25,38,5&panel=none")
	tab.Await(`document.body.innerText.includes("make install")`)
	tab.Visit(server.URL + "/?panel=map&map=sweep,n:8")
	tab.AwaitText("#panel-map", "make install")
	tab.Screenshot("bare-map")
	tab.Do(chromedp.Navigate(server.URL + "/lessons"))
	tab.Visit(harness.Eval[string](tab, `document.querySelectorAll('main a[href*="/lessons/"]')[1].href`))
	tab.Screenshot("bare-lesson")

	if log := server.Log(); strings.Count(log, "\n") != 1 || !strings.Contains(log, "level=INFO") || !strings.Contains(log, "make install") {
		t.Errorf("the server logged %q", log)
	}
}
