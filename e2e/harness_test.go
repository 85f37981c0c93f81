package e2e

import (
	"testing"

	"zigzag/e2e/harness"
)

func TestATestsClickFollowsAButtonThatMoves(t *testing.T) {
	t.Parallel()
	tab := harness.NewTab(t, harness.Projector)
	// The buttons change places just after the first has been measured.
	tab.Run(`window.clicked = [], document.body.innerHTML = "<button id=a>A</button><button id=b>B</button>",
		document.body.onclick = (event) => clicked.push(event.target.id),
		a.scrollIntoView = () => queueMicrotask(() => document.body.append(a))`)
	tab.Click("#a")
	if clicked := harness.Eval[string](tab, "clicked.join()"); clicked != "a" {
		t.Errorf("the page saw clicks on %q", clicked)
	}
}
