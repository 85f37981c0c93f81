package experiment

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"zigzag/engine/experiment/linktext"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Any run takes these settings, whatever its method.
const (
	labelKey  = "label"
	startXKey = "start.x"
	startYKey = "start.y"
)

// MaxLabel is the length of the longest label, in characters.
const MaxLabel = 60

// settingStart matches a comma and the key after it, also in full-width characters.
var settingStart = regexp.MustCompile(`[,，]\s*([\p{Latin}\p{Greek}][\p{Latin}\p{Greek}\d.．]*)\s*[:：]`)

// takeLabel removes the label from a run's settings. It is a user's own words, so it keeps its case
// and its commas, and ends only where the next setting begins.
func takeLabel(spec string) (label, rest string, err error) {
	starts := settingStart.FindAllStringSubmatchIndex(spec, -1)
	for i := len(starts) - 1; i >= 0; i-- {
		if param.Fold(spec[starts[i][2]:starts[i][3]]) != labelKey {
			continue
		}
		if label != "" {
			return "", "", msg.T("A run has only one “{key}”.", "key", labelKey)
		}
		end := len(spec)
		if i+1 < len(starts) {
			end = min(starts[i+1][0], end)
		}
		words := strings.FieldsFunc(spec[starts[i][1]:end], func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
		label, spec = strings.TrimRight(strings.Join(words, " "), ", "), spec[:starts[i][0]]+spec[end:]
	}
	if length := utf8.RuneCountInString(label); length > MaxLabel {
		return "", "", msg.T("This label has {n} characters. The limit is {limit}.", "n", length, "limit", MaxLabel)
	}
	return label, spec, nil
}

// setStart reads start.x or start.y.
func (r *Run) setStart(s Setting) error {
	coordinate := &r.OwnStart.X
	if s.Key == startYKey {
		coordinate = &r.OwnStart.Y
	}
	n, err := linktext.ParseNumbers(s.Key, strings.TrimPrefix(s.Key, "start."), s.Value)
	if err != nil {
		return err
	}
	if *coordinate != nil && **coordinate != n[0] {
		return msg.T("A run has only one “{key}”.", "key", s.Key)
	}
	*coordinate = &n[0]
	return nil
}

// appendCommonSettings writes the settings of this file, if the run has them.
func (r *Run) appendCommonSettings(link []byte) []byte {
	if x := r.OwnStart.X; x != nil {
		link = appendAll(link, ",", startXKey, ":", param.Format(*x))
	}
	if y := r.OwnStart.Y; y != nil {
		link = appendAll(link, ",", startYKey, ":", param.Format(*y))
	}
	if r.Label != "" {
		// Chat programs leave a final point or dash out of a link, so it is escaped too.
		text := linktext.Escape(r.Label)
		stem := strings.TrimRight(text, ".-")
		link = appendAll(link, ",", labelKey, ":", stem, strings.NewReplacer(".", "%2E", "-", "%2D").Replace(text[len(stem):]))
	}
	return link
}
