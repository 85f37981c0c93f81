package experiment

import (
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/formula"
)

// Landscape is the surface of an experiment, over its domain. Experiments share it: it never changes.
type Landscape struct {
	Surface *surfaces.Surface
	// Entry is nil for a typed formula.
	Entry *surfaces.Entry
	// Settings are the entry's parameters, or the formula's letters.
	Settings param.Values
	// Key is the canonical link of the ground alone.
	Key string

	formula  *formula.Formula
	warnings []msg.Text
}

// Expensive reports whether the few dozen evaluations that fit a run to the surface take a while.
func (g *Landscape) Expensive() bool { return g.Surface.Work > 1e4 }

type groundKey struct {
	surface, f, let, domain string
	typed, fillLetters      bool
}

// A slider move must not compile a formula, draw samples or look for minima again.
// Samples are large, so few of those are kept.
var (
	grounds, _        = lru.New[groundKey, *Landscape](512)
	sampledGrounds, _ = lru.New[groundKey, *Landscape](32)
)

func findGround(q *query, fillLetters bool) (*Landscape, error) {
	key := groundKey{let: q.values["let"], domain: q.values["domain"], fillLetters: fillLetters}
	var named bool
	key.surface, named = q.values["surface"]
	key.f, key.typed = q.values["f"]
	if named && key.typed {
		return nil, Refuse("f", msg.T("A link takes “surface” or “f”, not both."))
	}
	if g, ok := grounds.Get(key); ok {
		return g, nil
	}
	if g, ok := sampledGrounds.Get(key); ok {
		return g, nil
	}
	g, err := buildGround(key)
	switch {
	case err != nil:
	case g.Surface.Samples == nil:
		grounds.Add(key, g)
	default:
		sampledGrounds.Add(key, g)
	}
	return g, err
}

func buildGround(key groundKey) (*Landscape, error) {
	build := libraryGround
	if key.typed {
		build = typedGround
	}
	g, err := build(key)
	if err != nil {
		return nil, err
	}
	if key.domain != "" {
		domain, err := parseBox("domain", key.domain)
		if err != nil {
			return nil, Refuse("domain", err)
		}
		g.Surface.Domain, g.Surface.Start = domain, g.Surface.StartIn(domain)
	}
	g.Key += "&domain=" + formatBox(g.Surface.Domain)
	return g, nil
}

func libraryGround(key groundKey) (*Landscape, error) {
	id, settings, err := SplitSpec(key.surface)
	if err != nil {
		return nil, Refuse("surface", err)
	}
	if key.surface == "" {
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
	g := &Landscape{Entry: entry, Settings: param.Defaults(entry.Params)}
	if err := SetAll(g.Settings, id, settings); err != nil {
		return nil, Refuse("surface", err)
	}
	if key.let != "" {
		g.warnings = append(g.warnings, msg.T("“let” was ignored: it gives values to the letters of a formula “f”."))
	}
	g.Surface = entry.Build(g.Settings)
	g.Key = string(g.Settings.Append([]byte("surface="+id), ""))
	return g, nil
}

func typedGround(key groundKey) (*Landscape, error) {
	if strings.Contains(key.f, "++") || strings.Contains(key.f, "+*") {
		return nil, Refuse("f", msg.T("The formula has “++” or “+*”. In a link, + is always a plus sign: write a space as %20."))
	}
	f, err := formula.Parse(key.f)
	if err != nil {
		return nil, Refuse("f", err)
	}
	g := &Landscape{Key: "f=" + escape(key.f), formula: f}
	letters, err := g.readLetters(f.Letters(), key)
	if err != nil {
		return nil, Refuse("let", err)
	}
	if len(letters) > 0 {
		g.Key += "&let=" + FormatLetters(letters)
	}
	g.Surface = surfaces.Typed(f, letters)
	return g, nil
}

func (g *Landscape) readLetters(names []string, key groundKey) ([]surfaces.Letter, error) {
	settings, err := splitSettings(key.let)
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
	g.Settings = param.Defaults(params)
	settings = slices.DeleteFunc(settings, func(s Setting) bool {
		unused := !slices.Contains(names, s.Key)
		if unused && !key.fillLetters {
			g.warnings = append(g.warnings, msg.T("The formula has no letter “{letter}”, so its value was ignored.", "letter", msg.Quote(s.Key)))
		}
		return unused
	})
	if err := SetAll(g.Settings, "let", settings); err != nil {
		return nil, err
	}
	letters := make([]surfaces.Letter, len(names))
	for i, name := range names {
		if !g.Settings.Given(name) && !key.fillLetters {
			return nil, msg.T("The formula’s letter “{letter}” has no value. The variables are x and y; give a constant with let={letter}:1.", "letter", name)
		}
		letters[i] = surfaces.Letter{Name: name, Value: g.Settings.Float(name)}
	}
	return letters, nil
}

// With builds the ground's surface with other settings, over the same domain.
func (g *Landscape) With(settings param.Values) *surfaces.Surface {
	var s *surfaces.Surface
	if g.Entry != nil {
		s = g.Entry.Build(settings)
	} else {
		letters := slices.Clone(g.Surface.Letters)
		for i := range letters {
			letters[i].Value = settings.Float(letters[i].Name)
		}
		s = surfaces.Typed(g.formula, letters)
	}
	s.Domain = g.Surface.Domain
	return s
}

// FormatLetters writes the value of the key "let".
func FormatLetters(letters []surfaces.Letter) string {
	items := make([]string, len(letters))
	for i, letter := range letters {
		items[i] = escape(letter.Name) + ":" + param.Format(letter.Value)
	}
	return strings.Join(items, ",")
}
