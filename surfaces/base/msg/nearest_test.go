package msg

import "testing"

func TestTheLikelyWordIsSuggested(t *testing.T) {
	names := []string{"ln", "sin", "gd", "sgd", "adam", "adagrad", "momentum", "steps", "start", "eta", "beta"}
	for typed, want := range map[string]string{
		"sni": "sin", "dg": "gd", "ADAM": "adam", "adma": "adam", "mom": "momentum", "momemtun": "momentum", "stpes": "steps", "bta": "beta", "eat": "eta",
	} {
		if got, close := Likely(typed, names); got != want || !close {
			t.Errorf("%s: %s, close: %v", typed, got, close)
		}
	}
	if got, close := Likely("banana", names); close {
		t.Errorf("banana is no slip for %s", got)
	}
}
