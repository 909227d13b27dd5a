//go:build unix

package pdf

import "syscall"

// giveWay lets live rooms have the processor first. A failure leaves only the usual priority.
func giveWay() {
	// On Linux each thread has its own priority, and only a process group names them all.
	if syscall.Setpgid(0, 0) == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, 5)
	}
	// This ends a page that never finishes even if the server, which keeps the time, has been killed.
	const seconds = instances * 60 * conversionMinutes
	limit := syscall.Rlimit{Cur: seconds, Max: seconds}
	_ = syscall.Setrlimit(syscall.RLIMIT_CPU, &limit)
}
