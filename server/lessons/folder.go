package lessons

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
)

const (
	maxFileSize = 256 << 10
	// maxSlugSize leaves room for a step's number in the messages of a class.
	maxSlugSize = 180
)

var (
	orderPrefix = regexp.MustCompile(`^\d+[-_. ]+`)
	slugWord    = regexp.MustCompile(`[\pL\pM\pN]+`)
	// otherMarkdown matches the names that editors and other tools give to Markdown files.
	otherMarkdown = regexp.MustCompile(`\.(md\.(txt|rtf|docx?)|markdown|mdown|mkd|qmd|rmd|mdx)$`)

	errTooLarge = errors.New("the file is too large")
)

func slugOf(name string) string {
	return strings.Join(slugWord.FindAllString(norm.NFC.String(strings.ToLower(name)), -1), "-")
}

// file is one language of one lesson.
type file struct{ name, slug, lang string }

// folderReader reads a folder once.
type folderReader struct {
	path string
	// files may follow a link out of the folder, and images may not.
	files, images fs.FS
	// checkTeX may be nil.
	checkTeX func(tex string, displayed bool) error
	// skipChecks leaves the questions' answers untried against the engine.
	skipChecks bool

	// loaded has each image that a lesson asked for, by its path, even if it could not be read.
	loaded     map[string]loadedImage
	imageBytes int
	// slugs lists every lesson that has a file, broken or not, in order.
	slugs    []string
	problems Problems
}

// read returns the lessons that have no fatal problem, and the problems of all.
func (r *folderReader) read() (Course, Problems) {
	r.loaded = map[string]loadedImage{}
	var course Course
	groups, err := r.listFiles()
	if err == nil && len(groups) == 0 {
		err = msg.T("There is no lesson in this folder. A lesson is a file whose name ends in .md.")
	}
	if err != nil {
		return nil, append(r.problems, Problem{Path: r.path, Text: msg.Of(err), Fatal: true})
	}
	for _, group := range groups {
		r.slugs = append(r.slugs, group[0].slug)
		lesson, problems := r.readLesson(group)
		if r.problems = append(r.problems, problems...); !problems.Fatal() {
			course = append(course, lesson)
		}
	}
	return course, r.problems
}

func unreadableFolder(err error) msg.Text {
	return msg.T("Cannot read the folder of lessons ({problem}).", "problem", cause(err))
}

// cause leaves out the path that the operating system puts in an error.
func cause(err error) string { return cmp.Or(errors.Unwrap(err), err).Error() }

// listFiles groups the files by lesson, in the order of their names, each lesson's main file first.
func (r *folderReader) listFiles() ([][]file, error) {
	entries, err := fs.ReadDir(r.files, ".")
	if err != nil {
		return nil, unreadableFolder(err)
	}
	order := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return order.CompareString(a.Name(), b.Name()) })
	var groups [][]file
	for _, entry := range entries {
		stem, isMarkdown := strings.CutSuffix(strings.ToLower(entry.Name()), ".md")
		if entry.IsDir() || stem == "readme" || strings.IndexAny(stem, "._~") == 0 {
			continue
		}
		if !isMarkdown {
			if otherMarkdown.MatchString(stem) {
				r.problems = append(r.problems, Problem{Path: filepath.Join(r.path, entry.Name()), Line: 1,
					Text: msg.T("This file was left out: a lesson’s name ends in .md.")})
			}
			continue
		}
		f := file{name: entry.Name()}
		if lang := strings.TrimPrefix(filepath.Ext(stem), "."); slices.Contains(experiment.Languages, lang) {
			f.lang, stem = lang, strings.TrimSuffix(stem, "."+lang)
		}
		f.slug = slugOf(orderPrefix.ReplaceAllString(stem, ""))
		switch i := slices.IndexFunc(groups, func(group []file) bool { return group[0].slug == f.slug }); {
		case i < 0:
			groups = append(groups, []file{f})
		case f.lang == "" && groups[i][0].lang != "":
			groups[i] = slices.Insert(groups[i], 0, f)
		default:
			groups[i] = append(groups[i], f)
		}
	}
	return groups, nil
}

func (r *folderReader) readLesson(group []file) (*Lesson, Problems) {
	lesson := &Lesson{Slug: group[0].slug, Images: map[string]*Image{}, translations: map[string]*Text{}}
	var problems Problems
	version, mainMacros := sha256.New(), macros{}
	for i, f := range group {
		d := &document{file: f, folder: r, lesson: lesson, macros: maps.Clone(mainMacros)}
		switch twin := slices.IndexFunc(group, func(other file) bool { return other.lang == f.lang }); {
		case f.slug == "" || len(f.slug) > maxSlugSize:
			d.fail(0, msg.T("The file’s name is the lesson’s address: give it a short one, with a letter or a digit in it."))
		case twin < i:
			d.fail(0, msg.T("This lesson and “{other}” would have the same address. Rename one of them.", "other", group[twin].name))
		default:
			lesson.translations[f.lang] = d.read(i == 0)
		}
		if i == 0 {
			lesson.main, mainMacros = lesson.translations[f.lang], d.macros
		}
		version.Write(d.source)
		slices.SortStableFunc(d.problems, func(a, b Problem) int { return a.Line - b.Line })
		problems = append(problems, d.problems...)
	}
	version.Write([]byte(strings.Join(slices.Sorted(maps.Keys(lesson.Images)), " ")))
	lesson.Version = fmt.Sprintf("%.8x", version.Sum(nil))
	return lesson, problems
}

func readFile(files fs.FS, name string, limit int64) ([]byte, error) {
	// Opening a named pipe would wait for ever.
	if info, err := fs.Stat(files, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	opened, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close() //nolint:errcheck // it is only read
	data, err := io.ReadAll(io.LimitReader(opened, limit+1))
	if int64(len(data)) > limit {
		return nil, errTooLarge
	}
	return data, err
}
