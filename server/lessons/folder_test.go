package lessons

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// open reads a folder whose lessons must all open.
func open(t *testing.T, dir string) (Course, Problems) {
	t.Helper()
	library, err := Open(Options{Folder: dir, CheckTeX: checkTeX})
	if err != nil {
		t.Fatal(err)
	}
	return library.Current()
}

// folder writes files, given as name, content, ….
func folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const minimal = "# Title\n\n## Step\n\nlink: run=gd\n"

func TestALecturersFolderIsReadAsItComes(t *testing.T) {
	windows := "\ufeff\r\n# Week $2$\r\n\r\n## Guess\r\npredict: <http://example.org/?run=cg&lang=ja&theme=dark>  \r\n## Run\r\nWords.\r\n"
	course, _ := open(t, folder(t,
		"10 Búsqueda Tabú (v2).MD", windows, "2_paso.es.md", minimal, "step-size.md", minimal, "9-勾配.md", minimal, "9-勾配.ja.md", "# 題\n## 段\n",
		"README.md", "notes", "._2_paso.md", "\x00", "notes.txt", "notes"))
	if got := []string{course[0].Slug, course[1].Slug, course[2].Slug, course[3].Slug}; !slices.Equal(got, []string{"paso", "勾配", "búsqueda-tabú-v2", "minima"}) {
		t.Errorf("the course begins %q", got)
	}
	if place := course.Find("Step-Size"); len(course) != len(BuiltIn())+3 || place != 3+BuiltIn().Find("step-size") || course[place].In("es").Title.Plain != "Title" {
		t.Errorf("step-size is at %d of %d, and should have replaced the built-in one", place, len(course))
	}
	if course[0].In("ja").Lang != "es" || course[1].In("ja").Title.Plain != "題" || course[1].In("es").Title.Plain != "Title" {
		t.Error("a reader gets their own language, or else the one that the lesson was written in")
	}
	guess, run := course[2].Steps[0], course[2].Steps[1]
	if !guess.Predict || run.Predict || guess.Link != run.Link+"&at=0" || strings.Contains(run.Link, "lang") || strings.Contains(run.Link, "theme") {
		t.Errorf("steps %+v and %+v", guess, run)
	}
}

func TestABrokenLessonIsReportedByFileAndLine(t *testing.T) {
	for _, c := range []struct {
		files       []string
		place, says string
	}{
		{[]string{"a.md", ""}, "a.md:1", "no steps"},
		{[]string{"a.md", "\n\n---\ntitle: a\npart: b: c\n---\n" + minimal}, "a.md:5", "front matter"},
		{[]string{"a.md", "---\ntitle: a\n" + minimal}, "a.md:1", "never closed"},
		{[]string{"a.md", "# Title\n## Step\nLink: run=gdd"}, "a.md:3", "gdd"},
		{[]string{"a.md", minimal + "## B\nlink: run=gdd\n## C\nlink: run=cgg"}, "a.md:9", "a.md:7"},
		{[]string{"a.md", "# Title\nwords"}, "a.md:1", "no steps"},
		{[]string{"a.md", minimal + "# Again"}, "a.md:6", "one title"},
		{[]string{"a.md", "# Title\n## Step\nwords"}, "a.md:2", "link:"},
		{[]string{"a.md", "# Title\r\n## Step\r\nlink: run=gdd"}, "a.md:3", "gdd"},
		{[]string{"a.md", "# Title\n## Step\nlink: run=gd&slider=eta"}, "a.md:3", "slider"},
		{[]string{"a.md", "# Title\n## Step\nlink: run=gd&map=sweep,x:zeta"}, "a.md:3", "zeta"},
		{[]string{"a.md", minimal + "link: run=cg"}, "a.md:6", "Line 5"},
		{[]string{"a.md", minimal + "cover: run=cg"}, "a.md:6", "before the first step"},
		{[]string{"a.md", minimal + "$$x\n## Next\n$$"}, "a.md:6", "never closed"},
		{[]string{"a.md", minimal + "```\n## Next"}, "a.md:6", "never closed"},
		{[]string{"a.md", minimal + "caf\xe9"}, "a.md:6", "UTF-8"},
		{[]string{"a.md", minimal + strings.Repeat("x", maxFileSize)}, "a.md:1", "256 KiB"},
		{[]string{"a.md", minimal, "a.es.md", minimal}, "a.es.md:5", "only the words"},
		{[]string{"a.md", minimal, "a.es.md", "# T\n## Uno\n## Dos"}, "a.es.md:3", "2 here, and 1"},
		{[]string{"1-a.md", minimal, "2-A.md", minimal}, "2-A.md:1", "1-a.md"},
		{[]string{"!!.md", minimal}, "!!.md:1", "name"},
		{[]string{"a.md", "", "b.md", ""}, "b.md:1", "a.md:1"},
	} {
		dir := folder(t, c.files...)
		_, err := Open(Options{Folder: dir})
		if got := fmt.Sprint(err); !strings.Contains(got, filepath.Join(dir, c.place)+": ") || !strings.Contains(got, c.says) {
			t.Errorf("%.60q: %s", c.files, got)
		}
	}
	for _, dir := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing")} {
		if _, err := Open(Options{Folder: dir}); !strings.Contains(fmt.Sprint(err), dir) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestWhatWouldBeSilentlyWrongIsNamedAndTheLessonOpens(t *testing.T) {
	for source, says := range map[string]string{
		"link:":                                    "names no experiment",
		"link: http://127.0.0.1:8080/":             "names no experiment",
		"link: run=gd&sliders=etta":                "“eta”",
		"link: run=gd&sliders=2.eta":               "“2.eta”",
		"link: run=gd&layers=no-feild":             "“field”",
		"link: run=gd,eta:0.0\n01":                 "rest of the link",
		"Link: run=gdd":                            "gdd",
		"link: run=gd\n\nhttp://localhost/?run=cg": "line 7",
		"Cover: run=cg":                            "before the first step",
		"Words\n---":                               "begins no step",
		"> ## Third":                               "begins no step",
		`$\frac{1}$`:                               "Cannot typeset",
		`$\etta$`:                                  `\etta`,
		`$x \tag{1}$`:                              "Cannot typeset",
		`$x^2^3$`:                                  "Double superscript",
		`$$\left( x$$`:                             `\right`,
		`$5%$`:                                     "percent sign",
		`$\def\a{\a}\a$`:                           "Too many expansions",
		`so $\eta is small`:                        "never closed",
		`\begin{align} x`:                          "never closed",
		`\begin{itemize}`:                          "markup",
		"```{solution-start}\n```":                 "markup",
		"??? note \"Answer\"":                      "markup",
		"![](large.png)":                           "8 MiB",
		"<details>":                                "never closed",
		"::: solution":                             "never closed",
		`<img src="a.png">`:                        "markup",
		"See :numref:`sec_a`":                      "markup",
		"As in @wolfe1969":                         "markup",
		"An aside^[in the line]":                   "markup",
		"{% include note.html %}":                  "markup",
		"At {{ site.url }}":                        "markup",
		"[words]{.alert}":                          "markup",
		"[TOC]":                                    "markup",
		"Done :tada:":                              "markup",
		"So \\eta is small":                        "markup",
		"H~2~O":                                    "markup",
		"% a comment":                              "markup",
		"<hr>":                                     "markup",
		`<Tabs group="a">`:                         "markup",
		"```mermaid\n```":                          "markup",
		"```{include} a.md\n```":                   "markup",
		"```{code-cell}\n```":                      "run no code",
		`$\sum\_i x\_{i}$`:                         "subscript",
		`\\(x`:                                     "never closed",
		"[^a]: Words.":                             "No text cites",
		"[Back](#intro)":                           "leads nowhere",
		"[Next](week-2.md)":                        "leads nowhere",
		"By [](update-rule)":                       "leads nowhere",
		"As shown[^1]":                             "markup",
		"See {eq}`step`":                           "markup",
		"![](missing.png)":                         "missing.png",
		"![](https://example.org/a.png)":           "Copy it",
		"| a | b |\n|-|-|\n| $|x|$ | 2 |":          `\vert`,
	} {
		dir := folder(t, "a.md", minimal+"## Two\n"+source, "large.png", "")
		if err := os.Truncate(filepath.Join(dir, "large.png"), maxImageSize+1); err != nil {
			t.Fatal(err)
		}
		library, err := Open(Options{Folder: dir, CheckTeX: checkTeX})
		if err != nil {
			t.Errorf("%q is refused: %v", source, err)
			continue
		}
		line := 7 + strings.Count(strings.TrimRight(source, "\n-`"), "\n")
		if _, problems := library.Current(); len(problems) == 0 || problems[0].Place() != fmt.Sprint("a.md:", line) || !strings.Contains(problems[0].Error(), says) {
			t.Errorf("%q should say %q on line %d:\n%v", source, says, line, problems)
		}
	}
	if _, problems := open(t, folder(t, "a.md", minimal, "valley.md.txt", minimal)); len(problems) != 1 || problems[0].Place() != "valley.md.txt:1" {
		t.Errorf("a file that is left out: %v", problems)
	}
}

func TestASavedChangeShowsAndAMistakeKeepsTheLastGoodLesson(t *testing.T) {
	dir := folder(t, "a.md", minimal+"One ![](a.png)", "a.png", "1")
	library, err := Open(Options{Folder: dir, NoBuiltIn: true})
	if err != nil {
		t.Fatal(err)
	}
	save := func(name, content string) (Course, Problems) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		library.checked = time.Time{}
		return library.Current()
	}
	first, _ := library.Current()
	if course, _ := save("a.png", "22"); len(course) != 1 || course[0].Version == first[0].Version {
		t.Fatalf("%d lessons, and a changed image should change the version", len(course))
	}
	good, problems := save("a.md", minimal+"Second")
	if body := good[0].In("en").Steps[0].Body.Plain; body != "Second" || len(problems) > 0 {
		t.Errorf("after a save: %q, %v", body, problems)
	}
	_, _ = save("a.md", minimal+"## Two\nlink: run=gdd")
	course, problems := save("b.md", minimal)
	if len(course) != 2 || course[0].Version != good[0].Version || !problems.Fatal() || problems[0].Slug != "a" {
		t.Errorf("after a mistake: %d lessons, %v", len(course), problems)
	}
	if err := os.Remove(filepath.Join(dir, "b.md")); err != nil {
		t.Fatal(err)
	}
	if course, problems := save("a.md", minimal+"## Two\n"); len(course) != 1 || len(course[0].Steps) != 2 || len(problems) > 0 {
		t.Errorf("after the mistake is mended: %d lessons, %v", len(course), problems)
	}
}

func TestTheCoverGivesNoPredictionAway(t *testing.T) {
	const steps = "## One\npredict: run=gd\n## Two\nlink: run=cg\n## Three\nlink: run=bfgs"
	for source, want := range map[string]string{
		"# T\n" + steps:                         "run=cg",
		"# T\ncover: run=newton\n" + steps:      "run=newton",
		"---\ncover: run=newton\n---\n" + steps: "run=newton",
		"---\ncover: photo.png\n---\n" + steps:  "run=cg",
		"# T\n## One\npredict: run=gd":          "&at=0",
	} {
		if course, _ := open(t, folder(t, "a.md", source)); !strings.Contains(course[0].Cover, want) {
			t.Errorf("%q has the cover %s", source, course[0].Cover)
		}
	}
}
