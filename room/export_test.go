package room

import (
	"maps"
	"slices"
)

// CommandTypes lists every type of command.
func CommandTypes() []string { return slices.Sorted(maps.Keys(commandTypes)) }

// OccupyWorkers keeps all heavy work waiting until release is called.
func OccupyWorkers() (release func()) {
	for range cap(forClasses.workers) {
		forClasses.workers <- struct{}{}
	}
	return func() {
		for range cap(forClasses.workers) {
			<-forClasses.workers
		}
	}
}
