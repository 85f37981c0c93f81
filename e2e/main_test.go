// Package e2e drives the real binary in a real browser.
package e2e

import (
	"testing"

	"zigzag/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
