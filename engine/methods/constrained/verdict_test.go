package constrained_test

import (
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

func TestVerdictsUnderConstraints(t *testing.T) {
	const box = "&domain=-5,5,-5,5"
	local, global := "sqp auglag penalty projected barrier frank-wolfe", "de ga bnb anneal random pso"
	for _, c := range []struct {
		link, runs string
		status     engine.Status
		says       string
	}{
		// KKT points that are no minima.
		{"f=x+y&st=x^2+y^2=2&start=1,1", "sqp projected", engine.Saddle, "KKT conditions hold"},
		{"f=y-x^2&st=y>=0&st=x^2+y^2<=4&start=0,1", "sqp projected", engine.Saddle, "KKT conditions hold"},
		{"f=y+x^3&st=y>=0&st=x>=-1&start=0,0", "sqp projected penalty", engine.Saddle, "KKT conditions hold"},
		{"f=y-abs(x)+x^2&st=y>=0&start=0,0", "sqp", engine.Saddle, "KKT conditions hold"},
		{"f=-x^2-y^2&st=x^2+y^2>=0.25&st=x^2+y^2<=4&start=0.5,0&stop=grad:0&steps=0", "sqp", engine.Budget, "not a minimum"},
		{"f=x*y&st=x>=0&st=y<=0&st=x<=1&st=y>=-1&start=0,0", "sqp", engine.Saddle, "KKT conditions hold"},
		{"f=x^2-y^2&st=x^2+y^2<=4&start=1,0", "sqp", engine.Saddle, "saddle point"},
		{"f=abs(x+y)+3abs(x-y)&st=y>=-1&start=-1,-1&steps=0", "sqp", engine.Budget, "not a minimum"},
		// Minima that the second-order conditions do not show.
		{"f=x^2-y^2&st=y=0&start=1,0", "sqp auglag", engine.Converged, "constrained local minimum"},
		{"f=x*y&st=x>=0&st=y>=0&start=0,0", "sqp", engine.Converged, "one of many"},
		{"f=x^2+y^2&st=x^2+y^2>=1&start=2,1", "sqp projected auglag", engine.Converged, "one of many"},
		{"f=abs(x)+y&st=y>=1&start=0,1", "sqp", engine.Converged, "constrained local minimum"},
		{"f=x+2y&st=(x-1)^2+y^2<=1&st=(x+1)^2+y^2<=1&start=0,0", "sqp", engine.Converged, "constrained local minimum"},
		{"f=(x-2)^2+y^2&st=(1-x)^3>=y&st=x>=0&st=y>=0&start=-2,-2", "sqp projected", engine.Converged, "(1, 0)"},
		// No minimum, and no feasible point.
		{"f=-x-y&st=y<=1&st=y>=0&start=0,0.5", "sqp auglag penalty projected barrier", engine.Diverged, "without bound"},
		{"f=-x&st=y>=x^2&start=0,1", "sqp", engine.Diverged, "without bound"},
		{"f=-x-y&st=y<=1&start=0,0.5", "frank-wolfe", engine.Stalled, "edge of the domain"},
		{"f=x^2+y^2&st=x>=1&st=x<=0", local + " " + global + " gd", engine.Infeasible, "No point meets all the constraints"},
		{"f=x^2+y^2&st=x^2+y^2<=1&st=x+y>=3", local + " " + global, engine.Infeasible, "No point meets all the constraints"},
		{"f=x+y&st=x^2+y^2=-1", local, engine.Infeasible, "No point meets all the constraints"},
		{"f=x^2+y^2&st=x>=20", global, engine.Infeasible, "Try another domain"},
		{"f=x^2+y^2&st=x>=20&start=1,1", "sqp auglag penalty projected", engine.Converged, "λ₁ = 40"},
		{"f=x^2+y^2&st=x>=20&start=1,1", "frank-wolfe", engine.Infeasible, "only inside the domain"},
		{"f=(x-2)^2+4(y-2)^2&st=x+y<=2&st=x,y>=-1&start=-0.5,-0.5&steps=100", "frank-wolfe,plain:100", engine.Budget, "which is not a minimum"},
		// What a method cannot do.
		{"f=x^2+y^2&st=x+y>=1&start=-1,-1", "barrier", engine.Infeasible, "strictly inside"},
		{"f=x^2+y^2&st=x+y>=1&start=1,0", "barrier", engine.Stalled, "strictly inside"},
		{"f=x+y&st=x^2+y^2=2&start=1,-1", "frank-wolfe", engine.Stalled, "needs a convex feasible set"},
		{"f=x^2+y^2&st=x+y>=1&start=3,0.5&steps=2", "penalty", engine.Infeasible, "Try more steps"},
		{"f=x^2+y^2&st=x+y>=1&start=3,0.5", "gd newton nelder-mead adam ista", engine.Infeasible, "knows nothing of constraints, and ran through them"},
		{"f=x+y&st=x^2+y^2<=1&start=0,0.5", "gd momentum", engine.Infeasible, "knows nothing of constraints, and ran through them"},
		{"f=x+y&st=x^2+y^2<=1&start=0,0.5", "steepest bfgs", engine.Diverged, "knows nothing of constraints"},
		{"f=x^2+y^2&st=x+y<=4&start=3,0.5", "gd bfgs", engine.Converged, "knows nothing of constraints"},
		{"f=(x-1)^2+(y-0.2)^2&lasso=1", "ista fista", engine.Converged, "one weight at exactly 0"},
	} {
		for id := range strings.FieldsSeq(c.runs) {
			o := enginetest.Run(t, c.link+box+"&run="+id).Outcome
			if reason := o.Reason.Error(); o.Status != c.status || !strings.Contains(reason, c.says) {
				t.Errorf("%s&run=%s: %s, want %s: %s", c.link, id, o.Status, c.status, reason)
			}
		}
	}
}
