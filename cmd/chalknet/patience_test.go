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

// programUntil prepares a command that is killed at the context's end. Its children cannot then prolong the wait by holding its pipes.
func programUntil(ctx context.Context, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, name, args...)
	command.WaitDelay = 10 * time.Second
	return command
}

// awaitExit returns how a program ended, and fails the test if it has to be killed.
func awaitExit(t *testing.T, command *exec.Cmd, limit time.Duration) error {
	t.Helper()
	killer := time.AfterFunc(limit, func() { _ = command.Process.Kill() })
	err := command.Wait()
	if !killer.Stop() {
		t.Fatalf("%s did not end within %v", command, limit)
	}
	return err
}
