package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows a bar, if standard error is a terminal, for work whose share done is reported.
func (t Terminal) progress(what string) (report func(done float64), finish func()) {
	const whole = 1000
	file, ok := t.Err.(*os.File)
	bar := progressbar.NewOptions(whole,
		progressbar.OptionSetVisibility(ok && term.IsTerminal(int(file.Fd()))), progressbar.OptionSetWriter(t.Err),
		progressbar.OptionSetDescription(what), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return func(done float64) { _ = bar.Set(int(done * whole)) }, func() { _ = bar.Finish() }
}
