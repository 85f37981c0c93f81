package lessons

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/server/render/backdrop"
	"zigzag/surfaces/base/param"
)

var (
	// A formula's closing punctuation belongs to the sentence, and so to the language.
	formulaSpan = regexp.MustCompile(`<span class="tex[^"]*">(.*?)[.,]?</span>`)
	number      = regexp.MustCompile(`−?\d+(\.\d+)?`)
)

// mathematics lists the formulas and the numbers of some passages, in no order.
func mathematics(passages ...Passage) (found []string) {
	for _, p := range passages {
		for _, match := range formulaSpan.FindAllStringSubmatch(string(p.HTML), -1) {
			found = append(found, match[1])
		}
		found = append(found, number.FindAllString(passage(formulaSpan.ReplaceAllString(string(p.HTML), " ")).Plain, -1)...)
	}
	slices.Sort(found)
	return found
}

func TestTranslationsHaveTheSameFormulasAndNumbers(t *testing.T) {
	for _, lesson := range BuiltIn() {
		english := lesson.In("en")
		for _, lang := range experiment.Languages[1:] {
			text := lesson.In(lang)
			if text.Lang != lang || text.Summary.Plain == "" || (text.Part == "") != (english.Part == "") {
				t.Errorf("%s lacks its text, summary or part in %s", lesson.Slug, lang)
				continue
			}
			for i, step := range text.Steps {
				got, want := mathematics(step.Heading, step.Body), mathematics(english.Steps[i].Heading, english.Steps[i].Body)
				if !slices.Equal(got, want) || strings.ContainsAny(step.Body.Plain, "*$") {
					t.Errorf("%s/%d in %s has %q, not %q: %s", lesson.Slug, i+1, lang, got, want, step.Body.Plain)
				}
			}
		}
	}
}

// A link's parser leaves these names to the page, which passes over one that it does not know.
func TestEverySliderAndLayerOfAStepExists(t *testing.T) {
	for _, lesson := range BuiltIn() {
		for i, step := range lesson.Steps {
			e := enginetest.Parse(t, step.Link)
			var params []*param.Param
			if e.Entry != nil {
				params = slices.Clone(e.Entry.Params)
			}
			layers := backdrop.Layers(e.Surface)
			for _, run := range e.Runs {
				params, layers = append(params, run.Method.ParamsOn(e.Surface)...), append(layers, run.Method.Layers...)
			}
			for name := range strings.FieldsFuncSeq(experiment.Lookup(step.Link, "sliders"), isComma) {
				if name != "seed" && !slices.ContainsFunc(params, func(p *param.Param) bool { return p.Key == name }) {
					t.Errorf("%s/%d has no slider %q", lesson.Slug, i+1, name)
				}
			}
			for name := range strings.FieldsFuncSeq(experiment.Lookup(step.Link, "layers"), isComma) {
				if !slices.ContainsFunc(layers, func(l *draw.Layer) bool { return l.ID == strings.TrimPrefix(name, "no-") }) {
					t.Errorf("%s/%d has no layer %q", lesson.Slug, i+1, name)
				}
			}
		}
	}
}

func isComma(r rune) bool { return r == ',' }

// folder writes files, given as name, content, ….
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const least = "# Title\n\n## Step\n\nlink: run=gd\n"

func TestALecturersFolderIsReadAsItComes(t *testing.T) {
	windows := "\ufeff\r\n# Week $2$\r\n\r\n## Guess\r\npredict: <http://example.org/?run=cg&lang=ja&theme=dark>  \r\n## Run\r\nWords.\r\n"
	own, err := ReadOwn(folder(t,
		"10 Búsqueda Tabú (v2).MD", windows, "2_paso.es.md", least, "step-size.md", least, "9-勾配.md", least, "9-勾配.ja.md", "# 題\n## 段\n",
		"README.md", "notes", "._2_paso.md", "\x00", "notes.txt", "notes"))
	if err != nil {
		t.Fatal(err)
	}
	shelf := BuiltIn().With(own)
	if got := []string{shelf[0].Slug, shelf[1].Slug, shelf[2].Slug, shelf[3].Slug}; !slices.Equal(got, []string{"paso", "勾配", "búsqueda-tabú-v2", "minima"}) {
		t.Errorf("the shelf begins %q", got)
	}
	if place := shelf.Find("Step-Size"); len(shelf) != len(BuiltIn())+3 || place != 4 || shelf[place].In("es").Title.Plain != "Title" {
		t.Errorf("step-size is at %d of %d, and should have replaced the built-in one", place, len(shelf))
	}
	if shelf[0].In("ja").Lang != "es" || shelf[1].In("ja").Title.Plain != "題" || shelf[1].In("es").Title.Plain != "Title" {
		t.Error("a reader gets their own language, or else the one that the lesson was written in")
	}
	guess, run := shelf[2].Steps[0], shelf[2].Steps[1]
	if !guess.Predict || run.Predict || guess.Link != run.Link+"&at=0" || strings.Contains(run.Link, "lang") || strings.Contains(run.Link, "theme") {
		t.Errorf("steps %+v and %+v", guess, run)
	}
}

func TestABrokenLessonIsReportedByFileAndLine(t *testing.T) {
	for _, c := range []struct {
		files       []string
		place, says string
	}{
		{[]string{"a.md", ""}, "a.md:1", "title"},
		{[]string{"a.md", "\nwords\n# Title"}, "a.md:2", "title"},
		{[]string{"a.md", "# Title\nwords"}, "a.md:1", "no steps"},
		{[]string{"a.md", least + "# Again"}, "a.md:6", "one title"},
		{[]string{"a.md", "# Title\n## Step\nwords"}, "a.md:2", "link:"},
		{[]string{"a.md", "# Title\r\n## Step\r\nlink: run=gdd"}, "a.md:3", "gdd"},
		{[]string{"a.md", "# Title\n## Step\nlink: run=gd&slider=eta"}, "a.md:3", "slider"},
		{[]string{"a.md", "# Title\n## Step\nlink: run=gd&map=sweep,x:zeta"}, "a.md:3", "zeta"},
		{[]string{"a.md", least + "link: run=cg"}, "a.md:6", "Line 5"},
		{[]string{"a.md", least + "cover: run=cg"}, "a.md:6", "before the first step"},
		{[]string{"a.md", least + "$$x\n## Next\n$$"}, "a.md:6", "never closed"},
		{[]string{"a.md", least + "```\n## Next"}, "a.md:6", "never closed"},
		{[]string{"a.md", least + "caf\xe9"}, "a.md:6", "UTF-8"},
		{[]string{"a.md", least + strings.Repeat("x", maxFileSize)}, "a.md:1", "256 KiB"},
		{[]string{"a.md", least, "a.es.md", least}, "a.es.md:5", "only the words"},
		{[]string{"a.md", least, "a.es.md", "# T\n## Uno\n## Dos"}, "a.es.md:3", "2 here, and 1"},
		{[]string{"1-a.md", least, "2-A.md", least}, "2-A.md:1", "1-a.md"},
		{[]string{"!!.md", least}, "!!.md:1", "name"},
		{[]string{"a.md", "", "b.md", ""}, "b.md:1", "a.md:1"},
	} {
		dir := folder(t, c.files...)
		_, err := ReadOwn(dir)
		if got := fmt.Sprint(err); !strings.Contains(got, filepath.Join(dir, c.place)+": ") || !strings.Contains(got, c.says) {
			t.Errorf("%.60q: %s", c.files, got)
		}
	}
	for _, dir := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing")} {
		if _, err := ReadOwn(dir); !strings.Contains(fmt.Sprint(err), dir) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestFormulasAreLeftAloneAndHTMLStaysText(t *testing.T) {
	for source, want := range map[string]string{
		`*a* $a_1 * b_2 * \{c\}$`:           `<em>a</em> <span class="tex">a_1 * b_2 * \{c\}</span>`,
		"$a +\nb$ and $η<1$です":              "<span class=\"tex\">a +\nb</span> and <span class=\"tex\">η&lt;1</span>です",
		"$$\na \\\\\n- b\n$$":               `<span class="tex displayed">a \\ - b</span>`,
		"$5 or $6, \\$x\\$, `$$`":           `$5 or $6, $x$, <code>$$</code>`,
		"<script>alert(1)</script>":         `&lt;script&gt;alert(1)&lt;/script&gt;`,
		"a <img src=x onerror=alert(1)>":    `a &lt;img src=x onerror=alert(1)&gt;`,
		"[a](javascript:alert(1))":          `<a href="">a</a>`,
		"```\n## not a step\nlink: no\n```": "## not a step\nlink: no\n",
	} {
		own, err := ReadOwn(folder(t, "a.md", least+source))
		if err != nil {
			t.Fatal(err)
		}
		if got := string(own[0].In("en").Steps[0].Body.HTML); !strings.Contains(got, ">"+want+"</") {
			t.Errorf("%q gives %q", source, got)
		}
	}
}
