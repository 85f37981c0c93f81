// Package question judges the answers to questions about an experiment, for lessons and for classes.
// docs/lessons.md describes how a right answer or a goal is written.
package question

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// MaxChoices is as many as a phone shows well.
const MaxChoices = 8

const (
	// Unless the answer says otherwise, a measured number may be off by this share of itself, and a
	// point by this share of the domain.
	numberShare, pointShare = 0.05, 0.05
	// roundingError keeps a number at the very edge of its tolerance right.
	roundingError = 1e-9
)

// Question is a question whose answer has been read.
type Question struct {
	spec protocol.Question
	e    *experiment.Experiment
	// solve is nil for a poll and for a goal.
	solve func(*runs) protocol.Solution
	goal  condition
}

// Read checks a question about the experiment of its link. It runs nothing.
func Read(spec protocol.Question, e *experiment.Experiment) (q *Question, err error) {
	q = &Question{spec: spec, e: e}
	switch spec.Kind {
	case protocol.ChoiceQuestion:
		if spec.Choices < 2 || spec.Choices > MaxChoices || slices.ContainsFunc(spec.Right, q.isNoChoice) {
			return nil, msg.T("A question has 2 to {n} choices.", "n", MaxChoices)
		}
		q.solve = func(*runs) protocol.Solution { return protocol.Solution{Choices: spec.Right} }
	case protocol.NumberQuestion:
		if spec.Answer != "" {
			q.solve, err = parseNumber(spec.Answer, e)
		}
	case protocol.PointQuestion:
		if spec.Answer != "" {
			q.solve, err = parsePoint(spec.Answer, e)
		}
	case protocol.GoalQuestion:
		q.goal, err = parseCondition(spec.Answer, e)
	default:
		err = ErrKind
	}
	return q, err
}

// ErrKind refuses an unknown kind of question.
var ErrKind = msg.T("A question asks for a “choice”, a “number” or a “point”.")

// IsMeasured reports whether the right answer is read from the run, and not written out.
func (q *Question) IsMeasured() bool {
	text, _, _ := cutTolerance(q.spec.Answer)
	_, err := parseReference(text, q.e)
	_, isNumber := param.ParseNumber(text)
	return q.spec.Kind != protocol.GoalQuestion && err == nil && !isNumber
}

func (q *Question) isNoChoice(i int) bool { return i < 0 || i >= q.spec.Choices }

// tolerance is what follows "±". The zero tolerance was not given.
type tolerance struct {
	amount         float64
	given, percent bool
}

var plusMinus = regexp.MustCompile(`^(.*?)\s*(?:±|\+/?-)\s*(.*?)\s*(%?)$`)

func cutTolerance(text string) (string, tolerance, error) {
	found := plusMinus.FindStringSubmatch(strings.TrimSpace(text))
	if found == nil {
		return strings.TrimSpace(text), tolerance{}, nil
	}
	amount, ok := param.ParseNumber(found[2])
	if !ok || amount < 0 {
		return "", tolerance{}, msg.T("After “±” comes a number, as in “± 0.1” or “± 5%”.")
	}
	return found[1], tolerance{amount, true, found[3] != ""}, nil
}

// of gives the tolerance for something of that size, or the fallback if none was given.
func (t tolerance) of(size, fallback float64) float64 {
	switch {
	case !t.given:
		return fallback
	case t.percent:
		return math.Abs(size) * (t.amount / 100)
	}
	return t.amount
}

func parseNumber(text string, e *experiment.Experiment) (func(*runs) protocol.Solution, error) {
	text, within, err := cutTolerance(text)
	if err != nil {
		return nil, err
	}
	t, err := parseTerm(text, e)
	return func(r *runs) protocol.Solution {
		x := t.value(r)
		usual := numberShare * math.Abs(x)
		if t.measure == nil {
			usual = halfLastDigit(text)
		} else if t.measure.counts {
			usual = 0
		}
		if !engine.Finite(x + within.of(x, usual)) {
			return protocol.Solution{}
		}
		return protocol.Solution{Number: &x, Within: []float64{within.of(x, usual)}}
	}, err
}

// halfLastDigit is how far a number may be from one that rounds to the written one. A whole number is exact.
func halfLastDigit(written string) float64 {
	mantissa, exponent, _ := strings.Cut(param.Fold(written), "e")
	point := strings.IndexAny(mantissa, ".,")
	if point < 0 {
		return 0
	}
	power, _ := strconv.Atoi(exponent) // 0 if there is none
	return math.Pow10(power-len(mantissa[point+1:])) / 2
}

var writtenPoint = regexp.MustCompile(`^\(?([^,;()]+)[,;]([^,;()]+)\)?$`)

func parsePoint(text string, e *experiment.Experiment) (func(*runs) protocol.Solution, error) {
	text, within, err := cutTolerance(text)
	if err != nil {
		return nil, err
	}
	locate, err := parsePlace(text, e)
	return func(r *runs) protocol.Solution {
		w, units := e.Surface.Drawn(locate(r)), plane.Units(e.Surface.Domain)
		radii := []float64{within.of(units.X, pointShare*units.X), within.of(units.Y, pointShare*units.Y)}
		if !engine.Finite(w.X + w.Y + radii[0] + radii[1]) {
			return protocol.Solution{}
		}
		if e.Surface.IsCurve() {
			radii = radii[:1]
		}
		return protocol.Solution{Point: &protocol.Vec{w.X, w.Y}, Within: radii}
	}, err
}

func parsePlace(text string, e *experiment.Experiment) (func(*runs) r2.Vec, error) {
	if found := writtenPoint.FindStringSubmatch(text); found != nil {
		x, xOK := param.ParseNumber(strings.TrimSpace(found[1]))
		y, yOK := param.ParseNumber(strings.TrimSpace(found[2]))
		if xOK && yOK {
			return func(*runs) r2.Vec { return r2.Vec{X: x, Y: y} }, nil
		}
	}
	switch ref, err := parseReference(text, e); {
	case err != nil && ref.name != "":
		return nil, err
	case ref.name == "w", ref.name == "end" && ref.step == lastStep:
		return func(r *runs) r2.Vec { return r.at(ref).W }, nil
	case ref.name == "best" && ref.step == lastStep:
		return func(r *runs) r2.Vec { return r.at(ref).outcome.Best.W }, nil
	}
	return nil, msg.T("A point is written as “(1, 2)”, “end”, “best” or “w@3”.")
}

// Solve finds the right answer.
func (q *Question) Solve(runner Runner) (protocol.Solution, error) {
	if q.solve == nil {
		return protocol.Solution{}, nil
	}
	r := runner.on(q.e)
	solution := q.solve(r)
	return solution, r.err
}

// ErrNoAnswer refuses a response of the wrong kind.
var ErrNoAnswer = msg.T("That is no answer to this question.")

// Admit returns the part of a response that answers the question, or ErrNoAnswer.
func (q *Question) Admit(r protocol.Response) (protocol.Response, error) {
	switch kind := q.spec.Kind; {
	case kind == protocol.ChoiceQuestion && r.Choice != nil && !q.isNoChoice(*r.Choice):
		return protocol.Response{Choice: r.Choice}, nil
	case kind == protocol.NumberQuestion && r.Number != nil:
		return protocol.Response{Number: r.Number}, nil
	case kind == protocol.PointQuestion && r.Point != nil && max(math.Abs(r.Point[0]), math.Abs(r.Point[1])) < math.MaxFloat32:
		return protocol.Response{Point: r.Point}, nil
	case kind == protocol.GoalQuestion && r.Link != "":
		return protocol.Response{Link: r.Link}, nil
	}
	return protocol.Response{}, ErrNoAnswer
}

// IsRight judges an admitted response. It returns nil if the solution has no right answer.
func IsRight(r protocol.Response, s protocol.Solution) *bool {
	switch {
	case r.Choice != nil && len(s.Choices) > 0:
		return new(slices.Contains(s.Choices, *r.Choice))
	case r.Number != nil && s.Number != nil:
		return new(math.Abs(*r.Number-*s.Number) <= s.Within[0]+roundingError*math.Abs(*s.Number))
	case r.Point != nil && s.Point != nil && len(s.Within) == 1:
		return new(math.Abs(r.Point[0]-s.Point[0]) <= s.Within[0])
	case r.Point != nil && s.Point != nil:
		distance := math.Hypot((r.Point[0]-s.Point[0])/s.Within[0], (r.Point[1]-s.Point[1])/s.Within[1])
		return new(*r.Point == *s.Point || distance <= 1+roundingError)
	}
	return nil
}
