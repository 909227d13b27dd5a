package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// timeRooms measures many rooms with one student each, which is the load of homework.
func timeRooms() {
	fmt.Print("\n| Rooms | Training | CPU | Answers, median | p99 | Frames a second | KB/s stored for each | Largest log, MB | Memory, MB |\n|---|---|---|---|---|---|---|---|---|\n")
	for load := range strings.SplitSeq(*roomLoads, ",") {
		var training, rooms int
		must(fmt.Sscanf(load, "%d/%d", &training, &rooms))
		var runs [][]float64
		for range *rounds {
			runs = append(runs, runRooms(training, rooms))
		}
		row := []any{rooms, training}
		for column := range runs[0] {
			row = append(row, medianOf(runs, func(run []float64) float64 { return run[column] }))
		}
		fmt.Printf("| %d | %d | %.1f%% | %.1f ms | %.0f ms | %.1f | %.1f | %.1f | %.0f |\n", row...)
	}
}

// answers times each command until its answer, and counts frames.
type answers struct {
	mu     sync.Mutex
	sent   map[int]time.Time
	millis []float64
	frames int
}

func (a *answers) hear(message []byte, isTraining bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if isTraining {
		a.frames += bytes.Count(message, frameMark)
	}
	for line := range bytes.Lines(message) {
		rest, isAnswer := bytes.CutPrefix(line, []byte(`{"ack":"`))
		if !isAnswer {
			continue
		}
		if bytes.Contains(rest, []byte(`"error"`)) {
			panic(string(line))
		}
		digits, _, _ := bytes.Cut(rest, []byte(`"`))
		id := must(strconv.Atoi(string(digits)))
		if sent, isTimed := a.sent[id]; isTimed {
			a.millis = append(a.millis, time.Since(sent).Seconds()*1000)
			delete(a.sent, id)
		}
	}
}

func (a *answers) locked(work func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	work()
}

// runRooms returns the figures of one row, in the order of its columns.
func runRooms(training, rooms int) []float64 {
	points := *roomPoints
	folder := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	server := launch(folder, chalknetCommand)
	defer server.kill()
	c, log, clients := &chalknet{process: server}, &answers{sent: map[int]time.Time{}}, make([]*client, rooms)
	forEach(rooms, 16, func(k int) {
		room := c.post("", hostKey, `{"scene":`+sceneOf(points, `,"network":{"hidden":[4]}`)+`}`)
		token := c.join(room)
		c.order(room, token, `"type":"addPoint","x1":0,"x2":0.5,"y":1`)
		clients[k] = connect(c.socketOf(room, token))
		go clients[k].listen(func(message []byte) { log.hear(message, k < training) })
		if k < training {
			c.order(room, room.TeacherToken, `"type":"play"`)
		}
	})
	defer forEach(rooms, 1, func(k int) { clients[k].hangUp() })

	sizeOf := func(file string) float64 { return float64(must(os.Stat(filepath.Join(folder, file))).Size()) }
	edit, largestLog := 0, 0.0
	editFor := func(length time.Duration, isTimed bool) {
		began := time.Now()
		for k := range int(length.Seconds() * editsPerSecond) {
			time.Sleep(time.Until(began.Add(time.Duration(k) * time.Second / editsPerSecond)))
			if edit++; isTimed {
				log.locked(func() { log.sent[edit] = time.Now() })
			}
			clients[rand.N(rooms)].send(c.edit(edit, points+1, fmt.Sprintf("%.3f", 2*rand.Float64()-1)))
			largestLog = max(largestLog, sizeOf("chalknet.db-wal"))
		}
	}
	editFor(*settling, false)
	before, stored, began := server.usage()[0], sizeOf("chalknet.db"), time.Now()
	log.locked(func() { log.frames = 0 })
	editFor(*duration, true)
	after, seconds, frames := server.usage()[0], time.Since(began).Seconds(), 0
	stored = sizeOf("chalknet.db") - stored
	log.locked(func() { frames = log.frames })
	time.Sleep(time.Second)

	var millis []float64
	log.locked(func() {
		millis = slices.Clone(log.millis)
		for _, sent := range log.sent { // these have had no answer yet
			millis = append(millis, time.Since(sent).Seconds()*1000)
		}
	})
	slices.Sort(millis)
	each := seconds * float64(training)
	return []float64{
		100 * (after.cpuSeconds - before.cpuSeconds) / seconds, median(millis), millis[len(millis)*99/100],
		float64(frames) / each, stored / each / 1000, largestLog / 1e6, after.residentBytes / 1e6,
	}
}
