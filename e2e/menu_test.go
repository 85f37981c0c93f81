package e2e

import (
	"testing"

	"zigzag/e2e/harness"
)

func TestAMenuLetsGoOfAChoiceThatIsRefusedWithinOneFrame(t *testing.T) {
	t.Parallel()
	const menu = `[data-method="1"]`
	tab := harness.Open(t, harness.Projector, harness.Serve(t).URL+"/?run=gd&at=3")
	awaitStill(tab)
	tab.Centre(menu)
	// Frames are slower than the server here.
	tab.Run(`(window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 300))`)
	tab.Choose(menu, "em")
	tab.AwaitText(`[data-notice="error"]`, "mixture")
	tab.AwaitValue(menu, "gd")
}
