package lessons

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/render/backdrop"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// readSteps takes a lesson's experiments from its main file. A step without a link runs the one before.
func (d *document) readSteps(sections []*section) {
	lesson := d.lesson
	if cover := sections[0].settings[linkSlot]; cover != nil {
		lesson.Cover = d.readLink(cover, false)
	}
	if sections[1].settings[linkSlot] == nil {
		d.fail(sections[1].offset, msg.T("The first step needs a line such as “link: surface=rosenbrock&run=gd”."))
	}
	var link string
	for i, s := range sections[1:] {
		var step Step
		if line := s.settings[linkSlot]; line != nil {
			link, step.Predict = cmp.Or(d.readLink(line, i == 0), link), line.key == "predict"
		}
		step.Link = link
		if !step.Predict {
			lesson.Cover = cmp.Or(lesson.Cover, link)
		} else if experiment.Lookup(link, "at") == "" {
			step.Link += "&at=0"
		}
		lesson.Steps = append(lesson.Steps, step)
	}
	lesson.Cover = cmp.Or(lesson.Cover, lesson.Steps[0].Link)
}

func (d *document) checkTranslation(sections []*section) {
	if steps, want := len(sections)-1, len(d.lesson.Steps); steps != want && want > 0 {
		d.fail(sections[min(steps, want+1)].offset,
			msg.T("The number of steps is {here} here, and {main} in the lesson’s main file.", "here", steps, "main", want))
	}
}

// readerChoices matches the keys that a link copied from the address bar should not force on a reader.
var readerChoices = regexp.MustCompile(`&(lang|theme|present)=[^&]*`)

// readLink gives a setting's link in canonical form, or "" if it has a problem.
func (d *document) readLink(line *setting, needed bool) string {
	typed := strings.Join(quotedLink.FindStringSubmatch(line.value)[1:], "")
	e, err := experiment.Parse(typed)
	if err == nil && len(e.Warnings) > 0 {
		err = e.Warnings[0]
	}
	if err == nil && e.View.Map != "" {
		_, err = maps.Parse(e)
	}
	if err != nil {
		d.report(line.offset, err, line.exact || needed)
		return ""
	}
	if !strings.Contains(typed, "=") {
		d.warn(line.offset, msg.T("This link names no experiment, so the default one is shown."))
	}
	for _, problem := range unknownNames(e) {
		d.warn(line.offset, problem)
	}
	return readerChoices.ReplaceAllString(e.Link(), "")
}

// unknownNames finds the sliders and layers that the page would pass over without a word.
func unknownNames(e *experiment.Experiment) (problems []msg.Text) {
	sliders := append(keysOf(e.Settings.Params), "seed")
	var numbered, layers []string
	allLayers := backdrop.Layers(e.Surface)
	for i, run := range e.Runs {
		keys := keysOf(run.Values.Params)
		if run.Inner != nil {
			for _, key := range keysOf(run.Inner.Values.Params) {
				keys = append(keys, experiment.InnerPrefix+key)
			}
		}
		if e.IsRule(run.Method) {
			sliders = append(sliders, "def")
		}
		if run.OwnSteps {
			keys = append(keys, "steps")
		}
		for _, key := range keys {
			sliders, numbered = append(sliders, key), append(numbered, strconv.Itoa(i+1)+"."+key)
		}
		allLayers = slices.Concat(allLayers, run.Method.Layers)
	}
	for _, layer := range allLayers {
		layers = append(layers, layer.ID)
	}
	check := func(key string, known []string, accepts func(string) bool) {
		for name := range strings.SplitSeq(experiment.Lookup(e.Link(), key), ",") {
			if name != "" && !slices.Contains(known, name) && !accepts(name) {
				problems = append(problems, msg.Sentences(msg.T("In “{key}”, this experiment has no “{name}”.", "key", key, "name", msg.Quote(name)),
					msg.Suggest(strings.TrimPrefix(name, "no-"), slices.Compact(slices.Sorted(slices.Values(known))))))
			}
		}
	}
	check("sliders", sliders, func(name string) bool { return slices.Contains(numbered, name) })
	check("layers", layers, func(name string) bool { return slices.Contains(layers, strings.TrimPrefix(name, "no-")) })
	return problems
}

func keysOf(params []*param.Param) (keys []string) {
	for _, p := range params {
		keys = append(keys, p.Key)
	}
	return keys
}
