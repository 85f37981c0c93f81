package e2e

import (
	"fmt"
	"testing"

	"zigzag/e2e/harness"
)

// openBusy opens a page whose requests of one type are told "busy", until window.busy is false.
func openBusy(t *testing.T, requestType, link string) *harness.Tab {
	tab := harness.NewTab(t, harness.Projector)
	tab.BeforeEachPage(fmt.Sprintf(`{
		Object.assign(window, { busy: true, busyFor: %q, refused: 0 });
		const send = WebSocket.prototype.send;
		WebSocket.prototype.send = function (text) {
			const { id, type } = JSON.parse(text);
			if (!busy || type !== busyFor) return send.call(this, text);
			const header = JSON.stringify({ type: "error", message: "The server is busy.", retry: 1 });
			new Blob([new Uint32Array([id, 1, header.length]), header]).arrayBuffer().then((data) => {
				this.dispatchEvent(new MessageEvent("message", { data }));
				refused++;
			});
		};
	}`, requestType))
	tab.Visit(harness.Serve(t).URL + "/?" + link)
	return tab
}

func TestPastedDataIsReadOnceABusyServerHasRoom(t *testing.T) {
	t.Parallel()
	tab := openBusy(t, "data", "data=0,1;1,3;2,4&run=gd")
	tab.Press("paste-data")
	pasteData(tab, "1,2\n2,4\n3,7\n4,8")
	tab.AwaitText(".paste .problem", "busy")
	tab.Run("busy = false")
	tab.AwaitText(".paste .result", "Rows read: 4.")
}

func TestPastedIteratesAreReadOnceABusyServerHasRoom(t *testing.T) {
	t.Parallel()
	tab := openBusy(t, "iterates", "run=gd")
	tab.Choose("[data-add-run]", "+iterates")
	pasteIterates(tab, staleDescent(3))
	tab.AwaitText(".paste .problem", "busy")
	tab.Run("busy = false")
	tab.AwaitText(".paste .result", "Iterates read: 4.")
}

func TestThe3DViewOpensOnceABusyServerHasRoom(t *testing.T) {
	t.Parallel()
	tab := openBusy(t, "mesh", "run=gd&camera=-25,38,5&at=3")
	tab.Await("refused > 0")
	tab.Run("busy = false")
	tab.Await(`document.querySelector("[data-three]")`)
}

func TestAPinsNoticeGoesOnceABusyServerHasRoom(t *testing.T) {
	t.Parallel()
	tab := openBusy(t, "none", "run=gd&at=3")
	settle(tab, "run=gd")
	tab.Run(`busyFor = "run"`)
	tab.Press("pin")
	tab.AwaitText("[data-notice]", "busy")
	tab.Run("busy = false")
	tab.Await(`!document.querySelector("[data-notice]")`)
}
