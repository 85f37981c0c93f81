//go:build linux

package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"zigzag/e2e/harness"
)

// noiseImage returns a PNG file of just so many bytes, which cannot be compressed. Readers ignore what follows its end.
func noiseImage(t *testing.T, seed byte, size int) []byte {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 30, 20))); err != nil {
		t.Fatal(err)
	}
	file := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(file)
	copy(file, picture.Bytes())
	return file
}

func TestASiteWithTheMostImagesFitsInMemoryAndItsFilesHoldThem(t *testing.T) {
	lessons, folder := t.TempDir(), t.TempDir()
	var images [][]byte
	for i := range byte(8) {
		images = append(images, noiseImage(t, i, 8<<20))
		save(t, filepath.Join(lessons, fmt.Sprint(i, ".png")), images[i])
	}
	for i := range 4 {
		save(t, filepath.Join(lessons, fmt.Sprintf("own%d.md", i)),
			fmt.Appendf(nil, "# Own\n\n## One\nlink: run=gd\n\n![](%d.png)\n\n## Two\n![](%d.png)\n", 2*i, 2*i+1))
	}
	if refused, message := runCapped(t, "site", "-o", folder, "-lessons", lessons, "-no-builtin-lessons"); refused || message != "" {
		t.Fatalf("%.500s", message)
	}
	tab := harness.Open(t, harness.Projector, harness.Listen(t, harness.FileServer(t, folder, "/course"))+"/course/lessons/own3/")
	tab.Centre(".steps[aria-live]")
	tab.Press("share")
	file := string(download(t, tab, `[data-download="html"]`))
	for i, picture := range images {
		if held := strings.Contains(file, `src="data:image/png;base64,`+base64.StdEncoding.EncodeToString(picture)+`"`); held != (i >= 6) {
			t.Errorf("the last lesson's file holds image %d: %v", i, held)
		}
	}
}
