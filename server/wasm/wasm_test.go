package wasm

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"zigzag/engine/experiment"
	"zigzag/static"
)

func TestTheEngineHoldsNothingHeavyOrOfTheServers(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./core")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	packages := strings.Fields(string(out))
	if err != nil || !slices.Contains(packages, "zigzag/server/handlers") {
		t.Fatalf("error %v, packages %v", err, packages)
	}
	for _, heavy := range []string{
		"net", "log/slog", "crypto/tls", "github.com/dop251/goja", "github.com/yuin/goldmark", "golang.org/x/text/language", "golang.org/x/image/font/sfnt",
		"gonum.org/v1/gonum/mat", "gonum.org/v1/gonum/stat", "gonum.org/v1/gonum/optimize", "gonum.org/v1/gonum/mathext",
		"zigzag/static", "zigzag/templates", "zigzag/server/class", "zigzag/server/lessons",
	} {
		if slices.Contains(packages, heavy) {
			t.Errorf("the engine imports %s", heavy)
		}
	}
}

func TestTheEngineIsSmallEnoughForAPhone(t *testing.T) {
	const most = 2_500_000
	size := func(name string) int {
		content, err := static.Files.ReadFile(name)
		if err != nil {
			t.Fatalf("%v: build the engine with 'make generate'", err)
		}
		return len(content)
	}
	for _, language := range experiment.Languages[1:] {
		if all := size(static.Engine) + size("engine/worker.js") + size("engine/words-"+language+".xz.bin"); all > most {
			t.Errorf("the engine, its script and its words in %s are %d bytes, and may be %d", language, all, most)
		}
	}
}
