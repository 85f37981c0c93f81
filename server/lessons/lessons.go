// Package lessons reads lessons: Markdown files whose steps each have a link.
package lessons

import (
	"cmp"
	"html/template"
	"io/fs"
	"os"
	"slices"
	"sync"

	"zigzag/surfaces/base/msg"
	"zigzag/templates"
)

// Lesson is a few experiments, and the words that go with them in one language or more.
type Lesson struct {
	Slug  string
	Steps []Step
	// Cover is the link whose figure stands for the lesson.
	Cover string

	main         *Text
	translations map[string]*Text
}

// Step is what a step shows.
type Step struct {
	Link string
	// Predict holds the run at its start, and hides whatever would tell how it ends.
	Predict bool
}

// Text is a lesson's words in one language.
type Text struct {
	// Lang is empty if the file's name does not say.
	Lang string
	// Part, unless it is empty, heads this lesson and those after it in the gallery.
	Part    string
	Title   Passage
	Summary Passage
	Steps   []StepText
}

// StepText is a step's words.
type StepText struct{ Heading, Body Passage }

// Passage is Markdown that has been rendered.
type Passage struct {
	HTML template.HTML
	// Plain has no markup, and its formulas are bare TeX.
	Plain string
}

// In gives the lesson's words in a language or, if it has no such translation, as they were written.
func (l *Lesson) In(lang string) *Text { return cmp.Or(l.translations[lang], l.main) }

// Shelf is lessons in teaching order.
type Shelf []*Lesson

// Find returns a lesson's place, or −1.
func (s Shelf) Find(slug string) int {
	slug = slugOf(slug)
	return slices.IndexFunc(s, func(l *Lesson) bool { return l.Slug == slug })
}

// BuiltIn gives the lessons that come with Zigzag.
var BuiltIn = sync.OnceValue(func() Shelf {
	const folder = "lessons"
	files, _ := fs.Sub(templates.Files, folder)
	shelf, err := read(files, folder)
	if err != nil {
		panic(err) // the files are embedded, and the tests read them
	}
	return shelf
})

// ReadOwn reads a lecturer's folder. Its error names every broken file, with the line at fault.
func ReadOwn(folder string) (Shelf, error) {
	shelf, err := read(os.DirFS(folder), folder)
	if err == nil && len(shelf) == 0 {
		err = msg.T("There is no lesson in “{folder}”. A lesson is a file whose name ends in .md.", "folder", folder)
	}
	return shelf, err
}

// With puts a lecturer's lessons first. One that has the slug of a lesson on the shelf takes its place.
func (s Shelf) With(own Shelf) Shelf {
	var added Shelf
	s = slices.Clone(s)
	for _, lesson := range own {
		if place := s.Find(lesson.Slug); place >= 0 {
			s[place] = lesson
		} else {
			added = append(added, lesson)
		}
	}
	return append(added, s...)
}
