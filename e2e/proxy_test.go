package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

// runNginx starts nginx with these servers, and waits until it listens on addr.
func runNginx(t *testing.T, addr, servers string) {
	t.Helper()
	folder := t.TempDir()
	config := "daemon off; master_process off; pid pid; events {} http { access_log off; "
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += kind + "_temp_path " + kind + "; "
	}
	if err := os.WriteFile(filepath.Join(folder, "nginx.conf"), []byte(config+"\n"+servers+"}"), 0o600); err != nil {
		t.Fatal(err)
	}
	// Debian keeps nginx off a user's PATH.
	nginx := exec.Command("env", "PATH="+os.Getenv("PATH")+":/usr/sbin", "nginx", "-p", folder, "-c", "nginx.conf", "-e", "log")
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = nginx.Process.Kill(); _ = nginx.Wait() })
	for range 500 {
		if conn, err := net.Dial("tcp", addr); err == nil {
			_ = conn.Close()
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	log, _ := os.ReadFile(filepath.Join(folder, "log"))
	t.Fatalf("nginx did not start: %s", log)
}

// proxy runs nginx with the configuration of the docs, in front of two replicas. As on Debian,
// another site is the default on the same port.
func proxy(t *testing.T, addr string, replicas []*harness.Server) {
	t.Helper()
	shipped, err := os.ReadFile(filepath.Join(harness.Root, "docs", "nginx.conf"))
	if err != nil {
		t.Fatal(err)
	}
	site := strings.NewReplacer(
		"127.0.0.1:8081", replicas[0].Addr(), "127.0.0.1:8082", replicas[1].Addr(),
		"listen 80;", "listen "+addr+";", "listen [::]:80;", "", "example.org", "127.0.0.1",
	).Replace(string(shipped))
	runNginx(t, addr, site+"server { listen "+addr+" default_server; server_name _; location / { try_files $uri $uri/ =404; } }")
}

func TestTheLongestLinkPassesNginx(t *testing.T) {
	t.Parallel()
	addr := harness.FreeAddr(t)
	public := "http://" + addr + "/zigzag"
	s := harness.Serve(t, "-base-url", public)
	proxy(t, addr, []*harness.Server{s, s})
	link := "note=" + strings.Repeat("a", 16<<10-len("note="))
	for _, path := range []string{"", "/", "/api/run", "/embed/"} {
		response, err := http.Get(public + path + "?" + link)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != http.StatusOK {
			t.Errorf("%s: %s", path, response.Status)
		}
	}
}

func TestThePageAndTheLogNameTheFixForAProxysMistake(t *testing.T) {
	t.Parallel()
	const upgrade = `proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;`
	const host = `proxy_set_header Host $http_host;`
	for name, mistake := range map[string]struct{ path, target, headers, fix string }{
		"prefix passed on": {"/zigzag/", "", upgrade + host, "under “/zigzag”, start Zigzag with -base-url"},
		"prefix stripped":  {"/zigzag/", "/", upgrade + host, "start Zigzag with -base-url"},
		"wrong host":       {"/", "", upgrade, "pass the Host header on"},
		"no upgrade":       {"/", "", host, "pass the Upgrade and Connection headers on"},
	} {
		t.Run(name, func(t *testing.T) {
			addr, s := harness.FreeAddr(t), harness.Serve(t)
			runNginx(t, addr, fmt.Sprintf("server { listen %s; location %s { proxy_pass %s; %s } }", addr, mistake.path, s.URL+mistake.target, mistake.headers))
			tab := harness.NewTab(t, harness.Phone)
			tab.Forgive("")
			tab.Do(chromedp.Navigate("http://" + addr + mistake.path))
			tab.Await(`document.body.innerText.includes(%q)`, mistake.fix)
			tab.Screenshot("proxy-" + name)
			for deadline := time.Now().Add(time.Minute); !strings.Contains(s.Log(), mistake.fix); time.Sleep(20 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("the log has %q", s.Log())
				}
			}
		})
	}
}

func TestAWorkingSiteGivesNoAdvice(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t)
	tab := harness.Open(t, harness.Phone, s.URL)
	if harness.Eval[bool](tab, `document.body.innerText.includes("proxy")`) || strings.Contains(s.Log(), "proxy") {
		t.Errorf("the page gives advice, or the log does: %s", s.Log())
	}
}
