package rule

import (
	"fmt"
	"strings"

	"zigzag/engine"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// firstOrder gives the rules of the first-order methods. ETA stands for the step size after its
// schedule, and a line GRADIENT for what noise and decay add to g.
var firstOrder = map[string]string{
	"gd":       "GRADIENT\nw -= ETA*g",
	"sgd":      "GRADIENT\nw -= ETA*g",
	"lms":      "GRADIENT\nw -= ETA*g",
	"momentum": "GRADIENT\nv = beta*v - ETA*g\nw += v",
	"nesterov": "a = w + beta*v\nd = grad(a)\nGRADIENT\nv = beta*v - ETA*d\nw += v",
	"adagrad":  "GRADIENT\nv += g^2\nw -= ETA*g/(sqrt(v) + eps)",
	"rmsprop":  "GRADIENT\nv = beta*v + (1 - beta)*g^2\nw -= ETA*g/(sqrt(v) + eps)",
	"adam":     moments + "w -= ETA*m_hat/(sqrt(v_hat) + eps)",
	"adamw":    moments + "w -= ETA*decay*w\nw -= ETA*m_hat/(sqrt(v_hat) + eps)",
	"lion":     "GRADIENT\nc = beta1*m + (1 - beta1)*g\nw -= ETA*decay*w + ETA*sign(c)\nm = beta2*m + (1 - beta2)*g",
}

const moments = `GRADIENT
m = beta1*m + (1 - beta1)*g
v = beta2*v + (1 - beta2)*g^2
m_hat = m/(1 - beta1^k)
v_hat = v/(1 - beta2^k)
`

var schedules = map[string]string{
	"constant":    "eta",
	"inverse":     "eta/(1 + (k - 1)/period)",
	"step":        "eta*gamma^floor((k - 1)/period)",
	"exponential": "eta*gamma^(k - 1)",
	"cosine":      "eta*(1 + cos(pi*min((k - 1)/period, 1)))/2",
}

const quasiNewton = `init B = I
d = -B*g
s = search(d)*d
u = grad(w + s) - g
r = dot(s, u)
%s
w += s`

var others = map[string]string{
	"bold":          "init a = eta\np = w - a*g\nkeep = f(p) < C\nw = if(keep, p, w)\na *= if(keep, up, down)",
	"steepest":      "d = -g\nw += search(d)*d",
	"pseudo-newton": "w -= eta*g/(abs(diag(H)) + eps)",
	"dfp":           fmt.Sprintf(quasiNewton, "z = B*u\nB += if(r > 0, outer(s, s)/r - outer(z, z)/dot(u, z), 0)"),
	"bfgs":          fmt.Sprintf(quasiNewton, "V = I - outer(u, s)/r\nB = if(r > 0, V'*B*V + outer(s, s)/r, B)"),
}

var conjugateShares = map[string]string{
	"fr":      "dot(g, g)/dot(q, q)",
	"pr":      "dot(g, g - q)/dot(q, q)",
	"hs":      "dot(g, g - q)/dot(d, g - q)",
	"hessian": "dot(g, H*d)/dot(d, H*d)",
}

// Copy is a built-in method written as a rule, whose settings have the method's keys.
type Copy struct {
	// Source is "" if the language cannot express the method.
	Source string
	// Settings are those, as in a link, that the rule needs besides the method's.
	Settings string
	// Note names what the rule does otherwise.
	Note msg.Text
}

// Of writes a built-in method with its present choices as a rule.
func Of(m *engine.Method, v param.Values, s *surfaces.Surface) Copy {
	text, ok := firstOrder[m.ID]
	if !ok {
		return ofOther(m, v)
	}
	c := Copy{Source: withSharedSettings(text, v)}
	if m.ID != "lms" {
		return c
	}
	if c.Settings = ",batch:1"; firstorder.OrderIsRandom(v) {
		c.Note = msg.T("A rule draws the rows that sgd draws, so its steps will differ.")
	}
	if s != nil && s.Lasso.Lambda > 0 {
		c.Note = msg.Sentences(c.Note, msg.T("A rule sees the lasso term."))
	}
	return c
}

// ofOther is Of for the methods that are not first-order.
func ofOther(m *engine.Method, v param.Values) Copy {
	var note msg.Text
	source := others[m.ID]
	switch m.ID {
	case "newton":
		if source = "w -= solve(H, g)"; v.Choice("search") == "none" {
			return Copy{Source: source}
		}
		source = "d = -solve(H, g)\na = search(d)\nw += if(a > 0, a*d, -search(-g)*g)"
	case "cg":
		restarts := "k == 1"
		if v.Int("restart") > 0 {
			restarts = "mod(k - 1, restart) == 0"
		}
		source = "beta = if(" + restarts + ", 0, " + conjugateShares[v.Choice("rule")] + ")\n" +
			"d = beta*d - g\nd = if(dot(g, d) < 0, d, -g)\nw += search(d)*d"
		if v.Choice("rule") != "hessian" {
			source += "\nq = g"
		}
	}
	if source != "" && v.Find("search") != nil && v.Choice("search") != "exact" {
		note = msg.T("A rule has only the exact line search, so its steps will differ.")
	}
	return Copy{Source: source, Note: note}
}

// Pseudocode is Of with the method's default choices.
func Pseudocode(m *engine.Method) string {
	source := Of(m, param.Defaults(m.Params), nil).Source
	if source != "" && m.Kind == engine.Sampled {
		return source + "  # batch:1"
	}
	return source
}

// LineFor shows how a rule does what a shared setting of the first-order methods does. It gives "" for any other key.
func LineFor(key string) string {
	return map[string]string{
		"schedule": "alpha = " + schedules["inverse"], "period": "alpha = " + schedules["inverse"],
		"gamma": "alpha = " + schedules["exponential"], "warmup": "alpha = eta*min(k/warmup, 1)",
		"decay": "g += decay*w", "noise": "g += noise*randn()",
	}[key]
}

// withSharedSettings fills in a first-order rule's schedule, decay and noise.
func withSharedSettings(text string, v param.Values) string {
	eta := schedules[v.Choice("schedule")]
	if v.Int("warmup") > 0 {
		eta += "*min(k/warmup, 1)"
	}
	if eta != "eta" {
		text, eta = "alpha = "+eta+"\n"+text, "alpha"
	}
	gradient, point := "g", "w"
	if strings.Contains(text, "grad(a)") {
		gradient, point = "d", "a"
	}
	added := ""
	if v.Float("decay") > 0 && !strings.Contains(text, "decay") {
		added += gradient + " += decay*" + point + "\n"
	}
	if v.Float("noise") > 0 {
		added += gradient + " += noise*randn()\n"
	}
	return strings.NewReplacer("ETA", eta, "GRADIENT\n", added).Replace(text)
}

// Example is a rule to start from.
type Example struct {
	// ID is its name in a link.
	ID     string
	Name   msg.Text
	Source string
	// Settings are those, as in a link, whose defaults do not suit it.
	Settings string
}

// Examples begins with the rule that a new one starts as.
var Examples = []Example{
	{ID: "mine", Name: msg.T("Your own rule"), Source: "w = w - eta*g"},
	{ID: "adadelta", Name: msg.T("Example: {name}", "name", "Adadelta"), Settings: "eps:0.0001", Source: `v = rho*v + (1 - rho)*g^2
d = -g*sqrt(u + eps)/sqrt(v + eps)
u = rho*u + (1 - rho)*d^2
w += d`},
	{ID: "radam", Name: msg.T("Example: {name}", "name", "RAdam"), Source: `m = beta1*m + (1 - beta1)*g
v = beta2*v + (1 - beta2)*g^2
m_hat = m/(1 - beta1^k)
L = 2/(1 - beta2) - 1
n = L - 2k*beta2^k/(1 - beta2^k)
r = sqrt((n - 4)(n - 2)L/((L - 4)(L - 2)n))
a = r*sqrt(1 - beta2^k)/(sqrt(v) + eps)
w -= eta*m_hat*if(n > 5, a, 1)`},
	{ID: "barzilai-borwein", Name: msg.T("Example: {name}", "name", "Barzilai–Borwein"), Source: `s = w - p
u = g - q
a = if(dot(s, u) > 0 and k > 1, dot(s, s)/dot(s, u), eta)
p = w; q = g
w -= a*g`},
}
