package formula

// FitsCurve reports whether the formula does without a second variable. Unlike OneVariable, it is
// true of a constant too.
func (f *Formula) FitsCurve() bool {
	return f.variables.vector == "" && f.variables.names()[1] == "y" && !f.root.mentions("y")
}
