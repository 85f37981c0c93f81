package sitefolder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"zigzag/surfaces/base/msg"
)

func export(t *testing.T, version string, lessons ...string) *Site {
	s, err := New("static/" + version)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	s.Add("index.html", []byte(version))
	s.Add("static/"+version+"/engine", []byte(version))
	for _, lesson := range lessons {
		s.Add("lessons/"+lesson+"/index.html", []byte(lesson))
	}
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// put writes a file of the user's.
func put(t *testing.T, folder, name string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
	must(t, os.WriteFile(filepath.Join(folder, name), []byte("mine"), 0o600))
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	found := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != recordName {
			text, _ := os.ReadFile(filepath.Join(folder, name))
			found[name] = string(text)
		}
		return err
	}))
	return found
}

func TestLaterExportsRemoveOnlyTheirOwnFilesAndKeepOneOlderEngine(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "syllabus.html")
	must(t, export(t, "1", "gone", "edited", "shared").Write(folder))
	put(t, folder, "lessons/edited/index.html")
	put(t, folder, "lessons/shared/notes.txt")
	for _, version := range []string{"2", "3", "3"} {
		must(t, export(t, version).Write(folder))
	}
	want := map[string]string{
		"syllabus.html": "mine", "lessons/edited/index.html": "mine", "lessons/shared/notes.txt": "mine",
		"index.html": "3", "static/2/engine": "2", "static/3/engine": "3",
	}
	if got := contents(t, folder); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if _, err := os.Stat(filepath.Join(folder, "lessons", "gone")); err == nil {
		t.Error("an empty folder was left")
	}
}

func TestNothingIsWrittenOverAnotherFile(t *testing.T) {
	for name, c := range map[string]struct {
		earlier     bool
		file, named string
	}{
		"a page of the user's":        {false, "index.html", "index.html"},
		"a page that the user edited": {true, "index.html", "index.html"},
		"a file in place of a folder": {false, "lessons", "lessons/a/index.html"},
		"a folder in place of a file": {false, "index.html/x", "index.html"},
		"a damaged record":            {true, recordName, recordName},
	} {
		folder := t.TempDir()
		if c.earlier {
			must(t, export(t, "1").Write(folder))
		}
		put(t, folder, c.file)
		before := contents(t, folder)
		err := export(t, "2", "a").Write(folder)
		if _, isText := errors.AsType[msg.Text](err); !isText || !strings.Contains(err.Error(), c.named) || !maps.Equal(before, contents(t, folder)) {
			t.Errorf("%s: error %v, and the folder holds %v", name, err, contents(t, folder))
		}
	}
}

func TestASiteKeepsItsFilesOutOfMemory(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const files, size = 16, 1 << 20
	s, before := export(t, "1"), heap()
	for i := range files {
		s.Add(fmt.Sprint(i), bytes.Repeat([]byte{byte(i)}, size))
	}
	if grown := heap() - before; grown > size {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	folder := t.TempDir()
	must(t, s.Write(folder))
	written := contents(t, folder)
	for i := range files {
		if written[fmt.Sprint(i)] != strings.Repeat(string(rune(i)), size) {
			t.Errorf("file %d has changed", i)
		}
	}
}
