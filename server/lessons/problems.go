package lessons

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"zigzag/surfaces/base/msg"
)

// Problem is a mistake in a lesson's file.
type Problem struct {
	// Slug is the lesson's, or empty for a problem of the folder.
	Slug string
	// Path is the file's, beginning with the folder as the user named it.
	Path string
	// Line counts from 1. It is 0 for a problem of the folder.
	Line int
	Text msg.Text
	// Fatal says that the lesson cannot be shown. Otherwise it opens, and this is a warning.
	// Whatever an earlier release opened must never become fatal.
	Fatal bool
}

// Place names the file and the line, without the folder, which is not for a page's readers to see.
func (p Problem) Place() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprint(filepath.Base(p.Path), ":", p.Line)
}

func (p Problem) Error() string {
	text := p.Text.Error()
	if !p.Fatal {
		text = "warning: " + text
	}
	if p.Line == 0 {
		return p.Path + ": " + text
	}
	return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, text)
}

// Unwrap marks a problem as bad input.
func (p Problem) Unwrap() error { return p.Text }

// Problems are in the order of their files and lines.
type Problems []Problem

// Fatal reports whether any of them is.
func (ps Problems) Fatal() bool {
	return slices.ContainsFunc(ps, func(p Problem) bool { return p.Fatal })
}

// Error gives one line for each problem.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap gives the first problem.
func (ps Problems) Unwrap() error { return ps[0] }
