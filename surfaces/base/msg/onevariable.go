package msg

import "slices"

// InOneVariable returns the text with each point written as its first coordinate, such as x = 1.5.
func (t Text) InOneVariable(name string) Text {
	t.Args = slices.Clone(t.Args)
	for i, arg := range t.Args {
		if inner, ok := arg.(Text); ok {
			t.Args[i] = inner.InOneVariable(name)
		} else if place, ok := placeOf(arg); ok {
			place.Variable = name
			t.Args[i] = place
		}
	}
	return t
}
