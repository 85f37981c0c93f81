package interval

// A test's result is 1 where it holds and 0 where it does not, so it is [0, 1] if a box has both.
func outcome(a, b Interval, always, never bool) Interval {
	switch {
	case a.IsEmpty() || b.IsEmpty():
		return Empty
	case always:
		return Point(1)
	case never:
		return Point(0)
	}
	return Interval{0, 1}
}

// Less returns the test a < b.
func Less(a, b Interval) Interval { return outcome(a, b, a.Hi < b.Lo, a.Lo >= b.Hi) }

// AtMost returns the test a ≤ b.
func AtMost(a, b Interval) Interval { return outcome(a, b, a.Hi <= b.Lo, a.Lo > b.Hi) }

// Equal returns the test a = b.
func Equal(a, b Interval) Interval {
	return outcome(a, b, a == b && a.Lo == a.Hi, Meet(a, b).IsEmpty())
}

// Outcomes reports whether a test may hold, and whether it may fail.
func Outcomes(test Interval) (mayHold, mayFail bool) {
	return test.Lo < 0 || test.Hi > 0, test.Contains(0)
}

// Choose returns yes where the test holds, and no where it fails.
func Choose(test, yes, no Interval) Interval {
	mayHold, mayFail := Outcomes(test)
	if !mayHold {
		yes = Empty
	}
	if !mayFail {
		no = Empty
	}
	return Hull(yes, no)
}
