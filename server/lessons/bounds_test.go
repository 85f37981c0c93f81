package lessons

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEachLimitOfALessonJustUnderAndJustOver(t *testing.T) {
	files := fstest.MapFS{"0.png": {Data: []byte{1}}}
	full := make([]byte, maxImageSize)
	for i := 1; i <= 8; i++ {
		files[fmt.Sprint(i, ".png")] = &fstest.MapFile{Data: full}
	}
	formula := func(size int) []string { return []string{"$$" + strings.Repeat("x", size-4) + "$$"} }
	choices := func(n int) []string { return []string{"ask: choice\n\nWhich?\n\n" + strings.Repeat("- [ ] a\n", n)} }
	table := func(row string) []string {
		return []string{strings.Repeat("|a", 50) + "\n" + strings.Repeat("|-", 50) + "\n" + strings.Repeat(row+"\n", 50)}
	}
	fullFolder := []string{"![](1.png)![](2.png)", "![](3.png)![](4.png)", "![](5.png)![](6.png)", "![](7.png)![](8.png)"}
	for named, limit := range map[string]struct{ under, over []string }{
		"8 KiB":   {formula(maxFormulaSize), formula(maxFormulaSize + 1)},
		"8":       {choices(8), choices(9)},
		"missing": {table(strings.Repeat("|", 50)), table("|")},
		"16 MiB":  {[]string{"![](1.png)![](1.png)"}, []string{"![](1.png)![](1.png)![](0.png)"}},
		"64 MiB":  {fullFolder, append(fullFolder, "![](0.png)")},
	} {
		read := func(texts []string) Problems {
			lessons := fstest.MapFS{}
			for i, text := range texts {
				lessons[fmt.Sprint("week", i, ".md")] = &fstest.MapFile{Data: []byte(minimal + text)}
			}
			_, problems := (&folderReader{files: lessons, images: files}).read()
			return problems
		}
		if problems := read(limit.under); len(problems) > 0 {
			t.Errorf("just under %s: %v", named, problems)
		}
		if problems := read(limit.over); len(problems) == 0 || !strings.Contains(problems[0].Text.Error(), named) {
			t.Errorf("just over %s: %v", named, problems)
		}
	}
}

func TestMarksPastTheDeepestNestingStayText(t *testing.T) {
	for _, mark := range []string{">", "- ", "> 1. "} {
		files := fstest.MapFS{"a.md": {Data: []byte(minimal + "\n" + strings.Repeat(mark, 20*maxDepth) + "words")}}
		course, problems := (&folderReader{files: files, images: files}).read()
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if body := string(course[0].main.Steps[0].Body.HTML); strings.Count(body, "</") > maxDepth+2 || !strings.Contains(body, "words") {
			t.Errorf("%q gives %.300s", mark, body)
		}
	}
}
