package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheGeneratedTypesAreCurrent(t *testing.T) {
	t.Chdir("../..")
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(output); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is stale: run “make types”", output)
	}
}
