package cli

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zigzag/surfaces/base/msg"
)

func TestFigureWritesTheFileThatIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "zigzag.SVG")
	var out bytes.Buffer
	err := Figure(t.Context(), []string{"-size", "640x480", "https://example.org/z/?run=bfgs", "-o", path}, Terminal{&out, &out})
	if err != nil || out.Len() > 0 {
		t.Fatal(err, out.String())
	}
	for _, args := range [][]string{
		{"run=bfgs"}, {"run=bfgs", "-o", path + ".bmp"}, {"run=bfgs", "-o", path, "-size", "1x1"},
		{"run=nothing", "-o", path}, {"run=bfgs", "-o", filepath.Join(path, "a.svg")},
	} {
		if _, badInput := errors.AsType[msg.Text](Figure(t.Context(), args, Terminal{&out, &out})); !badInput {
			t.Errorf("%v was not refused", args)
		}
	}
	file, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(file), `width="640" height="480"`) || !strings.Contains(string(file), "run=bfgs") {
		t.Errorf("%v: %.600s", err, file)
	}
}
