package main

import (
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	fewestFrames = 27  // a second, of 30
	longestDelay = 250 // milliseconds, as a p99
	// A client and a server can each open only so many sockets.
	fewestStudents, mostStudents = 100, 19_000
	// The search ends once the limit is known to within this factor.
	precision = 1.1
)

// pulsesFor returns the times that a peer may gather messages for, of which it gets the one that suits it best.
func pulsesFor(name string) []time.Duration {
	if name == "Centrifuge tuned" { // it gathers for each socket until that one's turn
		return []time.Duration{200 * time.Millisecond, 150 * time.Millisecond}
	}
	// A batch waits for a pulse and then for its turn, and all must have had theirs by the next pulse.
	return []time.Duration{120 * time.Millisecond}
}

// search closes in on the largest hall that a server carries. It strides from a guess until it has
// passed the limit, and then halves the gap.
type search struct{ guess, stride, carried, failed float64 }

// next returns 0 once the search is over.
func (s search) next() float64 {
	switch {
	case s.carried >= mostStudents || s.failed > 0 && s.failed <= max(s.carried*precision*1.001, fewestStudents):
		return 0
	case s.carried == 0 && s.failed == 0:
		return s.guess
	case s.carried == 0:
		return s.failed / s.stride
	case s.failed == 0:
		return min(s.carried*s.stride, mostStudents)
	}
	return math.Sqrt(s.carried * s.failed)
}

// findLimits finds how many students each server carries in the rush. The servers take turns at each step.
func findLimits() {
	entered := contenders(*gather)
	limits, searches := make([][]float64, len(entered)), slices.Repeat([]search{{guess: 4000, stride: 2}}, len(entered))
	for range *rounds {
		for slices.ContainsFunc(searches, func(s search) bool { return s.next() > 0 }) {
			for k, s := range searches {
				switch students := s.next(); {
				case students == 0:
				case carries(entered[k].name, k, int(students)):
					searches[k].carried = students
				default:
					searches[k].failed = students
				}
			}
		}
		for k, s := range searches {
			limits[k], searches[k] = append(limits[k], s.carried), search{guess: max(s.carried, fewestStudents), stride: precision}
		}
	}
	fmt.Printf("\n| Server | Students at a p99 of %d ms | Each round |\n|---|---|---|\n", longestDelay)
	for k, each := range entered {
		fmt.Printf("| %s | %.0f | %.0f |\n", each.name, median(limits[k]), limits[k])
	}
}

func carries(name string, contender, students int) bool {
	for _, pulse := range pulsesFor(name) {
		c := contenders(pulse)[contender]
		r := rush(c, hall{1, students})
		fmt.Printf("%s, %d students: %.0f%% of a core, %.0f frames a second, p99 %s\n", c.name, students, 100*r.cpu, r.frames, wordLatency(r.p99))
		if r.missed == 0 && r.frames >= fewestFrames && r.p99 <= longestDelay {
			return true
		}
		// Writing more often is no help to one that has run out of processor.
		if r.cpu > 0.9 {
			break
		}
	}
	return false
}
