package screen

import (
	"slices"
	"strings"

	"zigzag/engine/experiment/linktext"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Picture is a kind of picture that can be on the stage.
type Picture string

// The pictures.
const (
	Plot  Picture = "plot"
	Chart Picture = "chart"
	Map   Picture = "map"
	Views Picture = "views"
	Why   Picture = "why"
)

var pictures = []string{string(Plot), string(Chart), string(Map), string(Views), string(Why)}

// Stage says which picture is large.
type Stage struct {
	Picture Picture
	// ID names one chart or one view. Without it, the stage has the first chart or all the views.
	// Which IDs exist depends on the run and the step, so whoever draws them checks it.
	ID string
	// Named says that the link has the key. If not, the plot is on the stage by default.
	Named bool
}

func readStage(s *State, key, typed string) (string, error) {
	name, id, _ := strings.Cut(strings.ReplaceAll(param.Fold(typed), " ", ""), ":")
	stage := Stage{Picture(name), id, true}
	if !slices.Contains(pictures, name) {
		return "", msg.Sentences(msg.T("There is no stage “{id}”.", "id", msg.Quote(name)), msg.Suggest(name, pictures))
	}
	if id == "" {
		s.Stage = stage
		return name, nil
	}
	if stage.Picture != Chart && stage.Picture != Views || !namePattern.MatchString(id) {
		return "", msg.T("“{key}” can name one chart or one view, as in chart:validation or views:genes, but not “{typed}”.", "key", key, "typed", msg.Quote(typed))
	}
	s.Stage = stage
	return name + ":" + linktext.Escape(id), nil
}

// Span is a range of the charts' horizontal axis, in steps or in evaluations. The zero Span is all of it.
type Span struct{ From, To float64 }

func readSpan(s *State, key, typed string) (string, error) {
	n, err := linktext.ParseNumbers(key, "from,to", typed)
	if err != nil {
		return "", err
	}
	if !(0 <= n[0] && n[0] < n[1] && n[1] <= latestTime) || n[0] != float64(int64(n[0])) || n[1] != float64(int64(n[1])) {
		return "", msg.T("“{key}” is two whole numbers from 0 to 1e12, the smaller first, such as 0,20.", "key", key)
	}
	s.Span = Span{n[0], n[1]}
	return linktext.FormatNumbers(n...), nil
}
