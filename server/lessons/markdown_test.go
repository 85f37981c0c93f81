package lessons

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

var spaceAtTag = regexp.MustCompile(`\s*\n\s*`)

// oneLine drops the line breaks between tags, and turns the others into spaces.
func oneLine[T ~string](html T) string {
	return strings.ReplaceAll(spaceAtTag.ReplaceAllString(strings.TrimSpace(string(html)), " "), "> <", "><")
}

func inline(tex string) string    { return `<span class="tex">` + tex + `</span>` }
func displayed(tex string) string { return `<span class="tex displayed">` + tex + `</span>` }

func TestHowAStepsTextIsRendered(t *testing.T) {
	const solution = `<details class="callout"><summary>Solution</summary><p>It is <em>2</em>.</p></details><p>After.</p>`
	for source, want := range map[string]string{
		`*a* $a_1 * b_2 * \{c\}$`:                                    `<em>a</em>` + inline(`a_1 * b_2 * \{c\}`),
		"$a +\nb$ and $η<1$です":                                       inline("a + b") + " and " + inline("η&lt;1") + "です",
		"$ \\eta $, $ x $, \\(y\\), $`z`$, {math}`w`":                inline(`\eta`) + ", " + inline("x") + ", " + inline("y") + ", " + inline("z") + ", " + inline("w"),
		"$5 or $6, \\$x\\$, `$$`, 5 $ or 6 $, \\[1\\]":               `$5 or $6, $x$, <code>$$</code>, 5 $ or 6 $, [1]`,
		"$$\na \\\\\n- b\n=\n\nc % why\n\\tag{1}\n$$":                displayed(`a \\ - b = c  \tag{1}`),
		"- So $$\na\n- b\n$$ holds":                                  "<li>So " + displayed("a - b") + " holds</li>",
		"> $$\n> a\n> $$":                                            displayed("a"),
		"\\[\nx\n\\]":                                                displayed("x"),
		"```math\nx_1\n```":                                          displayed("x_1"),
		"```{math}\n:label: a\nx_1\n```":                             displayed("x_1"),
		"$$x$$ {#eq-a}":                                              displayed("x") + "</p>",
		"\\begin{align*}\na &= 1 \\\\\n+ b\\label{b}\n\\end{align*}": displayed(`\begin{align*} a &amp;= 1 \\ + b \end{align*}`),
		`\begin{eqnarray}a\end{eqnarray}`:                            displayed(`\begin{darray}{rcl}a\end{darray}`),
		"\\newcommand{\\R}{\\mathbb{R}}\n\n$\\newcommand\\n[1]{\\|#1\\|_\\R}$\n\n$\\n{w}$": `<p><span class="tex" data-macros="\def\n#1{\|#1\|_\R}\def\R{\mathbb{R}}">\n{w}</span></p>`,
		`$\DeclareMathOperator*{\amin}{argmin} \amin$`:                                     `data-macros="\def\amin{\operatorname*{argmin}}"`,

		"| a | b |\n|-|-:|\n| $x$ | $5 |": `<td>` + inline("x") + `</td><td align="right">$5</td>`,
		"<details>\n<summary><b>Solution</b></summary>\n\nIt is *2*.\n</details>\n\nAfter.": solution,
		"<details><summary>Solution</summary>\nIt is *2*.</details>\nAfter.":                solution,
		"<details><summary>Solution</summary>It is *2*.</details>\nAfter.":                  `<summary>Solution</summary><div><p>It is <em>2</em>.</p></div></details><p>After.</p>`,
		"::: {.callout-tip collapse=\"true\"}\n## Solution\nIt is *2*.\n:::\nAfter.":        solution,
		"::: solution\nIt is *2*.\n:::\nAfter.":                                             solution,
		"```{admonition} Solution\n:class: tip, dropdown\nIt is *2*.\n```\nAfter.":          solution,
		"```{note} Solution\n---\nclass: dropdown\n---\nIt is *2*.\n```\nAfter.":            solution,
		":::{solution} ex-1\nIt is *2*.\n:::\nAfter.":                                       solution,
		"> [!success]- Solution\n> It is *2*.\n\nAfter.":                                    solution,
		"> ```\n> code":                              "<code>code </code>",
		"a small\n$x$ is\n*slow*, 日本\n語":             "a small " + inline("x") + " is <em>slow</em>, 日本語",
		"> [!NOTE]\n> Mind.":                         `<div class="callout"><strong>Note</strong><p>Mind.</p></div>`,
		"::: columns\n::: column\na\n:::\nb\n:::\nc": `<div><div><p>a</p></div><p>b</p></div><p>c</p>`,

		`\\(x\_i\\) \\[ \\{a\*b\\} \\] $$a\_1 \\\\ b \\ c$$`:                                     inline("x_i") + displayed(`\{a*b\}`) + displayed(`a_1 \\ b \\ c`),
		`$step\_size + \text{a\_b}$`:                                                             inline(`step\_size + \text{a\_b}`),
		"$$\nx\n$$ (eq:step)\n\n$$y$$ (Armijo)":                                                  displayed("x") + "</p><p>" + displayed("y") + " (Armijo)",
		"$$x$$\n:eqlabel:`a`\n\n. . .\n\n<a name='b'></a>\nc[d](/e){:target=\"_blank\"} ^f1a2b3": displayed("x") + `</p><p> c<a href="/e">d</a></p>`,
		"[[Newton]], [[Line search|a search]], [[1, 2]]":                                         "Newton, a search, [[1, 2]]",
		"0~1 or 2~3, ~~no~~":                                                                     "0~1 or 2~3, <del>no</del>",
		":::spoiler Solution\nIt is *2*.\n:::\nAfter.":                                           solution,
		":::tip[The answer is near]\na\n:::":                                                     `<div class="callout"><strong>The answer is near</strong><p>a</p></div>`,
		"::: {.theorem name=\"Wolfe\"}\na\n:::":                                                  `<strong>Wolfe</strong>`,
		"```{code-block} c\n:linenos:\n\na: b\n```":                                              `>a: b </code>`,

		"a<!-- b -->c\n<!--\n## Draft\n-->\n::: notes\nd\n:::\ne":         "<p>ac</p><p>e</p>",
		"[a](javascript:alert(1))":                                        `<a href="">a</a>`,
		"```\n## not a step\nlink: no\n```":                               "## not a step link: no </code>",
		"Predict: where will it go?\nLink: https://example.org/watch?v=1": "<p>Predict: where will it go? Link: https://example.org/watch?v=1</p>",
	} {
		course, problems := open(t, folder(t, "a.md", minimal+"\n"+source))
		got := oneLine(course[0].In("en").Steps[0].Body.HTML)
		if !strings.Contains(got, want) || len(problems) > 0 || len(course[0].Steps) != 1 {
			t.Errorf("%q\n gives %s\n  want %s\n%v", source, got, want, problems)
		}
	}
}

func TestJekyllsDoubleDollarsAreDisplayedOnlyAlone(t *testing.T) {
	course, problems := open(t, folder(t, "a.md", "---\nlayout: post\n---\n"+minimal+"\nLet $$a$$ be\n\n$$b$$\n\n- $$c$$ too\n- \\$$d$$\n- so $$e \\tag{1}$$"))
	want := "<p>Let " + inline("a") + " be</p><p>" + displayed("b") + "</p><ul><li>" + inline("c") + " too</li><li>" + inline("d") + "</li><li>so " + displayed(`e \tag{1}`) + "</li></ul>"
	if got := oneLine(course[0].In("en").Steps[0].Body.HTML); got != want || len(problems) > 0 {
		t.Errorf("%s\n%v", got, problems)
	}
}

func TestACellShowsWhatItsOptionsSay(t *testing.T) {
	for source, want := range map[string]string{
		"```{code-cell} ipython3\n:tags: [hide-output]\n\na\n```": `<pre><code>a </code></pre>`,
		"```{code-cell}\n---\ntags: [hide-input]\n---\na\n```":    `<details class="callout"><pre><code>a </code></pre></details>`,
		"```{code-cell}\n:tags: [remove-cell]\na\n```":            "",
		"```{python}\n#| label: b\n#| echo: false\na\n```":        "",
		"```{r, include=FALSE}\na\n```":                           "",
	} {
		course, problems := open(t, folder(t, "a.md", minimal+"\n"+source+"\n"+source))
		got := regexp.MustCompile(` class="language[^"]*"`).ReplaceAllString(oneLine(course[0].In("en").Steps[0].Body.HTML), "")
		if got != want+want || len(problems) != 1 {
			t.Errorf("%q gives %s\n%v", source, got, problems)
		}
	}
}

func TestAFootnoteIsShownInEachStepThatCitesIt(t *testing.T) {
	course, problems := open(t, folder(t, "a.md", minimal+"\nOne[^a], again[^a].\n\nNext.\n## Two\nask: number\n\nAsk[^a].\n\nwhy: Since[^b].\n\n"+
		"[^a]: On $x$.\n[^b]: It is 2.[^c]\n\n    link: run=cg\n[^c]: See[^b]."))
	note := func(number, html string) string {
		return `<div class="footnote" role="note"><sup>[` + number + "]</sup><p>" + html + "</p></div>"
	}
	steps, first := course[0].In("en").Steps, note("1", "On "+inline("x")+".")
	for got, want := range map[string]string{
		oneLine(steps[0].Body.HTML): "<p>One<sup>[1]</sup>, again<sup>[1]</sup>.</p>" + first + "<p>Next.</p>",
		oneLine(steps[1].Body.HTML): "<p>Ask<sup>[1]</sup>.</p>" + first,
		oneLine(steps[1].Why.HTML):  "<p>Since<sup>[2]</sup>.</p>" + note("2", "It is 2.<sup>[3]</sup></p><p>link: run=cg") + note("3", "See<sup>[2]</sup>."),
	} {
		if got != want || len(problems) > 0 {
			t.Errorf("%s\nwant %s\n%v", got, want, problems)
		}
	}
}

func TestAFileSaysWhenNotAllItsProblemsAreListed(t *testing.T) {
	_, problems := open(t, folder(t, "a.md", minimal+strings.Repeat("<hr>\n", 2*maxProblems)))
	if len(problems) != maxProblems+1 || !strings.Contains(problems[maxProblems].Error(), "not listed") {
		t.Errorf("%d problems", len(problems))
	}
}

func TestHTMLStaysText(t *testing.T) {
	for _, source := range []string{
		"<script>alert(1)</script>", "a <img src=x onerror=alert(1)>", "> [!<script>] <script>", "::: {title=\"<script>\"}\n:::",
		"<details onclick=a><summary><script></summary></details>", `$\def\a{"><script>}\a<script>$`, "Cover: run=gd&<script>",
	} {
		course, _ := open(t, folder(t, "a.md", "---\ntitle: <script>\n---\n## Step\nlink: run=gd\n\n"+source))
		text := course[0].In("en")
		if got := string(text.Title.HTML + text.Steps[0].Body.HTML); regexp.MustCompile(`<script|<img|<\w+ onclick`).MatchString(got) {
			t.Errorf("%q gives %s", source, got)
		}
	}
}

func TestTheSameLessonAsPeopleTypeIt(t *testing.T) {
	const link = "surface=rosenbrock&run=cg,rule:pr"
	const first = "## One\nlink: run=gd\n\n"
	const clean = "# Title\n" + first + "## Two\nlink: " + link + "\nWords.\n"
	meaning := func(source string) []any {
		course, problems := open(t, folder(t, "Title.md", source))
		return []any{course[0].Steps, *course[0].In("en"), len(problems)}
	}
	sources := []string{
		"---\nauthor: [a, b]\nmath: true\n---\n" + clean,
		"--- \nauthor: a\n...\n" + clean,
		"---\ntitle: Title\n---\n" + clean[9:],
		"+++\ntitle = 'Title'\n+++\n" + clean[8:],
		"---\ntitle: Title\n---\n" + strings.ReplaceAll(clean[8:], "## ", "# "),
		"Title\n=====\n\nOne\n---\nlink: run=gd\n\nTwo\n---\nlink: " + link + "\nWords.",
		strings.ReplaceAll(clean[8:], "## ", "# "), "(label)=\n" + clean, clean[8:], "#" + clean[2:], strings.ReplaceAll(clean, "\n", "\r"),
		"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
	}
	for _, heading := range []string{"##Two", "##\u00a0Two", "##\u3000Two", "＃＃\u3000Two", "## Two ##", "## Two {#sec-two .unnumbered}"} {
		sources = append(sources, strings.Replace(clean, "## Two", heading, 1))
	}
	for _, line := range []string{
		"Link: @", "LINK : @", "link：@", "ｌｉｎｋ：\u3000@", "  link: @", "**Link:** @", "- link: @\n", "link:\n@", "Link:\n<@>", "link: `@`",
		"link: [the run](http://localhost/?@)", "http://127.0.0.1:8080/?@", "<https://example.org/zigzag/?v=1&@>", "@",
		"link: surface=rosenbrock&\nrun=cg,rule:pr", "link: surface=rosen\nbrock&run=cg,\nrule:pr",
	} {
		sources = append(sources, strings.Replace(clean, "link: "+link, strings.ReplaceAll(line, "@", link), 1))
	}
	want := meaning(clean)
	for _, source := range sources {
		if got := meaning(source); !reflect.DeepEqual(got, want) {
			t.Errorf("%q\n gives %v\n  want %v", source, got, want)
		}
	}
}

func TestMacrosReachLaterStepsAndTranslations(t *testing.T) {
	course, problems := open(t, folder(t,
		"a.md", "---\ntitle: On $\\w$\nmath:\n  '\\w': '\\mathbf{w}'\nheader-includes:\n- \\newcommand{\\g}{\\nabla f}\n---\n## One\nlink: run=gd\n\n$\\def\\e{1}$\n## Two\n$\\e\\g$",
		"a.es.md", "# T\n## Uno\n$\\w\\e$\n## Dos"))
	if body := course[0].In("en").Steps[1].Body.HTML; len(problems) > 0 || !strings.Contains(string(body), `\def\e{1}\def\g{\nabla f}`) {
		t.Errorf("%s\n%v", body, problems)
	}
}

// testdata/released.json is what version 0.1.0 served for testdata/released.
func TestLessonsMadeForTheFirstReleaseMeanTheSame(t *testing.T) {
	var want map[string][]struct {
		Link, Heading, Body string
		Predict             bool
	}
	data, err := os.ReadFile("testdata/released.json")
	if err == nil {
		err = json.Unmarshal(data, &want)
	}
	if err != nil || len(want) == 0 {
		t.Fatal(err)
	}
	course, _ := open(t, "testdata/released")
	for name, steps := range want {
		slug, lang, _ := strings.Cut(name, ".")
		lesson := course[course.Find(slug)]
		if len(lesson.Steps) != len(steps) {
			t.Fatalf("%s has %d steps, not %d", name, len(lesson.Steps), len(steps))
		}
		for i, step := range steps {
			// A later release may spell out more of a link.
			d := &document{folder: &folderReader{}}
			link, now := d.readLink(&setting{value: step.Link}, true), lesson.Steps[i]
			if d.readLink(&setting{value: now.Link}, true) != link || link == "" || now.Predict != step.Predict {
				t.Errorf("%s/%d shows %+v, not %s", name, i+1, now, step.Link)
			}
			text := lesson.In(lang).Steps[i]
			if got, want := oneLine(text.Heading.HTML+text.Body.HTML), oneLine(step.Heading+step.Body); got != want {
				t.Errorf("%s/%d\n gives %s\n  want %s", name, i+1, got, want)
			}
		}
	}
}

func TestOnlyTheFoldersImagesAreShown(t *testing.T) {
	const svg = `<svg xmlns="http://www.w3.org/2000/svg">%s</svg>`
	outside := folder(t, "secret.png", "secret")
	for name, content := range map[string]string{
		"../" + filepath.Base(outside) + "/secret.png": "", filepath.Join(outside, "secret.png"): "", "link.png": "", "a.md": "",
		"script.svg": "<script>a()</script>", "event.svg": `<g onLoad="a()"/>`, "address.svg": `<a href="java&#10;script:a()"/>`,
		"frame.svg": `<foreignObject><iframe srcdoc="a"/></foreignObject>`, "broken.svg": "<g>",
	} {
		dir := folder(t, "a.md", minimal+"![words]("+name+")")
		err := os.Symlink(filepath.Join(outside, "secret.png"), filepath.Join(dir, "link.png"))
		if content != "" && err == nil {
			err = os.WriteFile(filepath.Join(dir, name), []byte(strings.Replace(svg, "%s", content, 1)), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		course, problems := open(t, dir)
		if body := oneLine(course[0].In("en").Steps[0].Body.HTML); len(course[0].Images) > 0 || len(problems) != 1 || body != "<p>words</p>" {
			t.Errorf("%s gives %s, %v", name, body, problems)
		}
	}
	course, problems := open(t, folder(t, "my plot.PNG", "png", "b.svg", svg,
		"a.md", minimal+"\n![a](./my%20plot.PNG){width=50%} ![[my plot.PNG|300]] ![](b.svg =300x)\n```{figure} b.svg\n:width: 80%\nCaption\n```"))
	text := course[0].WithImagesAt("en", func(image *Image) string { return course.Image(image.Name).MediaType })
	if body := string(text.Steps[0].Body.HTML); len(problems) > 0 || strings.Count(body, `src="image/png"`) != 2 || strings.Count(body, `src="image/svg+xml"`) != 2 {
		t.Errorf("%s\n%v", body, problems)
	}
}
