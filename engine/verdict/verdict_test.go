package verdict_test

import (
	"strings"
	"testing"

	"zigzag/engine/enginetest"
)

// verdictCase is a link, the statuses that are true of it, and words that its reason must hold.
type verdictCase struct{ link, statuses, words string }

func checkVerdicts(t *testing.T, cases []verdictCase) {
	t.Helper()
	for _, c := range cases {
		o := enginetest.Run(t, c.link).Outcome
		if !strings.Contains(c.statuses, string(o.Status)) || !strings.Contains(o.Reason.Error(), c.words) {
			t.Errorf("%s\n got %s at step %d, %v: %s\nwant %s: …%s…", c.link, o.Status, o.Steps, o.Last.W, o.Reason, c.statuses, c.words)
		}
	}
}

func TestMinimaOfEveryShapeAreRecognised(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"f=x^2+3y^2&start=2,1&run=gd,eta:0.1", "converged", "“grad”"},
		{"f=x^2+3y^2&start=2,1&stop=cost:1e-9&run=gd,eta:0.1", "converged", "“cost”"},
		{"f=x^2+3y^2&start=2,1&stop=move:1e-4&run=gd,eta:0.1", "converged", "“move”"},
		{"f=x^2+3y^2&start=2,1&stop=grad:1e-3&run=gd,eta:0.1", "converged", "(0, 0)"},
		{"f=x^2+3y^2&start=2,1&steps=200&stop=grad:0&run=gd,eta:0.1", "converged", "steps ran out"},
		{"f=x^2+3y^2&start=2,1&evals=200&stop=grad:0&run=gd,eta:0.1", "converged", "evaluations ran out"},
		{"f=x^2+3y^2&start=0,0&steps=0&run=nelder-mead", "converged", ""},
		{"f=x^2+3y^2&start=2,1&run=nelder-mead", "converged", ""},
		{"f=x^4+y^4&start=0,0&run=gd", "converged", "flat"},
		{"f=x^4+y^4&start=1,0.5&steps=5000&stop=grad:0&run=newton", "converged", ""},
		{"f=x^6+y^6&start=1,0.5&run=newton", "converged", "flat"},
		{"f=x^8+y^2&start=2,1&run=newton", "converged", "flat"},
		{"f=1+x^4+y^4&start=1,0.5&steps=2000&run=nelder-mead", "converged", ""},
		{"f=1e9+x^4+y^4&start=1,0.5&run=newton", "converged", ""},
		{"f=(x-y)^4+(x+y-2)^2&start=3,0&run=bfgs", "converged", ""},
		{"f=(x-y)^2&start=3,1&run=gd,eta:0.1", "converged", "one of many"},
		{"f=x^2-2xy+y^2&start=3,1&run=cg", "converged", "one of many"},
		{"f=(0.3x+0.7y-1)^2&start=3,1&run=nelder-mead", "converged", "one of many"},
		{"f=(x^2+y^2-1)^2&start=2,1&run=bfgs", "converged", "one of many"},
		{"f=(xy-1)^2&start=2,1&run=gd,eta:0.05", "converged", "one of many"},
		{"f=sin(x)+x/10&start=4,1&run=gd,eta:0.5", "converged", "one of many"},
		{"f=(x+2y-1000)^2&start=0,0&run=cg", "converged", "one of many"},
		{"surface=median,n:2&run=mm", "converged", "one of many"},
		{"f=x^2y^2&start=1,2&run=bfgs", "converged", "one of many"},
		{"f=sin(xy)^2&start=-0.5,-1.5&run=nelder-mead", "converged", "one of many"},
		{"f=-(1+cos(12sqrt(x^2+y^2)))/(0.5(x^2+y^2)+2)&domain=-5.12,5.12,-5.12,5.12&start=0.432,3.51&run=nesterov", "converged", "one of many"},
		{"f=1-cos(2pi*sqrt(x^2+y^2))+0.1sqrt(x^2+y^2)&domain=-100,100,-100,100&start=-9.13,57.9&run=backtrack", "converged", "one of many"},
		{"f=(1-8x+7x^2)*y^2*exp(-y)&domain=0,5,0,6&start=0.115,0&run=gd", "converged", "one of many"},
		{"f=x^10+y^10&domain=-10,10,-10,10&start=3.81,-4.27&run=pseudo-newton", "converged", "very flat"},
		{"f=y^2&start=2,1&run=steepest", "converged", "one of many"},
		{"f=5&start=2,1&run=gd", "converged", "one of many"},
		{"f=max(0,x^2+y^2-1)&start=2,1&run=gd,eta:0.2", "converged", "one of many"},
		{"f=abs(x)+abs(y)&start=2,1&run=coordinate", "converged", "kink"},
		{"f=abs(x-1)+abs(y+2)&start=2,1&steps=1000&run=nelder-mead", "converged", "kink"},
		{"f=abs(x)+y^2&start=2,1&run=coordinate", "converged", "kink"},
		{"f=sqrt(x^2+y^2)&start=0,0&run=gd", "converged", "kink"},
		{"f=sqrt(abs(x))+sqrt(abs(y))&start=0,0&run=nelder-mead", "converged", "kink"},
		{"f=max(abs(x),abs(y))&start=2,1&steps=1000&run=nelder-mead", "converged", "kink"},
		{"surface=kink&start=0,0&run=coordinate", "converged", "kink"},
		{"surface=ackley&start=0,0&run=gd", "converged", "kink"},
		{"surface=ackley&start=0.2,0.1&run=nelder-mead,size:0.1", "converged", "kink"},
		{"f=sqrt(x)+y^2&start=0,0&run=gd", "converged", "edge"},
		{"f=-1/(x^2+y^2+1e-9)&start=1,0.5&run=nelder-mead", "converged", ""},
	})
}

func TestUnitsAndOffsetsDoNotChangeTheVerdict(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"f=1e-12((x-1)^2+(y-2)^2)&start=4,4&run=bfgs", "converged", "(1, 2)"},
		{"f=1e-200((x-1)^2+(y-2)^2)&start=4,4&run=newton", "converged", "(1, 2)"},
		{"f=1e12((x-1)^2+(y-2)^2)&start=4,4&run=cg", "converged", "(1, 2)"},
		{"f=1e9+(x-1)^2+(y-2)^2&start=4,4&run=nelder-mead", "converged", "(1, 2)"},
		{"f=1e9+(x-1)^2+(y-2)^2&start=4,4&run=backtrack,s0:0.3", "converged", "(1, 2)"},
		{"f=(x-1e9)^2+(y-1e9)^2&start=1000000004,1000000003&run=gd,eta:0.1", "converged", ""},
		{"f=(x/1e12-1)^2+(y/1e12-2)^2&start=0,0&run=newton", "converged", ""},
		{"f=(1e12x-1)^2+(1e12y)^2&start=4e-12,3e-12&run=gd,eta:1e-25", "converged", ""},
		{"f=(1e12x-1)^2+(1e12y)^2&start=4e-12,3e-12&steps=5&run=gd,eta:1e-25", "budget", ""},
		{"f=1e20+(x-1)^2+(y-2)^2&start=4,4&run=nelder-mead", "stalled", ""},
		{"f=1e20+(x-1)^2+(y-2)^2&start=4,4&run=backtrack", "stalled", ""},
		{"f=1e20+abs(x+y)+3abs(x-y)&start=2,2&run=coordinate", "stalled", ""},
		{"f=1e-12((x-1)^2+(y-2)^2)&start=4,4&stop=cost:1e-9&run=gd,eta:1e6", "stalled", "“cost”"},
		{"f=1e-30((x-1)^2+(y-2)^2)&start=4,4&steps=100000&run=gd,eta:0.1", "stalled", "stopped moving"},
		{"f=1e9+x^2-y^2&start=2,1&run=newton", "saddle", ""},
		{"f=1e-12(x^2-y^2)&start=2,1&run=newton", "saddle", ""},
	})
}

func TestWhatIsNoMinimumIsNotCalledOne(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"f=x^2-y^2&start=2,0&run=gd,eta:0.1", "saddle", "saddle point"},
		{"f=x^2-y^2&start=2,0&stop=grad:0&run=gd,eta:0.1", "saddle", "saddle point"},
		{"f=xy&start=0,0&run=gd", "saddle", "saddle point"},
		{"f=x^2-1e-12y^2&start=2,0&run=gd,eta:0.1", "saddle", "saddle point"},
		{"f=-x^2-y^2&start=2,2&run=newton", "saddle", "maximum"},
		{"f=-x^4-y^4&start=1,2&run=newton", "saddle", "maximum"},
		{"f=-y^2&start=1,0&run=gd", "saddle", "maximum"},
		{"f=x^3+y^2&start=1,1&run=newton", "saddle", "inflection"},
		{"f=x^3+y^2&start=0,0&run=gd", "saddle", "inflection"},
		{"f=x^3+y^2&start=1,1&steps=3000&stop=grad:0&run=newton", "saddle", "inflection"},
		{"f=1e9+x^5+y^2&start=1,1&run=newton", "saddle", "inflection"},
		{"f=x^3-3x^2+3x+y^2&start=2,1&stop=grad:0&run=newton", "saddle", "inflection"},
		{"f=x^3-3xy^2&start=1,0.3&run=newton", "saddle", "flat saddle"},
		{"f=x^2-y^4&start=1,0&run=gd,eta:0.1", "saddle", "flat saddle"},
		{"f=(y-x^2)(y-3x^2)&start=0,0&run=gd", "saddle", "flat saddle"},
		{"f=x^2+y^2-abs(x)&start=0,0&run=gd", "saddle stalled", ""},
		{"f=x^2+y^2+min(x,0)&start=0,0&run=newton", "saddle stalled converged", ""},
		{"f=x^2+y^2&start=2,2&stop=grad:0.5&run=gd,eta:0.01&steps=1000", "stalled", "tighter"},
		{"f=x^2+y^2&start=2,2&stop=move:0.01&run=gd,eta:0.001", "stalled", "“move”"},
		{"surface=rosenbrock&start=-1.2,1&stop=cost:0.01&run=gd,eta:0.001", "stalled", "“cost”"},
		{"f=x^2+y^2&start=2,2&stop=cost:1e-9&run=gd,eta:1", "stalled", "bounces"},
		{"f=x^2+y^2&start=2,2&run=gd,eta:1", "budget", "bounces"},
		{"f=x^2+y^2&start=2,2&steps=20&run=gd,eta:0.1", "budget", "from a minimum"},
		{"f=x^2+y^2&start=2,2&run=gd,eta:0", "stalled", "stopped moving"},
		{"f=x^4+y^4&start=1,1&run=gd,eta:0.1", "budget", ""},
		{"f=abs(x)+abs(y)&start=2.03,1.01&run=gd,eta:0.1", "budget", ""},
		{"f=-exp(-x^2-y^2)&start=6,6&run=gd,eta:0.1", "stalled", "plateau"},
		{"f=-exp(-x^2-y^2)&start=30,30&run=gd,eta:0.1", "stalled", "plateau"},
		{"f=1-exp(-1000(x-1)^2-1000(y-2)^2)&start=4,4&run=bfgs", "stalled", "plateau"},
		{"f=exp(-x^2-y^2)&start=1,1&run=steepest", "stalled diverged", ""},
		{"f=exp(-x^2-y^2)&start=30,30&run=gd", "stalled", "plateau"},
		{"f=y^2-exp(-x^2)&start=7,1&run=gd,eta:0.3", "stalled", "plateau"},
		{"f=1+y^2-exp(-x^2)&start=40,1&run=gd,eta:0.3", "stalled", "plateau"},
		{"f=(x-y)^2-exp(-(x+y)^2)&start=5,4&run=gd,eta:0.1", "stalled", "plateau"},
		{"f=atan(x)+y^2&start=0,1&steps=2000&run=nelder-mead", "stalled diverged", ""},
		{"surface=beale&start=-3.88,0.05&steps=1000&stop=grad:0&run=trust-region", "budget stalled", ""},
		{"surface=neuron&start=3.31,-1.64&steps=1000&stop=grad:0&run=newton", "stalled diverged", ""},
		{"f=(x-y)^2+exp(-x-y)&start=50,51&run=gd,eta:0.1", "stalled", "plateau"},
		{"f=exp(-x)+y^2&start=0,1&run=newton", "stalled diverged", ""},
		{"f=exp(-x)+y^2&start=800,1&run=gd,eta:0.3", "stalled", "plateau"},
		{"f=tanh(x)+y^2&start=-400,1&run=gd,eta:0.3", "stalled", "plateau"},
		{"f=min(1,x^2+y^2)&start=3,3&run=gd", "stalled", "plateau"},
		{"surface=kink&start=0.005,0.005&run=coordinate", "stalled", "from a minimum"},
		{"f=1000abs(x-y)+(x+y)^2/1000&start=2,2&run=coordinate", "stalled", "kink"},
		{"f=100abs(y-x^2)+abs(1-x)&start=0.5,0.25&run=steepest", "stalled", "kink"},
		{"f=sqrt(x)+y^2&start=0,1&run=gd", "stalled", "edge"},
		{"f=x^2+y^2&start=2,0&run=adagrad,eps:0", "stalled converged", ""},
	})
}

func TestGrowthIsToldFromALongJourney(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"f=x^2+y^2&start=1,1&steps=100&run=gd,eta:1.001", "diverged", "goes on growing"},
		{"f=x^2+y^2&start=1,1&steps=5&run=gd,eta:1.5", "diverged", "2/λmax"},
		{"f=x^2+y^2&start=1,1&evals=50&run=gd,eta:1.01", "diverged", ""},
		{"surface=quadratic,l1:1,l2:10,angle:30&start=-4,1&run=momentum,eta:0.381,beta:0.9", "diverged", ""},
		{"surface=quadratic,l1:1,l2:10,angle:30&start=-4,1&steps=10&run=momentum,eta:0.379,beta:0.9", "budget", ""},
		{"f=x^2+y^2&start=1,1&run=momentum,eta:0.01,beta:1", "budget", ""},
		{"f=x+y&start=0,0&run=gd,eta:0.1", "diverged", "falls without bound"},
		{"f=x^2+y&start=1,0&run=gd,eta:0.1", "diverged", "falls without bound"},
		{"f=(x-y)^2+x+y&start=1,0&run=adam", "diverged", "falls without bound"},
		{"f=x+y&start=0,0&steps=2000&run=nelder-mead", "diverged", "falls without bound"},
		{"f=x^2-y^2&start=1,0.1&steps=30&run=gd,eta:0.1", "diverged", "falls without bound"},
		{"f=-x^2-y^2&start=1,1&steps=100000&run=gd,eta:0.1", "diverged", "falls without bound"},
		{"f=x^3+y^2&start=-1,1&run=gd,eta:0.1", "diverged", ""},
		{"f=x^3+y^2&start=1,0&steps=20&run=gd,eta:0.01", "budget", ""},
		{"f=x^3-3x+y^2&start=3,0&steps=20&run=gd,eta:0.001", "budget", ""},
		{"f=(x-1e6)^2+y^2&start=0,0&run=gd,eta:1e-9", "budget", ""},
		{"f=abs(x-1e6)+y^2&start=0,0&run=gd,eta:0.1", "budget", ""},
		{"f=(x-1e15)^2+y^2&start=0,0&run=gd,eta:0.1", "converged", ""},
		{"f=sqrt(1+x^2)+sqrt(1+y^2)&start=2,2&run=newton", "diverged", ""},
		{"f=log(1+x^2)+log(1+y^2)&start=2,2&run=newton", "diverged", ""},
		{"f=x^4+y^4-x^2&start=1e-3,1&run=newton", "saddle", ""},
		{"f=x^4+y^4+x&start=1e-7,1&run=newton", "converged", ""},
		{"f=x^2+y^2&start=1,1&run=adam,eta:1e12", "budget", ""},
		{"f=x^2+y^2&start=1,1&steps=2000&run=bold,eta:1e100", "converged", ""},
		{"f=sqrt(1+x^2)+y^2/9&start=0.01,0&steps=40&run=gd,eta:2.1", "budget", ""},
		{"f=sin(x)+sin(y)&start=1,2&run=gd,eta:50", "budget", ""},
		{"f=exp(x^2+y^2)&start=2,2&run=gd,eta:1", "diverged", "too large"},
		{"f=exp(x^2)-exp(x^2)/2+y^2&start=2,2&run=gd,eta:1", "diverged", "too large"},
		{"f=-1/(x^2+y^2)&start=1,0.5&steps=2000&run=nelder-mead", "diverged", "pole"},
		{"f=-1/(x^2+y^2)&start=1,0.5&run=steepest", "diverged", ""},
		{"f=log(x^2+y^2)&start=1,0.5&steps=2000&run=bold", "diverged", "pole"},
		{"f=log(x)+y^2&start=1.3,0.5&steps=2000&run=backtrack", "diverged", "pole"},
		{"f=log(x)+y^2&start=1,0.5&run=gd,eta:0.3", "undefined", "no value"},
		{"f=log(x)+y^2&start=-1,0.5&run=nelder-mead", "undefined", "start"},
		{"f=1/(x^2+y^2)&start=0,0&run=gd", "undefined", "start"},
		{"f=exp(x^2+y^2)&start=100,0&run=gd", "undefined", "too large"},
	})
}

func TestSampledAndGlobalMethods(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"surface=regression&steps=2000&run=lms", "budget", "never quite settles"},
		{"surface=regression,noise:0&steps=5000&run=nlms", "converged", ""},
		{"surface=regression,scale:100&run=lms,eta:0.05", "diverged", ""},
		{"surface=regression,drift:0.001&run=lms", "budget", "keeps moving"},
		{"surface=regression,drift:0.001&run=newton", "budget", "keeps moving"},
		{"surface=rastrigin&run=anneal", "budget", "nothing proves"},
		{"f=x^2+y^2&run=cmaes", "budget", "nothing proves"},
		{"surface=camel&steps=100000&run=bnb", "converged", ""},
		{"f=sqrt(-1-x^2)+y&run=ga", "undefined", "any point"},
	})
}

func TestOnlyAFilterThatJittersIsSaidNeverToSettle(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"surface=regression&steps=20&run=lms,eta:0.001", "budget", "still about"},
		{"surface=regression&run=lms,eta:0.1", "budget", "never quite settles"},
	})
}
