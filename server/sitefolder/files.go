package sitefolder

import (
	"errors"
	"os"
	"sync"
)

// Site is a set of files, which must be closed. They wait in one temporary file, since each step of
// a lesson has a page with all its steps, and so a site can be far larger than its lessons.
type Site struct {
	// Assets is the folder of the scripts and the engine. Its name changes whenever they do, so a
	// page that a browser has kept never meets a newer engine.
	Assets string

	mu        sync.Mutex
	temporary *os.File
	size      int64
	// files holds each by its path, with slashes.
	files map[string]file
	// err is the first failure to keep a file. Write reports it.
	err error
}

type file struct {
	offset, size int64
	checksum     string
}

// New returns a site with no files.
func New(assets string) (*Site, error) {
	temporary, err := os.CreateTemp("", "zigzag-site-")
	if err != nil {
		return nil, explain(err)
	}
	return &Site{Assets: assets, temporary: temporary, files: map[string]file{}}, nil
}

// Add adds a file, unless the site has one of that name. Several goroutines may call it.
func (s *Site) Add(name string, content []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, added := s.files[name]; added || s.err != nil {
		return
	}
	s.files[name] = file{s.size, int64(len(content)), checksum(content)}
	s.size += int64(len(content))
	_, s.err = s.temporary.Write(content)
}

func (s *Site) read(name string) ([]byte, error) {
	content := make([]byte, s.files[name].size)
	_, err := s.temporary.ReadAt(content, s.files[name].offset)
	return content, err
}

// Close removes the temporary file.
func (s *Site) Close() error { return errors.Join(s.temporary.Close(), os.Remove(s.temporary.Name())) }
