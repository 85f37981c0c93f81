package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-chi/chi/v5"

	"zigzag/server/lessons"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

func lessonPath(lesson *lessons.Lesson) string { return "/lessons/" + url.PathEscape(lesson.Slug) }

func stepPath(lesson *lessons.Lesson, number int) string {
	return fmt.Sprint(lessonPath(lesson), "/", number)
}

func imagePath(image *lessons.Image) string { return "/lesson-images/" + image.Name }

// card is a lesson in the gallery.
type card struct {
	*lessons.Text
	Slug, Path, Picture string
	// Number is 0 for a lecturer's own lesson.
	Number int
}

type galleryView struct {
	Parts []galleryPart
	Watch *folderWatch
}

type galleryPart struct {
	Name  string
	Cards []card
}

func (s *Server) galleryPage(w http.ResponseWriter, r *http.Request) error {
	p, err := s.newTextPage(r, "/lessons", msg.T("Lessons"),
		msg.T("Short lessons beside a live plot: predict, run, see why, then try it yourself."))
	if err != nil {
		return err
	}
	var parts []galleryPart
	builtIn := s.config.Lessons.BuiltIn()
	course, _ := s.config.Lessons.Current()
	for _, lesson := range course {
		text, place := lesson.WithImagesAt(p.Lang, s.locatorOf(r).image), builtIn.Find(lesson.Slug)
		part := text.Part
		if place >= 0 {
			part = builtIn[place].In(p.Lang).Part
		}
		if len(parts) == 0 || part != "" && part != parts[len(parts)-1].Name {
			parts = append(parts, galleryPart{Name: cmp.Or(part, p.language.Translate(msg.T("Lessons of this course")))})
		}
		last := &parts[len(parts)-1]
		last.Cards = append(last.Cards, card{text, lesson.Slug, lessonPath(lesson), p.Thumbnail(lesson.Cover), place + 1})
	}
	p.Content = galleryView{parts, s.folderWatch("", course.Version(), p.Lang)}
	return s.render(w, "lessons.html", p)
}

// lessonView is a lesson, open at one of its steps.
type lessonView struct {
	*lessons.Text
	Slug    string
	Steps   []stepView
	Current stepView
	// Last says that the gallery comes after it.
	Last  bool
	Watch *folderWatch
}

type stepView struct {
	lessons.Step
	lessons.StepText
	Number  int
	Current bool
	// Path is its address; Back and Next, which may be those of other lessons or of the gallery, are its neighbours'.
	Path, Back, Next string
}

// QuestionJSON is the step's question as the page reads it.
func (v stepView) QuestionJSON() (string, error) {
	text, err := json.Marshal(v.Question)
	return string(text), err
}

// openLesson finds the lesson and the step that a request names.
func (s *Server) openLesson(r *http.Request, lang string) (*lessons.Lesson, *lessonView, bool) {
	course, _ := s.config.Lessons.Current()
	slug := pathParam(r, "slug")
	place := course.Find(slug)
	number, _ := strconv.Atoi(cmp.Or(chi.URLParam(r, "step"), "1"))
	if place < 0 || number < 1 || number > len(course[place].Steps) {
		return nil, nil, false
	}
	lesson := course[place]
	paths := []string{"/lessons"}
	if place > 0 {
		paths[0] = stepPath(course[place-1], len(course[place-1].Steps))
	}
	for i := range lesson.Steps {
		paths = append(paths, stepPath(lesson, i+1))
	}
	after := "/lessons"
	if place+1 < len(course) {
		after = lessonPath(course[place+1])
	}
	paths = append(paths, after)
	view := &lessonView{
		Text: lesson.WithImagesAt(lang, s.locatorOf(r).image), Slug: lesson.Slug, Last: place+1 == len(course),
		Watch: s.folderWatch(lesson.Slug, lesson.Version, lang),
	}
	for i, step := range lesson.Steps {
		view.Steps = append(view.Steps, stepView{step, view.Text.Steps[i], i + 1, i+1 == number, paths[i+1], paths[i], paths[i+2]})
	}
	view.Current = view.Steps[number-1]
	return lesson, view, true
}

// lessonPage serves a lesson with a template: the whole page, or the one step that a class is on.
func (s *Server) lessonPage(template string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		lesson, view, found := s.openLesson(r, languageOf(r).ID)
		if !found {
			return s.unknownLesson(w, r)
		}
		kept := keptQuery(r)
		p, err := s.newPage(r, protocol.LessonMode, view.Current.Link+"&"+kept.Encode())
		if err != nil {
			return err
		}
		p.Title, p.Description = view.Title.Plain+" · Zigzag", view.Summary.Plain
		p.URL, p.Image = p.origin+view.Current.Path, p.preview(lesson.Cover)
		p.Content = view
		return s.render(w, template, p)
	}
}
