package e2e

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"testing"
	"time"

	"zigzag/e2e/harness"
)

func TestAnEditOutlastsASlowReloadThatBeganBeforeItsAnswer(t *testing.T) {
	t.Parallel()
	server, err := url.Parse(harness.Serve(t).URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(server)
	slow := harness.Listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			time.Sleep(time.Second) // the old page meanwhile gets its answer, and writes its address
		}
		proxy.ServeHTTP(w, r)
	}))
	tab := harness.Open(t, harness.Projector, slow+"/?f=x^2%2By^2&at=3")
	settle(tab, "")
	// The second edit of a gesture replaces its entry of the history.
	tab.Type("[data-formula]", "x^2+2y^2")
	settle(tab, "2y%5E2")
	tab.Run(`window.beforeReload = true, document.execCommand("insertText", false, "+x"), requestAnimationFrame(() => location.reload())`)
	tab.Await(`!window.beforeReload && document.querySelector("#plot[data-painted]")`)
	settle(tab, "2y%5E2%2Bx&")
	tab.AwaitValue("[data-formula]", "x^2+2y^2+x")
}
