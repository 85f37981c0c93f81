package harness

// Requests waits until the page has sent no request for a while, and returns the types of those
// that it has sent since the last call. The first call on a page starts the count.
func (tab *Tab) Requests() []string {
	tab.t.Helper()
	return Eval[[]string](tab, `(async () => {
		if (!window.sent) {
			const send = WebSocket.prototype.send;
			window.sent = [];
			WebSocket.prototype.send = function (text) {
				sent.push(JSON.parse(text).type);
				send.call(this, text);
			};
		}
		const done = () => "settled" in document.documentElement.dataset && !document.querySelector(".stale:not([hidden])");
		for (let n = -1; n !== sent.length || !done(); await new Promise((resume) => setTimeout(resume, 400))) n = sent.length;
		return sent.splice(0).filter((type) => type !== "ping");
	})()`)
}

// RequestsOfSliderMove moves a slider once, pauses and lets go, and returns the types of the requests that this takes.
func (tab *Tab) RequestsOfSliderMove(name string) []string {
	tab.t.Helper()
	tab.Requests()
	tab.Run(`((slider) => (slider.valueAsNumber -= 9, slider.dispatchEvent(new Event("input"))))(document.querySelector('[data-slider=%q]'))`, name)
	sent := tab.Requests()
	tab.Run(`document.querySelector('[data-slider=%q]').dispatchEvent(new Event("change"))`, name)
	return append(sent, tab.Requests()...)
}
