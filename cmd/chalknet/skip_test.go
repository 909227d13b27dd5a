package main

import (
	"os/exec"
	"testing"
)

// slow marks a test that takes many seconds.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out slow tests")
	}
}

// needs skips a test on a computer that lacks one of the programs. With CI=true, make test fails on any skip.
func needs(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not on the PATH", program)
		}
	}
}
