package figure

import (
	"testing"

	"zigzag/server/lang"
)

func TestEveryTranslationCanBeDrawn(t *testing.T) {
	for _, l := range lang.All() {
		for _, sentence := range l.Words {
			for _, r := range sentence {
				if index, _ := typefaceFor(r).GlyphIndex(nil, r); index == 0 {
					t.Errorf("%s: no typeface has %q, in %q", l.ID, r, sentence)
				}
			}
		}
	}
}
