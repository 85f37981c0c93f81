package main

import (
	"bytes"
	"os"
	"testing"
)

func TestNativeCodeIsCurrent(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../native.go"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("run go generate ./surfaces (error: %v)", err)
	}
}
