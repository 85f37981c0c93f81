package experiment

import (
	"slices"
	"strings"

	"zigzag/engine/experiment/linktext"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
)

// Landscape is the surface of an experiment, over its domain. Experiments share it: it never changes.
type Landscape struct {
	Surface *surfaces.Surface
	// Entry is nil for a typed formula.
	Entry *surfaces.Entry
	// Settings are the entry's parameters, or the formula's letters.
	Settings param.Values
	// Key is the canonical link of the landscape alone.
	Key string
	// Data is nil unless the surface fits a model to the user's rows.
	Data *Data

	formula  *formula.Formula
	warnings []msg.Text
	// framed says that the domain was chosen to show the minima, since the link gave none.
	framed bool
	// curve says that the formula is read as a cost in one variable.
	curve bool
	restrictions
}

// Expensive reports whether the few dozen evaluations that fit a run to the surface take a while.
func (l *Landscape) Expensive() bool { return l.Surface.Work > 1e4 }

// manyOperations is the size of constraints from which finding a feasible start takes a while.
const manyOperations = 200

// buildLandscape reads the keys whose role is OfLandscape, and of the others may ask only inPlane.
func (r Reader) buildLandscape(q *query) (l *Landscape, err error) {
	fillLetters := r.FillLetters
	switch {
	case q.has("surface") && q.has("f"):
		err = Refuse("f", msg.T("A link takes “surface” or “f”, not both."))
	case q.hasData():
		l, err = dataLandscape(q, fillLetters)
	case q.has("f"):
		l, err = typedLandscape(q, fillLetters)
	default:
		l, err = libraryLandscape(q.values["surface"], q.values["let"])
	}
	if err == nil {
		err = l.readRestrictions(q, fillLetters)
	}
	if err != nil {
		return nil, err
	}
	searches := q.values["domain"] == "" && (l.Entry == nil || l.Data != nil) || len(l.constraints) > 0
	if searches && r.Wait != nil && (l.Expensive() || l.constraintOperations() > manyOperations) {
		if err := r.Wait(l.bytes()); err != nil {
			return nil, err
		}
	}
	if typed := q.values["domain"]; typed != "" {
		domain, err := l.parseDomain(typed)
		if err != nil {
			return nil, Refuse("domain", err)
		}
		l.Surface.Domain, l.Surface.Start = domain, l.Surface.StartIn(domain)
	} else if l.framed = l.Entry == nil || l.Data != nil; l.framed {
		l.Surface.Frame()
	}
	l.applyConstraints()
	l.warnOfNoBestFit()
	l.Key += "&domain=" + formatDomain(l.Surface.Domain)
	return l, nil
}

// findLandscape returns the link's landscape. A domain that was not given is widened to hold the start.
func (r Reader) findLandscape(q *query) (*Landscape, error) {
	if r.Rows != nil {
		return r.landscapeWithRows(q)
	}
	l, err := r.landscape(q)
	if err != nil || !l.framed {
		return l, err
	}
	if start, err := l.parseStart(q.values["start"]); err == nil && !plane.Holds(l.Surface.Domain, start) {
		q.values["domain"] = formatDomain(surfaces.Including(l.Surface.Domain, start))
		return r.landscape(q)
	}
	return l, nil
}

func libraryLandscape(spec, let string) (*Landscape, error) {
	id, settings, err := SplitSpec(spec)
	if err != nil {
		return nil, Refuse("surface", err)
	}
	if spec == "" {
		id = "quadratic"
	}
	entry := surfaces.Find(id)
	if entry == nil {
		ids := make([]string, len(surfaces.Library))
		for i, known := range surfaces.Library {
			ids[i] = known.ID
		}
		return nil, Refuse("surface", msg.Sentences(msg.T("There is no surface “{id}”.", "id", msg.Quote(id)), msg.Suggest(id, ids)))
	}
	l := &Landscape{Entry: entry, Settings: param.Defaults(entry.Params)}
	if err := SetAll(l.Settings, id, settings); err != nil {
		return nil, Refuse("surface", err)
	}
	if let != "" {
		l.warnings = append(l.warnings, letIgnored)
	}
	l.Surface = entry.Build(l.Settings)
	l.Key = string(l.Settings.Append([]byte("surface="+id), ""))
	return l, nil
}

func typedLandscape(q *query, fillLetters bool) (*Landscape, error) {
	text, let := q.values["f"], q.values["let"]
	if strings.Contains(text, "++") || strings.Contains(text, "+*") {
		return nil, Refuse("f", msg.T("The formula has “++” or “+*”. In a link, + is always a plus sign: write a space as %20."))
	}
	f, constraints, err := formula.ParseProblem(text)
	if err != nil {
		return nil, Refuse("f", err)
	}
	l := &Landscape{Key: "f=" + linktext.Escape(text), formula: f, warnings: f.Notes(), curve: q.asksForCurve(f, constraints)}
	l.constraints = constraints
	letters, err := l.readLetters(f.Letters(), let, fillLetters)
	if err != nil {
		return nil, Refuse("let", err)
	}
	if len(letters) > 0 {
		l.Key += "&let=" + FormatLetters(letters)
	}
	l.Surface = l.typedSurface(letters)
	return l, nil
}

func (l *Landscape) readLetters(names []string, let string, fillLetters bool) ([]surfaces.Letter, error) {
	settings, err := splitSettings(let)
	if err != nil {
		return nil, err
	}
	params := make([]*param.Param, len(names))
	for i, name := range names {
		params[i] = &param.Param{
			Key: name, Symbol: name, Label: msg.T("constant"), Help: msg.T("A letter of the formula."),
			Default: 1, Allowed: param.Any, Slider: param.Span{Min: -5, Max: 5}, Main: true,
		}
	}
	l.Settings = param.Defaults(params)
	settings = slices.DeleteFunc(settings, func(s Setting) bool {
		unused := !slices.Contains(names, s.Key)
		if unused && !fillLetters {
			l.warnings = append(l.warnings, unusedLetter(s.Key))
		}
		return unused
	})
	if err := SetAll(l.Settings, "let", settings); err != nil {
		return nil, err
	}
	letters := make([]surfaces.Letter, len(names))
	for i, name := range names {
		if !l.Settings.Given(name) && !fillLetters {
			return nil, msg.T("The formula’s letter “{letter}” has no value. The variables are x and y; give a constant with let={letter}:1.", "letter", name)
		}
		letters[i] = surfaces.Letter{Name: name, Value: l.Settings.Float(name)}
	}
	return letters, nil
}

// With builds the landscape's surface with other settings, over the same domain.
func (l *Landscape) With(settings param.Values) *surfaces.Surface {
	var s *surfaces.Surface
	if l.Entry != nil {
		s = l.Entry.Build(settings)
	} else {
		letters := slices.Clone(l.Surface.Letters)
		for i := range letters {
			letters[i].Value = settings.Float(letters[i].Name)
		}
		s = l.typedSurface(letters)
	}
	s.Domain = l.Surface.Domain
	l.restrict(s, settings)
	return s
}

// FormatLetters writes the value of the key "let".
func FormatLetters(letters []surfaces.Letter) string {
	items := make([]string, len(letters))
	for i, letter := range letters {
		items[i] = linktext.Escape(letter.Name) + ":" + param.Format(letter.Value)
	}
	return strings.Join(items, ",")
}
