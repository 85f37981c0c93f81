package lessons

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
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
	// maxSlugSize leaves room for a step's number in what a class is told.
	maxSlugSize = 180
)

var (
	orderPrefix = regexp.MustCompile(`^\d+[-_. ]+`)
	slugWord    = regexp.MustCompile(`[\pL\pM\pN]+`)
)

func slugOf(name string) string {
	return strings.Join(slugWord.FindAllString(norm.NFC.String(strings.ToLower(name)), -1), "-")
}

// file is one language of one lesson.
type file struct {
	name, slug, lang string
	// path is how messages name it.
	path string
}

// fault puts a file and a line, from 1, before a problem.
func (f file) fault(line int, problem error) msg.Text {
	return msg.Text{English: "{path}:{line}: {problem}", Args: []any{"path", f.path, "line", line, "problem", msg.Of(problem)}}
}

// listFiles groups a folder's files by lesson, in the order of their names, each lesson's main file first.
func listFiles(files fs.FS, folder string) ([][]file, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, msg.T("Cannot read the folder of lessons “{folder}” ({problem}).", "folder", folder, "problem", cmp.Or(errors.Unwrap(err), err))
	}
	order := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return order.CompareString(a.Name(), b.Name()) })
	var groups [][]file
	for _, entry := range entries {
		stem, isMarkdown := strings.CutSuffix(strings.ToLower(entry.Name()), ".md")
		if !isMarkdown || entry.IsDir() || stem == "readme" || strings.IndexAny(entry.Name(), "._~") == 0 {
			continue
		}
		f := file{name: entry.Name(), path: filepath.Join(folder, entry.Name())}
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

func read(files fs.FS, folder string) (Shelf, error) {
	groups, err := listFiles(files, folder)
	problems := []error{err}
	var shelf Shelf
	for _, group := range groups {
		lesson, err := readLesson(files, group)
		if problems = append(problems, err); err == nil {
			shelf = append(shelf, lesson)
		}
	}
	return shelf, errors.Join(problems...)
}

func readLesson(files fs.FS, group []file) (*Lesson, error) {
	first := group[0]
	if first.slug == "" || len(first.slug) > maxSlugSize {
		return nil, first.fault(1, msg.T("The file’s name is the lesson’s address: give it a short one, with a letter or a digit in it."))
	}
	lesson := &Lesson{Slug: first.slug, translations: map[string]*Text{}}
	for i, f := range group {
		if twin := slices.IndexFunc(group, func(other file) bool { return other.lang == f.lang }); twin < i {
			return nil, f.fault(1, msg.T("This lesson and “{other}” would have the same address. Rename one of them.", "other", group[twin].name))
		}
		source, err := readFile(files, f.name)
		if err != nil {
			return nil, f.fault(1, err)
		}
		sections, err := f.split(source)
		if err == nil && i == 0 {
			err = f.readLinks(lesson, sections)
		} else if err == nil {
			err = f.checkTranslation(lesson, sections)
		}
		if err != nil {
			return nil, err
		}
		lesson.translations[f.lang] = f.words(sections)
	}
	lesson.main = lesson.translations[first.lang]
	return lesson, nil
}

func readFile(files fs.FS, name string) (string, error) {
	opened, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer opened.Close() //nolint:errcheck // it is only read
	source, err := io.ReadAll(io.LimitReader(opened, maxFileSize+1))
	if len(source) > maxFileSize {
		return "", msg.T("A lesson’s file may be 256 KiB at most.")
	}
	return string(source), err
}
