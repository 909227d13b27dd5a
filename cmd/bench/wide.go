package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"time"
)

// featureGroups each get a server of their own. Arguments after "wide" choose among them.
var featureGroups = []struct {
	name string
	time func(w *stopwatch)
}{
	{"lab", timeLab}, {"class", timeClass}, {"lessons", timeLessons}, {"scenes", timeScenes}, {"pictures", timePictures}, {"tables", timeTables},
}

// timeFeatures times each feature over HTTP at its usual size and at ten times that.
func timeFeatures() {
	fmt.Print("\n| Feature | Usual | Ten times |\n|---|---|---|\n")
	for _, group := range featureGroups {
		if flag.NArg() > 1 && !slices.Contains(flag.Args(), group.name) {
			continue
		}
		usual, tenfold := timeAt(1, group.time), timeAt(10, group.time)
		for k, each := range usual {
			fmt.Printf("| %s | %.1f ms | %.1f ms |\n", each.feature, each.millis, tenfold[k].millis)
		}
	}
}

func timeAt(scale int, timeGroup func(*stopwatch)) []timing {
	folder := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	server := launch(folder, chalknetCommand)
	defer server.kill()
	w := &stopwatch{chalknet: &chalknet{process: server}, scale: scale}
	timeGroup(w)
	return w.timings
}

// stopwatch times one server's features, on inputs of one size.
type stopwatch struct {
	*chalknet
	scale   int // 1 or 10
	timings []timing
}

type timing struct {
	feature string
	millis  float64
}

const mostTries = 7

func (w *stopwatch) measure(feature string, work func(try int)) {
	w.measureAfter(feature, func(int) {}, work)
}

// measureAfter notes the median of seven tries, or of three that are slow. It leaves out the time that prepare takes.
func (w *stopwatch) measureAfter(feature string, prepare, work func(try int)) {
	var millis []float64
	for try := 0; try < mostTries && (try != 3 || median(millis) < 300); try++ {
		prepare(try)
		start := time.Now()
		work(try)
		millis = append(millis, time.Since(start).Seconds()*1000)
	}
	w.timings = append(w.timings, timing{feature, median(millis)})
}

// teacherOf returns a way to send a teacher's command, given as a format for its fields.
func (w *stopwatch) teacherOf(room answer) func(format string, values ...any) {
	return func(format string, values ...any) { w.order(room, room.TeacherToken, fmt.Sprintf(format, values...)) }
}

// fill seats 100 students, or ten times that, whose sockets listen until the server is killed.
func (w *stopwatch) fill(room answer) (tokens []string) {
	tokens = make([]string, 100*w.scale)
	forEach(len(tokens), 32, func(k int) {
		tokens[k] = w.join(room)
		go connect(w.socketOf(room, tokens[k])).listen(func([]byte) {})
	})
	return tokens
}

// stored has the fields that are read from answers about the teacher's lessons.
type stored struct{ ID, Revision, Name string }

func (w *stopwatch) store(route, body string) (s stored) {
	must(0, json.Unmarshal(w.fetch(route, hostKey, body), &s))
	return s
}
