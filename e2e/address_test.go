package e2e

import (
	"testing"

	"zigzag/e2e/harness"
)

func TestARefusedAddressStaysThroughAReloadAndOpensOnceItIsCorrected(t *testing.T) {
	t.Parallel()
	address := harness.Serve(t).URL + "/?surface=beale&run=gd"
	tab := harness.Open(t, harness.Projector, address+"&camera=1")
	tab.AwaitText("[data-notice]", "camera")
	tab.Await(`"settled" in document.documentElement.dataset`)
	tab.Reload()
	tab.Await(`"settled" in document.documentElement.dataset`)
	tab.AwaitText("[data-notice]", "camera")
	tab.Visit(address)
	tab.Await(`location.search.includes("v=1&surface=beale")`)
}
