package cli

import (
	"bytes"
	"errors"
	"io"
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

func TestFigureSaysWhatItLeavesOutOrCannotShow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.pdf")
	var out bytes.Buffer
	if err := Figure(t.Context(), []string{"run=gd&map=sweep", "-o", path}, Terminal{&out, &out}); err != nil || !strings.Contains(out.String(), "stage=map") {
		t.Errorf("a sweep beside the plot: %v, %q", err, out.String())
	}
	if err := Figure(t.Context(), []string{"camera=0,30,4&lang=es", "-o", path}, Terminal{&out, &out}); err == nil || !strings.Contains(err.Error(), "vista 3D") {
		t.Errorf("3-D: %v", err)
	}
}

func TestRunAndMapPrintTheFormatThatIsNamed(t *testing.T) {
	for _, c := range []struct {
		command      Command
		format, want string
	}{
		{Run, "table", "Gradient descent"}, {Run, "CSV", "run,method,k,"}, {Run, "json", `"runs":[`},
		{Map, "table", "100.0%"}, {Map, "csv", "start.x,start.y,"}, {Map, "json", `"cells":[`},
	} {
		var out bytes.Buffer
		err := c.command(t.Context(), []string{"run=gd&steps=1&map=basins,n:2", "-format", c.format}, Terminal{&out, &out})
		if err != nil || !strings.Contains(out.String(), c.want) {
			t.Errorf("%s: %v, %s", c.format, err, out.String())
		}
	}
}

func TestALessonsAddressStandsForItsStep(t *testing.T) {
	folder := t.TempDir()
	lesson := "# Own\n\n## First\n\nlink: surface=beale&run=gd&at=1\n\n## Second\n\nlink: surface=camel&run=cg&at=1\n"
	if err := os.WriteFile(filepath.Join(folder, "own.md"), []byte(lesson), 0o600); err != nil {
		t.Fatal(err)
	}
	path, terminal := filepath.Join(t.TempDir(), "a.svg"), Terminal{io.Discard, io.Discard}
	for link, want := range map[string]string{
		"lessons/own":                                     "surface=beale",
		"http://127.0.0.1:8080/lessons/own/2":             "surface=camel",
		"https://example.org/lessons/z/lessons/own/2/":    "surface=camel",
		"https://example.org/lessons/own/2/index.html":    "surface=camel",
		"file:///home/ada/a.html#/lessons/own/2":          "surface=camel",
		"lessons/own/2?at=2&theme=dark":                   "at=2",
		"lessons/own/2?v=1&surface=rosenbrock":            "surface=rosenbrock",
		"https://example.org/?surface=kink&x=lessons/own": "surface=kink",
	} {
		err := Figure(t.Context(), []string{link, "-lessons", folder, "-o", path}, terminal)
		if file, _ := os.ReadFile(path); err != nil || !strings.Contains(string(file), want) {
			t.Errorf("%s gives no %s: %v", link, want, err)
		}
	}
	for _, link := range []string{"lessons/own/3", "lessons/other"} {
		if err := Figure(t.Context(), []string{link, "-lessons", folder, "-o", path}, terminal); err == nil || !strings.Contains(err.Error(), link) {
			t.Errorf("%s: %v", link, err)
		}
	}
	var out bytes.Buffer
	if err := Run(t.Context(), []string{"lessons/zigzag/1", "-format", "json"}, Terminal{&out, &out}); err != nil || !strings.Contains(out.String(), "l2:20") {
		t.Errorf("a built-in lesson: %v, %.300s", err, out.String())
	}
}
