package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// newBar shows progress on standard error, if that is a terminal, and wipes it when done.
func newBar(total int, t Terminal) *progressbar.ProgressBar {
	screen := io.Discard
	if file, ok := t.Err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		screen = file
	}
	return progressbar.NewOptions(total, progressbar.OptionSetWriter(screen), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
