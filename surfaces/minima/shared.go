package minima

import (
	"iter"
	"sync"
	"sync/atomic"
)

// Shared makes one survey for all who ask. Those who ask at once take turns at the same search,
// so none repeats another's work or waits for one who has paused. Its zero value is ready.
type Shared struct {
	done atomic.Pointer[Survey]

	mu      sync.Mutex
	askers  int
	advance func() (struct{}, bool)
	stop    func()
}

// Ready returns the survey if it has been made, or else nil.
func (s *Shared) Ready() *Survey { return s.done.Load() }

// Get returns the survey that search makes. It calls yield before about every millisecond of
// work, and gives up with its error. When all who asked have given up, the search is dropped.
func (s *Shared) Get(search func(goOn func() bool) *Survey, yield func() error) (*Survey, error) {
	if survey := s.Ready(); survey != nil {
		return survey, nil
	}
	s.join(search)
	defer s.leave()
	for s.Ready() == nil {
		if err := yield(); err != nil {
			return nil, err
		}
		if !s.step() && s.Ready() == nil {
			panic("the search for minima failed for another caller")
		}
	}
	return s.Ready(), nil
}

func (s *Shared) join(search func(goOn func() bool) *Survey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.askers++; s.askers == 1 {
		s.advance, s.stop = iter.Pull(func(pause func(struct{}) bool) {
			if survey := search(func() bool { return pause(struct{}{}) }); survey != nil {
				s.done.Store(survey)
			}
		})
	}
}

// step does about a millisecond of the search, and reports whether there is more.
func (s *Shared) step() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, more := s.advance()
	return more
}

func (s *Shared) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.askers--; s.askers == 0 {
		s.stop()
		s.advance, s.stop = nil, nil
	}
}
