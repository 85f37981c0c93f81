// Package sitefolder writes an exported site into a folder that may hold other things, such as a course's pages.
package sitefolder

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"zigzag/surfaces/base/msg"
)

// LongestQuery is the longest link that goes after "?" in a site; a longer one goes after "#". Many
// file servers refuse a query past 8 KiB, and some past 2.
const LongestQuery = 2000

const recordName = ".zigzag-site.json"

// record says what earlier exports wrote.
type record struct {
	// Assets is the last export's folder of assets, and the one before it.
	Assets [2]string `json:"assets"`
	// Files holds the checksums that each file may have. It has two while an export is under way.
	Files map[string][]string `json:"files"`
}

func checksum(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }

// Write puts the site in a folder. It replaces or removes only what an earlier export wrote and
// nobody has changed since. If anything else is in its way, it writes nothing.
func (s *Site) Write(folder string) error { return explain(s.write(folder)) }

func explain(err error) error {
	if _, explained := errors.AsType[msg.Text](err); err != nil && !explained {
		return msg.T("Cannot write the site: {problem}", "problem", err.Error())
	}
	return err
}

func (s *Site) write(folder string) error {
	if s.err != nil {
		return s.err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // it holds nothing to save
	o := &output{root, record{Files: map[string][]string{}}}
	if err := o.readRecord(); err != nil {
		return err
	}
	changed, err := o.plan(s)
	if err != nil {
		return err
	}
	if o.Assets[0] != s.Assets {
		o.Assets = [2]string{s.Assets, o.Assets[0]}
	}
	// The record goes first, so that an export that is cut short can be run again.
	if err := o.writeRecord(); err != nil {
		return err
	}
	for _, name := range changed {
		content, err := s.read(name)
		if err != nil {
			return err
		}
		if err := o.replace(name, content); err != nil {
			return err
		}
	}
	if err := o.removeStale(s); err != nil {
		return err
	}
	return o.writeRecord()
}

// output is a folder, and its record.
type output struct {
	root *os.Root
	record
}

func (o *output) readRecord() error {
	text, err := o.root.ReadFile(recordName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && (json.Unmarshal(text, &o.record) != nil || o.Files == nil) {
		return msg.T("“{file}”, the list of what Zigzag wrote here, is damaged. Choose an empty folder.", "file", recordName)
	}
	return err
}

func (o *output) writeRecord() error {
	text, err := json.Marshal(o.record)
	if err != nil {
		return err
	}
	return o.replace(recordName, text)
}

// replace never leaves half a file, which a reader might fetch and the next export would not know.
func (o *output) replace(name string, content []byte) error {
	const partial = ".zigzag-partial"
	if err := errors.Join(o.root.MkdirAll(path.Dir(name), 0o777), o.root.WriteFile(partial, content, 0o666)); err != nil {
		return err
	}
	return o.root.Rename(partial, name)
}

// plan adds the site's files to the record, and lists those to write. The assets come first, so that
// no page ever names one that is not there yet.
func (o *output) plan(s *Site) ([]string, error) {
	var assets, pages, inTheWay []string
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		sum := s.files[name].checksum
		present, err := o.root.ReadFile(name)
		missing := errors.Is(err, fs.ErrNotExist)
		switch {
		case err == nil && checksum(present) == sum:
		case !missing && (err != nil || !slices.Contains(o.Files[name], checksum(present))):
			inTheWay = append(inTheWay, name)
		case strings.HasPrefix(name, s.Assets+"/"):
			assets = append(assets, name)
		default:
			pages = append(pages, name)
		}
		o.Files[name] = append(o.Files[name], sum)
	}
	if len(inTheWay) > 0 {
		return nil, msg.T("Nothing was written, because Zigzag did not write these files, or they have been changed since: {files}. Move them away, or choose another folder.",
			"files", strings.Join(inTheWay[:min(len(inTheWay), 5)], ", "))
	}
	return append(assets, pages...), nil
}

// removeStale removes what only earlier exports needed. The last one's assets stay, for the pages
// that browsers have kept or still have open.
func (o *output) removeStale(s *Site) error {
	for name, sums := range o.Files {
		if f, current := s.files[name]; current {
			o.Files[name] = []string{f.checksum}
			continue
		}
		if o.Assets[1] != "" && strings.HasPrefix(name, o.Assets[1]+"/") {
			continue
		}
		delete(o.Files, name)
		if present, err := o.root.ReadFile(name); err != nil || !slices.Contains(sums, checksum(present)) {
			continue
		}
		if err := o.root.Remove(name); err != nil {
			return err
		}
		// Remove refuses a folder that still holds something.
		for folder := path.Dir(name); folder != "." && o.root.Remove(folder) == nil; {
			folder = path.Dir(folder)
		}
	}
	return nil
}
