package speed

import (
	"testing"

	"zigzag/engine/experiment/linktext"
)

// Each text is also one that mathjs reads, where .* and its kin go element by element.
var typedRules = []struct {
	name, method, text, settings string
	values                       object
}{
	{"momentum", "momentum", "v = beta*v - eta*g; w = w + v", ",eta:0.0002,beta:0.9", object{"eta": 0.0002, "beta": 0.9}},
	{
		"Adam", "adam",
		"m = beta1*m + (1 - beta1)*g; v = beta2*v + (1 - beta2)*g.^2; w = w - eta*(m/(1 - beta1^k))./((v/(1 - beta2^k)).^0.5 + eps)",
		",eta:0.01,beta1:0.9,beta2:0.999,eps:1e-8", object{"eta": 0.01, "beta1": 0.9, "beta2": 0.999, "eps": 1e-8},
	},
}

func rules(b *testing.B, t *table) {
	const steps, problem = 1000, valley + "&steps=1000&stop=grad:0"
	for _, r := range typedRules {
		results := bestOf(100,
			solver(b, problem+"&def=mine:"+linktext.Escape(r.text)+"&run=mine"+r.settings, 10),
			solver(b, problem+"&run="+r.method+r.settings, 10),
			foreignPeer(b, node, "rule", object{"text": r.text, "settings": r.values, "start": valleyStart, "steps": steps}))
		agree(b, r.method, results[0].Result, results[1].Result, 1e-9)
		agree(b, "mathjs", results[0].Result[:2], results[2].Result, 1e-9)
		t.compare("A step of a typed rule, "+r.name, 15, results[0].Time/steps, timing{"mathjs", results[2].Time})
		t.limit("The same, over the built-in method's time", 4, results[0].Time/results[1].Time, func(x float64) string { return figure(x, 2) + "×" })
	}
}
