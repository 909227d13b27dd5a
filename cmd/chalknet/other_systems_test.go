//go:build !linux

package main

import "testing"

// This stands in for the tests in the files named _linux, so that make test can say that they did not run.
func TestAFullDiskAMemoryCapTheArchiveAndGoInstall(t *testing.T) { t.Skip("this is not Linux") }
