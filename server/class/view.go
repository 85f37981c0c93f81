package class

import (
	"context"
	"sync"

	"zigzag/engine/experiment"
	"zigzag/server/handlers"
	"zigzag/server/lang"
	"zigzag/server/protocol"
)

// quickDraft is the most estimated work, in nanoseconds, for which the class gets a draft with
// the link. Past it, students wait for the full run, and the lecturer's pointer is not held up.
const quickDraft = 2e7

// Pose is the part of the lecturer's screen that changes many times a second.
type Pose struct {
	// Playhead is absent at the end of the runs.
	Playhead *float64 `json:"playhead,omitempty"`
	// Speed is absent when the lecturer has paused.
	Speed   float64       `json:"speed,omitempty"`
	Pointer *protocol.Vec `json:"pointer,omitempty"`
}

// view is the lecturer's screen at one moment, encoded once for all students: the pose alone, with
// the link, and with the draft too. A student is sent the least that brings them up to date.
type view struct {
	frame  View
	pose   protocol.Body
	linked protocol.Body
	whole  map[*lang.Language]func() protocol.Body
	// runs is shared by views that compute the same thing.
	runs *runs
	// from is the tab that it came from, and used when the lecturer last used that tab.
	from *handlers.Conn
	used float64
}

// runs is the lecturer's experiment, drafted once for the whole hall when a student first needs it.
type runs struct {
	core string
	// drafts gives a header for each language, or none, and the paths that they share.
	drafts func() ([]protocol.Draft, []byte)
}

func newRuns(service *handlers.Service, e *experiment.Experiment, screen protocol.Screen) *runs {
	return &runs{e.Core(), sync.OnceValues(func() ([]protocol.Draft, []byte) {
		if e.Work() > quickDraft {
			return nil, nil
		}
		// Without a draft, the full run that follows still shows the path, or says why not.
		headers, paths, _ := service.Draft(context.Background(), e, screen, 0, nil, lang.All()...)
		return headers, paths
	})}
}

func (v *view) prepare() {
	v.whole = map[*lang.Language]func() protocol.Body{}
	for i, l := range lang.All() {
		v.whole[l] = sync.OnceValue(func() protocol.Body {
			frame := v.frame
			headers, paths := v.runs.drafts()
			if headers != nil {
				frame.Draft = &headers[i]
			}
			body, _ := protocol.NewBody(frame, paths) // it holds nothing that JSON refuses
			return body
		})
	}
}

// since returns what a student who has seen the other view, or none, needs in order to see this.
func (v *view) since(seen *view, l *lang.Language) protocol.Body {
	switch {
	case seen == nil || seen.runs != v.runs:
		return v.whole[l]()
	case seen.frame.Link != v.frame.Link || seen.frame.Lesson != v.frame.Lesson || seen.frame.Moving != v.frame.Moving:
		return v.linked
	}
	return v.pose
}

func (r *Registry) steer(_ context.Context, call *handlers.Call, request *SteerRequest, c *class) error {
	if request.Moving {
		r.service.Scheduler.NoteDrag()
	}
	// Each student reads in their own language.
	_, link := experiment.Take(request.Link, "lang")
	e, err := call.Parse(link)
	if err != nil {
		return err
	}
	if len(request.Lesson) > maxLessonName {
		return errLessonName
	}
	v := &view{frame: View{Pose: request.Pose}, from: call.Conn, used: request.Used}
	v.pose, _ = protocol.NewBody(v.frame, nil) // numbers that came as JSON go back as JSON
	v.frame.Link, v.frame.Lesson, v.frame.Moving = e.Link(), request.Lesson, request.Moving
	v.linked, _ = protocol.NewBody(v.frame, nil)

	c.mu.Lock()
	otherTabSteers := c.view != nil && c.view.from != v.from && c.lecturers[c.view.from] != nil && c.view.used > v.used
	if seat := c.lecturers[call.Conn]; seat != nil && seat.steered < call.ID && !otherTabSteers && c.lastReply == nil {
		seat.steered = call.ID
		if c.view != nil && c.view.runs.core == e.Core() {
			v.runs = c.view.runs
		} else {
			v.runs = newRuns(r.service, e, request.Screen)
		}
		v.prepare()
		c.view = v
		c.wakeStudents.broadcast()
	}
	c.mu.Unlock()
	return call.Finish(Done{}, nil)
}
