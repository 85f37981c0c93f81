package lang

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zigzag/surfaces/base/msg"
)

var update = flag.Bool("update", false, "rewrite the message files: new sentences get an empty translation, and unused ones go")

const root = "../.."

// sentences maps each English sentence of the source to the message file that must hold it.
type sentences map[string]string

func (s sentences) add(t *testing.T, path, literal string) {
	english, err := strconv.Unquote(literal)
	if err != nil {
		t.Errorf("%s: %s is not one string literal, so it cannot be translated", path, literal)
	}
	folders := strings.Split(filepath.ToSlash(filepath.Dir(path)), "/")
	file := folders[0]
	switch {
	case file == "web":
		file = "page" // the page is sent this file, and no other
	case file != "templates" && len(folders) > 1:
		file = folders[len(folders)-1]
	case file == "." || file == "templates":
		file = "server"
	}
	if s[english] == "" || file == "page" {
		s[english] = file
	}
}

func (s sentences) addGo(t *testing.T, path string, source []byte) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	text := func(n ast.Node) string { return string(source[n.Pos()-1 : n.End()-1]) }
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		switch name := text(call.Fun); {
		case name == "msg.T", name == "T" && file.Name.Name == "msg" && text(call.Args[0])[0] == '"':
			s.add(t, path, text(call.Args[0]))
		case name == "msg.Count":
			s.add(t, path, text(call.Args[1]))
			s.add(t, path, text(call.Args[2]))
		}
	}
}

var (
	inScript   = regexp.MustCompile(`[^\w.]t\(\s*("(?:[^"\\]|\\.)*"|[^)]*\))`)
	inTemplate = regexp.MustCompile(`\.T\s+("(?:[^"\\]|\\.)*")`)
	gap        = regexp.MustCompile(`\{\w+\}`)
)

func extract(t *testing.T) sentences {
	found := sentences{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path != "." && entry.IsDir() && (entry.Name()[0] == '.' || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		pattern := map[string]*regexp.Regexp{".ts": inScript, ".html": inTemplate}[filepath.Ext(path)]
		if pattern == nil && filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, ".test.ts") {
			return nil
		}
		source, err := os.ReadFile(filepath.Join(root, path))
		if pattern == nil {
			found.addGo(t, path, source)
			return err
		}
		for _, match := range pattern.FindAllSubmatch(bytes.ReplaceAll(source, []byte("function t("), nil), -1) {
			found.add(t, path, string(match[1]))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func gapsOf(sentence string) []string {
	return slices.Compact(slices.Sorted(slices.Values(gap.FindAllString(sentence, -1))))
}

func TestEverySentenceIsTranslated(t *testing.T) {
	found := extract(t)
	for _, l := range All()[1:] {
		if *update {
			rewrite(t, l, found)
			continue
		}
		for english, file := range found {
			translated := l.Words[english]
			if file == "page" {
				translated = l.Page[english]
			}
			if translated == "" || !slices.Equal(gapsOf(english), gapsOf(translated)) {
				t.Errorf("%s/%s.json: %q is %q", l.ID, file, english, translated)
			}
		}
		for english := range l.Words {
			if found[english] == "" {
				t.Errorf("%s: %q is no longer used", l.ID, english)
			}
		}
	}
	if t.Failed() {
		t.Log("go test ./server/lang -update lists the sentences in templates/messages")
	}
}

func rewrite(t *testing.T, l *Language, found sentences) {
	folder := filepath.Join(root, "templates", "messages", l.ID)
	files := map[string]map[string]string{}
	for _, file := range slices.Collect(maps.Values(found)) {
		files[file] = map[string]string{}
	}
	for english, file := range found {
		files[file][english] = l.Words[english]
	}
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	for file, words := range files {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		_ = encoder.Encode(words)
		if err := os.WriteFile(filepath.Join(folder, file+".json"), text.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestListsAndSentencesAreJoinedAsTheLanguageDoes(t *testing.T) {
	a, b := msg.Raw("a"), msg.Raw("b")
	list := msg.Text{English: "{all}", Args: []any{"all", []msg.Text{a, b}}}
	for id, want := range map[string][]string{"en": {"a, b", "a b"}, "es": {"a, b", "a b"}, "ja": {"a、b", "ab"}} {
		if got := Match(id).TranslateAll([]msg.Text{list, msg.Sentences(a, b)}); !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", id, got, want)
		}
	}
}
