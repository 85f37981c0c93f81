package experiment

import (
	"cmp"
	"math"
	"slices"

	"zigzag/engine/experiment/linktext"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/samples"
)

// DefaultModel is what a link with data and no "model" means.
const DefaultModel = "a + b*x"

// maxFitWork bounds one evaluation of a model over its rows, in about nanoseconds.
const maxFitWork = 4e6

// Data is the part of a landscape that comes from a user's rows.
type Data struct {
	*Rows
	// Model is the formula as it was typed, and ModelTeX as it was read.
	Model, ModelTeX string
	// Outside says that the rows came from a file, and are too many for the link.
	Outside bool

	operations int
}

// fitParams are the settings of a fit. Each is a key of the link.
var fitParams = []*param.Param{
	{
		Key: "loss", Label: msg.T("loss"), Help: msg.T("What a row costs when the model misses it."), Main: true,
		Choices: []param.Choice{ // in the order of samples.LossKind
			{ID: "squares", Label: msg.T("squared error")}, {ID: "absolute", Label: msg.T("absolute error")},
			{ID: "huber", Label: msg.T("Huber’s loss")}, {ID: "logistic", Label: msg.T("logistic, for y = 0 or 1")},
		},
	},
	{
		Key: "delta", Symbol: "δ", Label: msg.T("Huber’s threshold"), Help: msg.T("An error larger than this pulls no harder than one of this size."),
		Default: 1, Auto: true, Follows: "loss", Allowed: param.Between(1e-100, 1e100), Slider: param.Span{Min: 0.01, Max: 100, Log: true},
		When: param.Condition{Key: "loss", Is: []string{"huber"}}, Main: true,
	},
	{
		Key: "standardise", Label: msg.T("input"), Help: msg.T("Standardising takes the mean from x and divides by its standard deviation, which turns a narrow valley into a bowl."),
		Choices: param.Switch(msg.T("x as it is"), msg.T("x standardised")), Optional: true, Main: true,
	},
	{
		Key: "holdout", Label: msg.T("validation share"), Help: msg.T("This share of the rows, evenly spread, is kept out of the cost and only checks the fit."),
		Allowed: param.Between(0, 0.5), Slider: param.Span{Max: 0.5}, Optional: true,
	},
}

// fitKeys are the keys that say how to fit the rows of "data".
var fitKeys = []string{"model", "loss", "delta", "standardise", "holdout", "columns"}

func (q *query) hasData() bool {
	return q.has("data") || slices.ContainsFunc(fitKeys, q.has) && !q.has("f") && !q.has("surface")
}

func (e *Experiment) warnOfUnusedFitKeys(q *query) error {
	for _, key := range fitKeys {
		if e.Data == nil && q.has(key) {
			e.Warnings = append(e.Warnings, msg.T("“{key}” was ignored: it has a meaning only with “data”.", "key", key))
		}
	}
	return nil
}

// dataLandscape reads the rows, the model and the settings of the fit.
func dataLandscape(q *query, fillLetters bool) (*Landscape, error) {
	switch {
	case q.has("surface") || q.has("f"):
		return nil, Refuse("data", msg.T("Data and a model make a surface of their own, so the link cannot also have “surface” or “f”."))
	case !q.has("data"):
		return nil, Refuse("data", msg.T("The link has a model but no rows. Add data=x,y;x,y;… or, on the command line, -data FILE."))
	}
	rows, err := parseRows(q.values["data"], q.values["columns"])
	if err != nil {
		return nil, Refuse("data", err)
	}
	l := &Landscape{Data: &Data{Rows: rows, Model: DefaultModel}}
	if q.has("model") {
		l.Data.Model = q.values["model"]
	}
	model, letters, err := l.readModel(q.values["let"], fillLetters)
	if err != nil {
		return nil, err
	}
	l.Data.ModelTeX = model.TeX()
	if err := l.readFitSettings(q, letters); err != nil {
		return nil, err
	}
	l.Entry = &surfaces.Entry{
		ID: surfaces.DataID, Name: msg.T("Fit of {model} to {n} rows", "model", l.Data.Model, "n", len(rows.Points)), Params: l.Settings.Params,
		Build: func(v param.Values) *surfaces.Surface { return buildFit(model, rows, v) },
	}
	l.Surface = l.Entry.Build(l.Settings)
	if err := l.checkFit(); err != nil {
		return nil, err
	}
	if l.Settings.Choice("loss") == "huber" {
		l.fitDelta()
	}
	l.Key = l.dataKey(letters)
	return l, nil
}

// readModel parses the model. The names that "let" gives are its constants, and the others its weights.
func (l *Landscape) readModel(let string, fillLetters bool) (formula.Model, []surfaces.Letter, error) {
	given, err := splitSettings(let)
	if err != nil {
		return formula.Model{}, nil, Refuse("let", err)
	}
	var fixed []string
	for _, s := range given {
		fixed = append(fixed, s.Key)
	}
	model, err := formula.ParseModel(l.Data.Model, fixed)
	if err != nil {
		return model, nil, Refuse("model", err)
	}
	l.warnings, l.Data.operations = model.Notes(), model.Operations()
	letters, err := l.readLetters(model.Letters(), let, fillLetters)
	if err != nil {
		return model, nil, Refuse("let", err)
	}
	return model, letters, nil
}

// readFitSettings puts the settings of the fit before the model's constants.
func (l *Landscape) readFitSettings(q *query, letters []surfaces.Letter) error {
	l.Settings = param.Defaults(slices.Concat(fitParams, l.Settings.Params))
	for _, p := range fitParams {
		if slices.ContainsFunc(letters, func(letter surfaces.Letter) bool { return letter.Name == p.Key }) {
			return Refuse("let", msg.T("“{key}” is a setting of the fit, so a constant needs another name.", "key", p.Key))
		}
		if q.has(p.Key) {
			value, err := p.Parse(q.values[p.Key])
			if err != nil {
				return Refuse(p.Key, err)
			}
			l.Settings.Set(p.Key, value)
		}
	}
	for _, letter := range letters {
		l.Settings.Set(letter.Name, letter.Value)
	}
	return nil
}

func buildFit(model formula.Model, rows *Rows, v param.Values) *surfaces.Surface {
	var letters []surfaces.Letter
	for _, name := range model.Letters() {
		letters = append(letters, surfaces.Letter{Name: name, Value: v.Float(name)})
	}
	return surfaces.Fitting(model, letters, samples.Fit{
		Points: rows.Points, Columns: rows.Columns, Loss: samples.Loss{Kind: samples.LossKind(v.Int("loss")), Delta: v.Float("delta")},
		Standardise: v.Int("standardise") == 1, Holdout: v.Float("holdout"),
	})
}

// checkFit refuses rows that the model or the loss cannot take.
func (l *Landscape) checkFit() error {
	fit, points := l.Surface.Samples.Fit, l.Data.Points
	if i := slices.IndexFunc(points, isNotClass); i >= 0 && fit.Loss.Kind == samples.Logistic {
		return Refuse("loss", msg.T("The logistic loss needs every y to be 0 or 1, and row {n} has {y}.", "n", i+1, "y", points[i].Y))
	}
	if fit.Work > maxFitWork {
		return Refuse("model", msg.T("This model is too long for so many rows. Shorten it, or use at most {n} rows.",
			"n", int(float64(len(points))*maxFitWork/fit.Work)))
	}
	if p, found := fit.WithoutValue(); found && fit.Standardise {
		return Refuse("model", msg.T("The model has no value at x = {x}, which is {z} once standardised.", "x", p.X, "z", (p.X-fit.Shift)/fit.Scale))
	} else if found {
		return Refuse("model", msg.T("The model has no value at x = {x}. Change the model, or remove that row.", "x", p.X))
	}
	return nil
}

// warnOfNoBestFit comes after the lasso and the constraints are read, since either can hold the weights back.
func (l *Landscape) warnOfNoBestFit() {
	if l.Data != nil && !l.isRestricted() && l.Surface.Samples.Fit.Separable() {
		l.warnings = append(l.warnings, verdict.NoBestFit)
	}
}

// fitDelta fits Huber's threshold, if the link gave none, and its slider to the units of y.
func (l *Landscape) fitDelta() {
	// Huber's choice loses 5% of the squared loss's efficiency on normal noise.
	const deviations = 1.345
	if !l.Settings.Given("delta") {
		robust := l.Settings.Clone()
		robust.Set("loss", float64(samples.Absolute))
		fit := l.Entry.Build(robust).Samples.Fit
		if best, ok := fit.Best(); ok {
			l.Settings.SuggestExactly("delta", param.Round(deviations*fit.Scatter(best), 2))
		}
		l.Surface = l.Entry.Build(l.Settings)
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range l.Data.Points {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	top := param.Round(cmp.Or(high-low, 1), 1)
	at := slices.Index(l.Settings.Params, l.Settings.Find("delta"))
	delta := *l.Settings.Params[at]
	delta.Slider.Min, delta.Slider.Max = param.Round(top/1000, 1), top
	l.Settings.Params[at] = &delta
}

func (l *Landscape) dataKey(letters []surfaces.Letter) string {
	key := "model=" + linktext.Escape(l.Data.Model)
	for _, p := range fitParams {
		if value := l.Settings.Float(p.Key); l.Settings.Applies(p) && (!p.Optional || value != p.Default) {
			key += "&" + p.Key + "=" + p.Format(value)
		}
	}
	if names := l.Data.Names(); names != "" {
		key += "&columns=" + names
	}
	if key += "&data=" + l.Data.Data(); len(letters) > 0 {
		key += "&let=" + FormatLetters(letters)
	}
	return key
}
