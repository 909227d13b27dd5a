package main

import (
	"context"
	"os/exec"
	"testing"
	"time"
)

// Every wait has a deadline, so that a hang fails its own test and names its cause.
const (
	patience = 2 * time.Minute
	// With an empty cache, a build compiles SQLite beside the other tests.
	buildPatience = 10 * time.Minute
)

// within returns a context that ends after some time, or with the test.
func within(t *testing.T, limit time.Duration) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	t.Cleanup(cancel)
	return ctx
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for ticks, deadline := time.Tick(10*time.Millisecond), time.Now().Add(patience); !holds(); <-ticks {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func await(t *testing.T, what string, done <-chan struct{}) {
	t.Helper()
	select {
	case <-done:
	case <-time.After(patience):
		t.Fatalf("gave up waiting until %s", what)
	}
}

// awaitExit kills a program that has not ended in time, and the error then says so.
func awaitExit(command *exec.Cmd, limit time.Duration) error {
	defer time.AfterFunc(limit, func() { _ = command.Process.Kill() }).Stop()
	return command.Wait()
}
