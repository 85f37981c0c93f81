package iterates_test

import (
	"slices"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/engine/iterates"
	"zigzag/surfaces/base/msg/msgtest"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"k,x,y,f\n0,-2,1.5,6.05\n1,-1.715,1.0,3.0\n2,nan,inf,1", "[[-2 -1.715 -1.5]\n [1.5 1 0.7]]", "step 0: w = [-2 1.5], f = 5.8\nstep 1: w = [1e-3 2], f = 1",
		"-2 1.5 5.8\n1 1 2\n3 3 3", "w =\n -2\n 1.5\nw =\n 3\n 4", "[1, 0.9, 0.81]", "i\tw1\tw0\n1\t2,5\t3\n2\t1\t1", "0 1 2 3 4\n5 6 7 8 9\n1 1 1 2 2",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	onPlane, onCurve := enginetest.Parse(f, problem+"run=gd,eta:0.1"), enginetest.Parse(f, "f=x^2/2&start=1&run=gd,eta:0.1")
	f.Fuzz(func(t *testing.T, text string, curve bool) {
		e := onPlane
		if curve {
			e = onCurve
		}
		path, _, err := iterates.Read(text, &e.Problem)
		if msgtest.Refused(t, err) {
			return
		}
		if again, err := iterates.Parse(string(path.Append(nil))); err != nil || !slices.Equal(again.W, path.W) {
			t.Fatalf("%s does not survive a link: %v", path.Append(nil), err)
		}
		comparison, err := path.Compare(iterates.RunnerFor(t.Context(), nil), e.References())
		if step := comparison.Step - comparison.Offset; err != nil || step < 0 || step >= len(path.W) {
			t.Errorf("of %d rows: %v, error %v", len(path.W), comparison.Text(), err)
		}
	})
}
