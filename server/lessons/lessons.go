// Package lessons reads lessons: Markdown files whose steps each have a link.
//
// A file is parsed by goldmark, with the extensions listed in markdown.go. Its syntax tree is
// checked, cut into sections at the headings, and rendered. A Lesson holds all that it shows,
// images included, and never changes once it is read.
package lessons

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"sync"

	"zigzag/server/protocol"
	"zigzag/templates"
)

// Lesson is a few experiments, and the text that goes with them in one language or more.
type Lesson struct {
	Slug  string
	Steps []Step
	// Cover is the link whose figure stands for the lesson.
	Cover string
	// Images are those that its text shows, by name.
	Images map[string]*Image
	// ImageBytes is the most that one language's text shows, with each image as often as it appears.
	ImageBytes int
	// Version changes whenever one of its files or images does.
	Version string

	main         *Text
	translations map[string]*Text
}

// Step is what a step shows.
type Step struct {
	Link string
	// Predict holds the run at its start, and hides whatever would tell how it ends.
	Predict bool
	// Question is nil unless the step asks one. Checked says that the engine gives or has confirmed its answer.
	Question *protocol.Question
	Checked  bool
	// Advance is how many presses of a clicker move the run, before one turns to the next step.
	Advance int
}

// Text is a lesson's text in one language.
type Text struct {
	// Lang is empty if the file's name does not say.
	Lang string
	// Part, unless it is empty, heads this lesson and those after it in the gallery.
	Part    string
	Title   Passage
	Summary Passage
	Steps   []StepText
}

// StepText is a step's text.
type StepText struct {
	Heading, Body Passage
	// Choices and Why are its question's. Why is shown once there is an answer.
	Choices []Passage
	Why     Passage
}

// Passage is Markdown that has been rendered.
type Passage struct {
	HTML template.HTML
	// Plain has no markup, and its formulas are bare TeX.
	Plain string
}

// In gives the lesson's text in a language or, if it has no such translation, as it was written.
func (l *Lesson) In(lang string) *Text { return cmp.Or(l.translations[lang], l.main) }

// Course is lessons in teaching order.
type Course []*Lesson

// Find returns a lesson's index, or −1.
func (c Course) Find(slug string) int {
	slug = slugOf(slug)
	return slices.IndexFunc(c, func(l *Lesson) bool { return l.Slug == slug })
}

// Version changes whenever a lesson does, or comes, goes or moves.
func (c Course) Version() string {
	hash := sha256.New()
	for _, lesson := range c {
		hash.Write([]byte(lesson.Slug + " " + lesson.Version))
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// BuiltIn gives the lessons that come with Zigzag.
var BuiltIn = sync.OnceValue(func() Course {
	reader := builtInReader()
	reader.skipChecks = true // the tests try them
	course, problems := reader.read()
	if problems.Fatal() {
		panic(problems) // the files are embedded, and the tests read them
	}
	return course
})

func builtInReader() *folderReader {
	files, _ := fs.Sub(templates.Files, "lessons")
	return &folderReader{path: "lessons", files: files, images: files}
}

// With puts a lecturer's lessons first. One that has the slug of a lesson in c takes its place.
func (c Course) With(own Course) Course {
	var added Course
	c = slices.Clone(c)
	for _, lesson := range own {
		if i := c.Find(lesson.Slug); i >= 0 {
			c[i] = lesson
		} else {
			added = append(added, lesson)
		}
	}
	return append(added, c...)
}
