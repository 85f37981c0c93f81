package genetic_test

import (
	"fmt"
	"testing"

	"zigzag/engine/enginetest"
)

const seeds = 100

// often is the share of seeds for which something is true of a link's run.
func often(t *testing.T, link string, holds func(enginetest.Result) bool) float64 {
	t.Helper()
	count := 0.0
	for seed := range seeds {
		if holds(enginetest.Run(t, fmt.Sprintf("%s&seed=%d", link, seed))) {
			count++
		}
	}
	return count / seeds
}

// contrast checks that a symptom is usual with the bad settings, and rare with each remedy.
func contrast(t *testing.T, link string, symptom func(enginetest.Result) bool, least, most float64, ill string, cures ...string) {
	t.Helper()
	if share := often(t, link+ill, symptom); share < least {
		t.Errorf("%s shows it for only %v of the seeds", link+ill, share)
	}
	for _, cure := range cures {
		if share := often(t, link+cure, symptom); share > most {
			t.Errorf("%s still shows it for %v of the seeds", link+cure, share)
		}
	}
}

func TestMutationOrRenewalKeepsVariety(t *testing.T) {
	allAlike := func(r enginetest.Result) bool { return r.Reading(r.Outcome.Steps, "diversity") == 0 }
	contrast(t, "surface=rastrigin&run=ga,pop:30,steps:60,", allAlike, 1, 0, "pm:0", "pm:0.02", "pm:0,renew:0.1")
}

func TestWithoutMutationDiversityDiesOut(t *testing.T) {
	variants(func(settings string) {
		r := enginetest.Run(t, "surface=himmelblau&run=ga,pm:0,steps:400,pop:20,"+settings)
		if first, last := r.Reading(0, "diversity"), r.Reading(400, "diversity"); first < 0.7 || last != 0 {
			t.Errorf("%s: diversity went from %v to %v", settings, first, last)
		}
	})
}

func TestRankSelectionTamesASuperIndividual(t *testing.T) {
	// Far from the pit all costs are about 0, so whoever is nearest takes nearly the whole wheel.
	const link = "f=-exp(-x^2-y^2)&domain=-10,10,-10,10&run=ga,steps:3,"
	crowdedOut := func(r enginetest.Result) bool { return r.Reading(1, "share") > 0.4 && r.Reading(2, "diversity") < 0.4 }
	contrast(t, link, crowdedOut, 0.9, 0, "selection:roulette", "selection:rank")
}

func TestAnEliteKeepsTheBest(t *testing.T) {
	lost := func(r enginetest.Result) bool { return r.Outcome.Last.Cost > r.Outcome.Best.Cost }
	contrast(t, "surface=rastrigin&run=ga,pop:20,pm:0.05,", lost, 0.9, 0, "elite:0", "elite:1")
}

// Both learn as much in a lifetime, but only Lamarck's children start where their parents stopped.
func TestLamarckOutrunsBaldwinWhichOutrunsNoLearning(t *testing.T) {
	const link = "surface=himmelblau&run=ga,pop:20,steps:10,hybrid:"
	above := func(cost float64) func(enginetest.Result) bool {
		return func(r enginetest.Result) bool { return r.Outcome.Best.Cost > cost }
	}
	contrast(t, link, above(0.08), 0.85, 0.1, "none", "baldwin")
	contrast(t, link, above(2e-4), 0.9, 0.05, "baldwin", "lamarck")
}
