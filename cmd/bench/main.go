// Bench runs Chalknet beside its peers, on Linux with two cores or more: each server
// on one core, and all of its clients on another, over loopback.
package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"
)

var (
	program       = flag.String("binary", "../../.tools/chalknet", "the program to measure")
	cluster       = flag.String("cluster", "", "run it as three nodes, with this build of cmd/localcluster")
	scripts       = flag.String("scripts", "../../frontend/bench/peers", "the folder of the peers in JavaScript")
	halls         = flag.String("halls", "1x30,1x1000,100x100", "rooms x students, for each rush")
	roomLoads     = flag.String("rooms", "300/300", "training rooms / all rooms, for each load of small rooms")
	homeworkLoads = flag.String("students", "200/1000", "training students / all students, for each load of homework")
	assigned      = flag.String("lesson", "tiny-network", "the built-in lesson that they do")
	roomPoints    = flag.Int("points", 30, "in each small room")
	settling      = flag.Duration("settle", 10*time.Second, "how long small rooms train before they are measured")
	gather        = flag.Duration("pulse", 100*time.Millisecond, "how long the tuned and batched peers gather messages in a rush")
	only          = flag.String("only", "", "run only the servers whose names are in this text")
	chart         = flag.String("chart", "", "draw the rush of 1,000 students into this SVG file")
	rounds        = flag.Int("rounds", 5, "how often each server takes its turn")
	duration      = flag.Duration("for", 4*time.Second, "how long each rush is measured")
)

func main() {
	flag.Parse()
	switch flag.Arg(0) {
	case "centrifuge":
		serveCentrifuge(must(time.ParseDuration(flag.Arg(1))))
	case "floor":
		serveFloor(must(time.ParseDuration(flag.Arg(1))))
	case "moments":
		timeMoments()
	case "limits":
		findLimits()
	case "rooms":
		timeRooms(*roomLoads, classesOfOne)
	case "homework":
		timeRooms(*homeworkLoads, homeworkRooms)
	case "wide":
		timeFeatures()
	case "rush":
		for name := range strings.SplitSeq(*halls, ",") {
			var h hall
			must(fmt.Sscanf(name, "%dx%d", &h.rooms, &h.students))
			compare(h)
		}
	default:
		fmt.Fprintln(os.Stderr, "usage: bench [flags] rush|limits|rooms|homework|moments|wide")
		os.Exit(2)
	}
}

// compare prints medians. The servers take turns, since a shared machine's speed drifts.
func compare(h hall) {
	entered := contenders(*gather)
	runs := make([][]result, len(entered))
	for range *rounds {
		for k, each := range entered {
			// One that has drowned once is not asked again.
			if len(runs[k]) == 0 || runs[k][0].missed < 0.1 {
				runs[k] = append(runs[k], rush(each, h))
			}
		}
	}
	fmt.Printf("\n%d × %d students\n\n| Server | CPU | Ratio | p99 | Edits missed | Frames/s | Packets/s | KB/s | MB |\n|---|---|---|---|---|---|---|---|---|\n", h.rooms, h.students)
	var bars []bar
	for k, each := range entered {
		of := func(pick func(round int, r result) float64) float64 {
			var values []float64
			for round, r := range runs[k] {
				values = append(values, pick(round, r))
			}
			return median(values)
		}
		cpu, p99 := of(func(_ int, r result) float64 { return 100 * r.cpu }), of(func(_ int, r result) float64 { return r.p99 })
		bars = append(bars, bar{each.name, cpu, p99})
		fmt.Printf("| %s | %.1f%% | %.2f | %s | %.3g%% | %.0f | %.0f | %.1f | %.0f |\n", each.name, cpu,
			of(func(round int, r result) float64 { return r.cpu / runs[0][round].cpu }), wordLatency(p99),
			of(func(_ int, r result) float64 { return 100 * r.missed }),
			of(func(_ int, r result) float64 { return r.frames }),
			of(func(_ int, r result) float64 { return r.packets }),
			of(func(_ int, r result) float64 { return r.bytes / 1000 }),
			of(func(_ int, r result) float64 { return r.memory / 1e6 }))
	}
	if *chart != "" && h == (hall{1, fullHall}) {
		must(0, os.WriteFile(*chart, drawChart(bars), 0o644))
	}
}

func wordLatency(millis float64) string {
	if math.IsNaN(millis) {
		return "none arrived"
	}
	return fmt.Sprintf("%.0f ms", millis)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func medianOf[T any](items []T, pick func(T) float64) float64 {
	var values []float64
	for _, item := range items {
		values = append(values, pick(item))
	}
	return median(values)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
