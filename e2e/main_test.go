// Package e2e drives the real binary in a real browser.
package e2e

import (
	"testing"

	"zigzag/e2e/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }
