package experiment

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"zigzag/engine/experiment/linktext"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/formula"
)

// ConstantPrefix goes before the key of a constraint's letter among the settings of a built-in surface.
const ConstantPrefix = "let."

// Lasso is the setting of the key "lasso". It is among a landscape's Settings if the link has the key.
var Lasso = &param.Param{
	Key: "lasso", Symbol: "λ", Label: msg.T("lasso"), Help: msg.T("Adds λ times the sum of the weights’ absolute values to the cost."),
	Allowed: param.Between(0, 1e100), Slider: param.Span{Max: 10}, Main: true,
}

// restrictions are the constraints of a landscape: those after "s.t." in its formula, then those of the key "st".
type restrictions struct {
	constraints []formula.Constraint
	// texts are the values of the key "st", and letters their constants.
	texts, letters []string
}

// readRestrictions reads the keys "st" and "lasso". The surface's domain need not be settled yet.
func (l *Landscape) readRestrictions(q *query, fillLetters bool) error {
	if err := l.readConstraints(q.lists["st"]); err != nil {
		return Refuse("st", err)
	}
	if err := l.readConstants(q.values["let"], fillLetters); err != nil {
		return Refuse("let", err)
	}
	for _, text := range l.texts {
		l.Key += "&st=" + linktext.Escape(text)
	}
	if typed := q.values[Lasso.Key]; typed != "" {
		lambda, err := Lasso.Parse(typed)
		if err != nil {
			return Refuse(Lasso.Key, err)
		}
		l.Settings = l.Settings.With(Lasso, lambda)
		l.Key += "&lasso=" + param.Format(lambda)
		l.Surface.AddLasso(lambda)
	}
	return nil
}

// readConstraints skips blank texts. An error's position counts through all of
// them, as if each stood on a line of its own.
func (l *Landscape) readConstraints(typed []string) error {
	offset := 0
	for _, text := range typed {
		if strings.TrimSpace(text) != "" {
			constraints, err := formula.ParseConstraints(text, l.Surface.Variables())
			if slip, ok := errors.AsType[*formula.Error](err); ok {
				return &constraintError{text, slip, offset}
			}
			if err := l.checkWeights(constraints[0]); err != nil {
				return err
			}
			for _, c := range constraints {
				l.letters = append(l.letters, c.Letters()...)
			}
			l.constraints, l.texts = append(l.constraints, constraints...), append(l.texts, text)
		}
		if l.constraintOperations() > maxConstraintOperations {
			return msg.T("All constraints together may have {limit} operations.", "limit", maxConstraintOperations)
		}
		offset += utf8.RuneCountInString(text) + 1
	}
	for _, c := range l.constraints {
		l.warnings = append(l.warnings, c.Notes()...)
	}
	if len(l.constraints) > feasible.MaxConstraints {
		return msg.T("There are {n} constraints, and the limit is {limit}. A range such as 0 ≤ x ≤ 1 counts as two.",
			"n", len(l.constraints), "limit", feasible.MaxConstraints)
	}
	return nil
}

// maxConstraintOperations is what the sums of one formula may have. Finding a feasible start evaluates them many times.
const maxConstraintOperations = 20_000

func (r *restrictions) constraintOperations() (total int) {
	for _, c := range r.constraints {
		total += c.Operations()
	}
	return total
}

// checkWeights refuses x and y in a constraint on a fit. There they name the data's columns, and
// would be taken for the weights.
func (l *Landscape) checkWeights(c formula.Constraint) error {
	if x, _ := c.Variables().Labels(); l.Data == nil || x != "x" {
		return nil
	}
	first, second := l.Surface.Variables().Labels()
	return msg.T("A constraint on a fit is about its weights, {first} and {second}, and not about the data’s x and y.", "first", first, "second", second)
}

// constraintError is a mistake in one value of "st".
type constraintError struct {
	text   string
	slip   *formula.Error
	offset int
}

func (e *constraintError) Error() string { return e.Unwrap()[0].Error() }

// Unwrap gives the sentence first, and then the place for an editor that shows all the values.
func (e *constraintError) Unwrap() []error {
	return []error{
		msg.T("Constraint “{typed}”, position {position}: {problem}", "typed", msg.Quote(e.text), "position", e.slip.Position+1, "problem", e.slip.Problem),
		&formula.Error{Problem: e.slip.Problem, Position: e.offset + e.slip.Position, Length: e.slip.Length},
	}
}

// constantKey is the key in Settings of a constraint's letter.
func (l *Landscape) constantKey(letter string) string {
	if l.Entry != nil && l.Data == nil {
		return ConstantPrefix + letter
	}
	return letter
}

// readConstants adds to the settings the constraints' letters that the cost does not have.
func (l *Landscape) readConstants(let string, fillLetters bool) error {
	var names []string
	for _, c := range l.constraints {
		names = append(names, c.Letters()...)
	}
	names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool {
		return l.Settings.Find(l.constantKey(name)) != nil
	})
	if len(names) == 0 {
		return nil
	}
	var own Landscape
	letters, err := own.readLetters(names, let, fillLetters)
	if err != nil {
		return err
	}
	for i, p := range own.Settings.Params {
		p.Key = l.constantKey(p.Key)
		l.Settings = l.Settings.With(p, letters[i].Value)
	}
	// A value of "let" is unused only if neither the cost nor a constraint has its letter.
	l.warnings = slices.DeleteFunc(l.warnings, func(w msg.Text) bool {
		return w.English == letIgnored.English || slices.ContainsFunc(names, func(name string) bool { return w.Error() == unusedLetter(name).Error() })
	})
	if l.Entry != nil && l.Data == nil {
		l.warnings = append(l.warnings, own.warnings...)
	}
	others := ""
	if before, value, found := strings.Cut(l.Key, "&let="); found {
		value, after, _ := strings.Cut(value, "&")
		l.Key, others = strings.TrimSuffix(before+"&"+after, "&"), value+","
	}
	l.Key += "&let=" + others + FormatLetters(letters)
	return nil
}

// constants gives the value of each letter of the constraints.
func (l *Landscape) constants(settings param.Values) map[string]float64 {
	values := map[string]float64{}
	for _, c := range l.constraints {
		for _, name := range c.Letters() {
			values[name] = settings.Float(l.constantKey(name))
		}
	}
	return values
}

// TypedConstraints returns the values of the key "st".
func (l *Landscape) TypedConstraints() []string { return l.texts }

func (l *Landscape) isRestricted() bool {
	return len(l.constraints) > 0 || l.Settings.Or(Lasso.Key, 0) > 0
}

// missesConstrainedMinimum reports whether a framed domain would show a constrained minimum, while this one shows none.
func (l *Landscape) missesConstrainedMinimum() bool {
	if len(l.Surface.FeasibleMinima()) > 0 {
		return false
	}
	s := l.typedSurface(l.Surface.Letters)
	s.AddLasso(l.Surface.Lasso.Lambda)
	s.Frame()
	return s.FrameFor(l.constraints, l.constants(l.Settings)) && s.Domain != l.Surface.Domain
}

// Constants lists the letters of the key "st", which stay when the surface changes.
func (l *Landscape) Constants() (letters []surfaces.Letter) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(l.letters))) {
		letters = append(letters, surfaces.Letter{Name: name, Value: l.Settings.Float(l.constantKey(name))})
	}
	return letters
}

// applyConstraints gives the surface its constraints, once its domain is chosen. A domain that
// was framed is first widened to show their minimum.
func (l *Landscape) applyConstraints() {
	if len(l.constraints) == 0 {
		return
	}
	values := l.constants(l.Settings)
	if l.framed {
		l.Surface.FrameFor(l.constraints, values)
	}
	l.Surface.Constrain(feasible.New(l.constraints, values, l.Surface.Domain))
	l.Surface.StartFeasibly()
}

// restrict gives the lasso term and the constraints to a surface that was built with other settings.
func (l *Landscape) restrict(s *surfaces.Surface, settings param.Values) {
	s.AddLasso(settings.Or(Lasso.Key, 0))
	if len(l.constraints) > 0 {
		s.Constrain(feasible.New(l.constraints, l.constants(settings), s.Domain))
	}
}

var letIgnored = msg.T("“let” was ignored: it gives values to the letters of a formula “f”.")

func unusedLetter(name string) msg.Text {
	return msg.T("The formula has no letter “{letter}”, so its value was ignored.", "letter", msg.Quote(name))
}
