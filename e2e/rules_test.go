package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"zigzag/e2e/harness"
)

func TestAStudentTypesMomentumFromTheDefaultPage(t *testing.T) {
	t.Parallel()
	const box = `[data-rule="1"]`
	server := harness.Serve(t)
	for name, screen := range map[string]harness.Screen{"projector": harness.Projector, "phone": harness.Phone} {
		tab := harness.Open(t, screen, server.URL)
		tab.Choose(`[data-method="1"]`, "+rule:mine")
		tab.Await(`document.querySelector(%q).value === "w = w - eta*g"`, box)
		tab.Screenshot("rule-new-" + name)

		tab.Type(box, "v = beta*v - eta*g\rw = w + v")
		tab.Await(`/def=mine:v.*run=mine,eta:[\d.]+,beta:0.9/.test(location.href)`)
		tab.Await(`document.querySelectorAll('[data-run="1"] input[type="range"]').length === 2`)
		tab.Await(`document.querySelector('[data-run="1"] .reading .katex')?.textContent.includes("β")`)
		tab.Screenshot("rule-momentum-" + name)

		// A slip is pointed at, and the last good run stays.
		tab.Do(chromedp.KeyEvent("*H"))
		tab.AwaitText(`[data-run="1"] .problem mark`, "v*H")
		tab.Await(`/def=mine:v.*%%2B%%20v&run=mine,eta:[\d.]+,beta:0.9/.test(location.href)`)
		tab.Screenshot("rule-slip-" + name)
		harness.Eval[bool](tab, `(document.activeElement.blur(), true)`)
		tab.Await(`document.activeElement === document.body && document.querySelectorAll('[data-run="1"] input[type="range"]').length === 2`)
		tab.AwaitText(`[data-run="1"] .problem mark`, "v*H")
		tab.Await(`/def=mine:v.*%%2B%%20v&run=mine,eta:[\d.]+,beta:0.9/.test(location.href)`)
		tab.Type(box, "v = beta*v - eta*g\rw = w + v")
		tab.Await(`!document.querySelector('[data-run="1"] .problem mark')`)

		// The rule outlasts a reload, and a change of mind.
		tab.Do(chromedp.Reload())
		tab.Await(`document.querySelector(%q)?.value.endsWith("w = w + v")`, box)
		tab.Choose(`[data-method="1"]`, "adam")
		tab.Await(`/run=adam/.test(location.href) && !/def=/.test(location.href)`)
		tab.Choose(`[data-method="1"]`, "mine")
		tab.Await(`/def=mine:v.*run=mine/.test(location.href)`)
	}
}

func TestABuiltInMethodOpensAsARuleWithItsSettings(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	tab := harness.Open(t, harness.Projector, server.URL+"/?surface=rosenbrock&run=adam,eta:0.3,schedule:cosine,period:50&run=bfgs,search:wolfe&at=2&panel=why")
	tab.Click(`[data-more="1."]`)
	tab.Click(`[data-run="1"] [data-action="edit-rule"]`)
	tab.Await(`/run=my-adam,eta:0.3,period:50,beta1:0.9,beta2:0.999,eps:1e-8/.test(location.href)`)
	tab.Await(`document.querySelectorAll("#panels .equation").length === 6 && !document.querySelector(".katex-error")`)
	tab.Screenshot("rule-adam")

	tab.Click(`[data-more="2."]`)
	tab.AwaitText(`[data-run="2"] .more`, "only the exact line search")
	tab.Click(`[data-run="2"] [data-action="edit-rule"]`)
	tab.Await(`document.querySelector('[data-rule="2"]').value.startsWith("# A rule has only the exact")`)
	tab.Await(`document.querySelectorAll("#panels .equation").length === 7 && !document.querySelector(".katex-error")`)
	tab.Screenshot("rule-bfgs")

	tab.Do(chromedp.Navigate(server.URL + "/reference#adam"))
	tab.AwaitText("#adam .pseudocode", "m_hat = m/(1 - beta1^k)")
	tab.Screenshot("rule-reference")
}

func TestAFilterOpensAsARuleWhoseBatchLastsWhileThereAreSamples(t *testing.T) {
	t.Parallel()
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?surface=regression&run=lms")
	tab.Click(`[data-more="1."]`)
	tab.Click(`[data-run="1"] [data-action="edit-rule"]`)
	tab.Await(`/run=my-lms,eta:0.05,batch:1/.test(location.href)`)
	tab.Choose("[data-surface]", "neuron")
	tab.Await(`/surface=neuron.*run=my-lms.*batch:1/.test(location.href)`)
	tab.Choose("[data-surface]", "rosenbrock")
	tab.Await(`/surface=rosenbrock.*run=my-lms/.test(location.href) && !/batch/.test(location.href)`)
}
