package lessons

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// checkInterval bounds how often the folder is looked at, however many readers there are.
const checkInterval = 300 * time.Millisecond

// Options say what a Library holds.
type Options struct {
	// Folder has the lecturer's own lessons.
	Folder string
	// NoBuiltIn leaves out the lessons that come with Zigzag.
	NoBuiltIn bool
	// CheckTeX, unless nil, says why the page could not typeset a formula.
	CheckTeX func(tex string, displayed bool) error
}

// Library gives the lessons as they are on disk now. A nil Library has the built-in ones.
type Library struct {
	options Options

	mu       sync.Mutex
	checked  time.Time
	own      Course
	problems Problems
	// images are the paths that the lessons name. stamp describes them and the folder's files.
	images []string
	stamp  string
}

// Open reads a lecturer's folder. If any lesson cannot be shown, the error is all the Problems.
func Open(options Options) (*Library, error) {
	l := &Library{options: options}
	if _, problems := l.Current(); problems.Fatal() {
		return nil, problems
	}
	return l, nil
}

// Current gives the lessons, and what is wrong in their files. A lesson that has been saved with
// a fatal problem stays as it last was.
func (l *Library) Current() (Course, Problems) {
	if l == nil {
		return BuiltIn(), nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.checked) >= checkInterval {
		l.refresh()
		l.checked = time.Now()
	}
	return l.BuiltIn().With(l.own), l.problems
}

// BuiltIn gives the built-in lessons, unless they are left out.
func (l *Library) BuiltIn() Course {
	if l != nil && l.options.NoBuiltIn {
		return nil
	}
	return BuiltIn()
}

func (l *Library) refresh() {
	path := l.options.Folder
	root, err := os.OpenRoot(path)
	if err != nil {
		l.stamp, l.problems = "", Problems{{Path: path, Text: unreadableFolder(err), Fatal: true}}
		return
	}
	defer root.Close() //nolint:errcheck // it is only read
	reader := &folderReader{path: path, files: os.DirFS(path), images: root.FS(), checkTeX: l.options.CheckTeX}
	// The stamp is taken first, so that a file saved during the reading is read again.
	stamp := reader.stamp(l.images)
	if stamp == l.stamp {
		return
	}
	read, problems := reader.read()
	l.stamp, l.problems, l.images = stamp, problems, slices.Sorted(maps.Keys(reader.loaded))
	if len(reader.slugs) == 0 { // the folder is unreadable or empty, as while it is being replaced
		return
	}
	newestFirst := slices.Concat(read, l.own)
	l.own = nil
	for _, slug := range reader.slugs {
		if i := newestFirst.Find(slug); i >= 0 {
			l.own = append(l.own, newestFirst[i])
		}
	}
}

// stamp changes when a file at the top of the folder does, or one of the images.
func (r *folderReader) stamp(images []string) string {
	var stamp strings.Builder
	add := func(files fs.FS, name string) {
		if info, err := fs.Stat(files, name); err == nil {
			fmt.Fprintln(&stamp, name, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	entries, err := fs.ReadDir(r.files, ".")
	fmt.Fprintln(&stamp, err)
	for _, entry := range entries {
		add(r.files, entry.Name())
	}
	for _, name := range images {
		add(r.images, name)
	}
	return stamp.String()
}
