package experiment_test

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/methods"
	"zigzag/surfaces/base/plane"
)

const nearALine = "data=1,1.9;2,2.1;3,3.2;4,3.3;5,4.4;6,4.6;7,5.7;8,5.8;9,6.9;10,7.1"

func TestALinkWithDataIsItsOwnCanonicalForm(t *testing.T) {
	for link, axes := range map[string]string{
		nearALine: "a b", nearALine + "&model=θ1*x+θ0&loss=HUBER&standardise=yes&holdout=0.2&columns=t%20(s),%3Cb%3E": "θ₀ θ₁",
		nearALine + "&model=w1*x^c+w0&let=c:2&loss=absolute": "w₀ w₁", nearALine + "&model=a*x^c+b&let=c:2,d:1&st=a<=c*d&lasso=0.1": "a b",
	} {
		e := enginetest.Parse(t, link)
		if x, y := e.Surface.Axes(); x+" "+y != axes || len(e.Warnings) > 0 {
			t.Errorf("%s has the axes %s and %s, and warns %v", link, x, y, e.Warnings)
		}
		if again := enginetest.Parse(t, e.Link()); again.Link() != e.Link() || again.Surface.Value(r2.Vec{X: 1, Y: 2}) != e.Surface.Value(r2.Vec{X: 1, Y: 2}) {
			t.Errorf("%s became %s", e.Link(), again.Link())
		}
	}
}

func TestBadDataIsRefusedWithItsCause(t *testing.T) {
	for link, want := range map[string]string{
		"model=a*x+b": "no rows", "data=1,2": "at least two", "data=1,2;3,4,5": "Row 2", "data=1,2;3,1e99": "row 2",
		nearALine + "&f=x": "cannot also", nearALine + "&model=a*x": "two weights", nearALine + "&loss=hubber": "huber",
		nearALine + "&loss=logistic": "row 1 has 1.9", "data=0,1;1,2;2,3&model=a+b*ln(x)": "x = 0", nearALine + "&holdout=20": "0.5",
		nearALine + "&model=a*x^b&standardise=1": "once standardised",
	} {
		if _, err := experiment.Parse(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", link, err)
		}
	}
	if warnings := enginetest.Parse(t, "surface=wells&loss=huber").Warnings; len(warnings) != 1 {
		t.Errorf("a loss with no data: %v", warnings)
	}
}

func TestAnOutlierBendsTheSquaredLossAndNotHubers(t *testing.T) {
	spoilt := strings.Replace(nearALine, "10,7.1", "10,-20", 1)
	slope := func(link string) float64 { return enginetest.Run(t, link).Outcome.Last.W.Y }
	clean := slope(nearALine)
	for loss, bends := range map[string]bool{"squares": true, "huber": false, "absolute": false} {
		if got := slope(spoilt + "&loss=" + loss); (got < 0.9*clean) != bends {
			t.Errorf("under %s the slope goes from %v to %v", loss, clean, got)
		}
	}
}

func TestStandardisingTurnsANeedleIntoABowl(t *testing.T) {
	const years = "data=2001,3;2002,5;2003,4;2004,8"
	needle, bowl := enginetest.Parse(t, years).Surface, enginetest.Parse(t, years+"&standardise=1").Surface
	if n, b := needle.Hessian(r2.Vec{}).Eigen(), bowl.Hessian(r2.Vec{}).Eigen(); n.Max/n.Min < 1e12 || b.Max/b.Min > 1+1e-9 || plane.Skewed(bowl.Domain) {
		t.Errorf("curvatures %v, then %v in %v", n, b, bowl.Domain)
	}
}

func TestEveryMethodThatAcceptsDataLowersItsCost(t *testing.T) {
	for _, fit := range []string{nearALine + "&holdout=0.2", nearALine + "&model=a*exp(b*x)&loss=huber", nearALine + "&loss=absolute", "loss=logistic&data=10,0;20,1;30,0;40,1;50,1"} {
		ran := 0
		for _, m := range methods.Methods() {
			if m.RunsOn(enginetest.Parse(t, fit).Surface) != nil || m.ID == "newton" || m.ID == "grid" { // one may go anywhere, and the other needs all its steps
				continue
			}
			r := enginetest.Run(t, fit+"&steps=60&run="+m.ID)
			if ran++; !(r.Outcome.Best.Cost < r.Problem.Surface.Value(r.Problem.Start)) || r.Outcome.Status == engine.Diverged {
				t.Errorf("%s on %s: %s. %v", m.ID, fit, r.Outcome.Status, r.Outcome.Reason)
			}
		}
		if ran < 30 {
			t.Errorf("only %d methods run on %s", ran, fit)
		}
	}
}

func TestTheViewShowsThePointsAsGivenWithTheBatchAndTheFit(t *testing.T) {
	for _, model := range []string{"a+b*x", "a*exp(b*x)"} {
		link := nearALine + "&standardise=1&holdout=0.2&run=sgd,batch:3&model=" + model
		marks := enginetest.Detail(t, link, engine.Watch{From: 2}).Panels[0].Marks
		at := func(shape draw.Shape, role draw.Role) []r2.Vec { return enginetest.Select(marks, shape, role)[0].At }
		train, used, curve := at(draw.Points, draw.Datum), at(draw.Points, draw.Active), at(draw.Path, draw.Step)
		r := enginetest.Run(t, link)
		if !slices.Equal(at(draw.Points, draw.Validation), []r2.Vec{{X: 5, Y: 4.4}, {X: 10, Y: 7.1}}) || len(train) != 8 ||
			len(used) != 3 || !slices.Contains(train, used[0]) || curve[9].Y != r.Problem.Surface.Samples.Fit.Predict(r.Steps[2].W, curve[9].X) {
			t.Errorf("%s: %v", model, marks)
		}
	}
}

func TestEarlyStoppingThatIsOffOutlastsTheValidationRows(t *testing.T) {
	link := enginetest.Parse(t, nearALine+"&holdout=0.2").Link()
	enginetest.Parse(t, strings.Replace(link, "holdout=0.2", "holdout=0.01", 1))
}

func TestASampleFillsItsRoomAndKeepsTheOrder(t *testing.T) {
	rows := &experiment.Rows{}
	for i := range 5000 {
		rows.Points = append(rows.Points, r2.Vec{X: float64(i), Y: float64(i%17) / 8})
	}
	e := enginetest.Parse(t, nearALine)
	room := e.RoomFor(rows)
	sample := rows.Sample(room, 1)
	inOrder := slices.IsSortedFunc(sample.Points, func(a, b r2.Vec) int { return int(a.X - b.X) })
	if size := len(sample.Data()); size > room || size < room-12 || !inOrder || sample.Points[len(sample.Points)-1].X < 4900 {
		t.Errorf("%d bytes in a room of %d", size, room)
	}
	if sample.Data() != rows.Sample(room, 1).Data() || sample.Data() == rows.Sample(room, 2).Data() {
		t.Error("the seed does not decide the sample")
	}
	enginetest.Parse(t, strings.Replace(e.Link(), nearALine, "data="+sample.Data(), 1))
	if _, err := experiment.Parse("data=" + rows.Data()); err == nil || !strings.Contains(err.Error(), "rows would fit") {
		t.Errorf("too many rows for a link: %v", err)
	}
}

func TestANonlinearModelTakesTheLasso(t *testing.T) {
	r := enginetest.Run(t, "data=1,9;2,4;3,2;4,1.2&model=a*exp(-b*x)&lasso=0.01&run=ista")
	if first, last := r.Steps[0].Cost, r.Outcome.Last.Cost; !(last < first) {
		t.Errorf("the cost went from %v to %v", first, last)
	}
}
