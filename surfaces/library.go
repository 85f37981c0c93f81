package surfaces

import "slices"

// Library lists every built-in surface, in teaching order.
var Library = slices.Concat(closedForms, sampled)

var closedForms []*Entry

// Find returns the library's entry with that id, or nil.
func Find(id string) *Entry {
	if i := slices.IndexFunc(Library, func(e *Entry) bool { return e.ID == id }); i >= 0 {
		return Library[i]
	}
	return nil
}
