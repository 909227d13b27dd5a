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

// smallRooms is one kind of room with one student.
type smallRooms struct {
	// open makes a room, starts it training if asked, and returns how its student connects.
	open func(isTraining bool) (url, greeting string)
	// command is one that its student may send at any time.
	command func(id int) string
}

// classesOfOne are ordinary rooms, each with a teacher and a student who drags a point.
func classesOfOne(c *chalknet) smallRooms {
	return smallRooms{func(isTraining bool) (string, string) {
		room := c.post("", hostKey, `{"scene":`+sceneOf(*roomPoints, `,"network":{"hidden":[4]}`)+`}`)
		token := c.join(room)
		c.order(room, token, `"type":"addPoint","x1":0,"x2":0.5,"y":1`)
		if isTraining {
			c.order(room, room.TeacherToken, `"type":"play"`)
		}
		return c.socketOf(room, token)
	}, func(id int) string { return c.edit(id, *roomPoints+1, fmt.Sprintf("%.3f", 2*rand.Float64()-1)) }}
}

// timeRooms measures many rooms of one kind, and beside them one more class.
func timeRooms(loads string, kind func(*chalknet) smallRooms) {
	fmt.Print("\n| Rooms | Training | CPU | Answers, median | p99 | A class's p99 | Frames a second | Database, MB | KB/s stored for each | Largest log, MB | Memory, MB | Seconds to fill |\n" +
		strings.Repeat("|---", 12) + "|\n")
	for load := range strings.SplitSeq(loads, ",") {
		var training, rooms int
		must(fmt.Sscanf(load, "%d/%d", &training, &rooms))
		var runs [][]float64
		for range *rounds {
			runs = append(runs, runRooms(kind, training, rooms))
		}
		row := []any{rooms, training}
		for column := range runs[0] {
			row = append(row, medianOf(runs, func(run []float64) float64 { return run[column] }))
		}
		fmt.Printf("| %d | %d | %.1f%% | %.1f ms | %.0f ms | %.0f ms | %.1f | %.0f | %.1f | %.1f | %.0f | %.1f |\n", row...)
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

// sorted returns the delays, with those of the commands that have had no answer yet.
func (a *answers) sorted() (millis []float64) {
	a.locked(func() {
		millis = slices.Clone(a.millis)
		for _, sent := range a.sent {
			millis = append(millis, time.Since(sent).Seconds()*1000)
		}
	})
	slices.Sort(millis)
	return millis
}

// runRooms returns the figures of one row, in the order of its columns.
func runRooms(kind func(*chalknet) smallRooms, training, count int) []float64 {
	folder := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	server := launch(folder, chalknetCommand)
	defer server.kill()
	c, log, classLog := &chalknet{process: server}, &answers{sent: map[int]time.Time{}}, &answers{sent: map[int]time.Time{}}
	rooms, class, clients, opening := kind(c), classesOfOne(c), make([]*client, count), time.Now()
	forEach(count, 16, func(k int) {
		isTraining := k >= count-training // last, so that the rest are made on a quiet server
		clients[k] = connect(rooms.open(isTraining))
		go clients[k].listen(func(message []byte) { log.hear(message, isTraining) })
	})
	defer forEach(count, 1, func(k int) { clients[k].hangUp() })
	filling, inClass := time.Since(opening), connect(class.open(false))
	go inClass.listen(func(message []byte) { classLog.hear(message, false) })
	defer inClass.hangUp()

	sizeOf := func(file string) float64 {
		if found, err := os.Stat(filepath.Join(folder, file)); err == nil {
			return float64(found.Size())
		}
		return 0 // a cluster has no such file
	}
	edit, largestLog := 0, 0.0
	editFor := func(length time.Duration, isTimed bool) {
		began := time.Now()
		for k := range int(length.Seconds() * editsPerSecond) {
			time.Sleep(time.Until(began.Add(time.Duration(k) * time.Second / editsPerSecond)))
			edit++
			to, command, timed := clients[rand.N(count)], rooms.command, log
			if k%6 == 0 {
				to, command, timed = inClass, class.command, classLog
			}
			if isTimed {
				timed.locked(func() { timed.sent[edit] = time.Now() })
			}
			to.send(command(edit))
			largestLog = max(largestLog, sizeOf("chalknet.db-wal"))
		}
	}
	editFor(*settling, false)
	before, stored, began := server.usage()[0], sizeOf("chalknet.db"), time.Now()
	log.locked(func() { log.frames = 0 })
	editFor(*duration, true)
	after, seconds, frames, size := server.usage()[0], time.Since(began).Seconds(), 0, sizeOf("chalknet.db")
	log.locked(func() { frames = log.frames })
	time.Sleep(time.Second)

	millis, classMillis, each := log.sorted(), classLog.sorted(), seconds*float64(training)
	return []float64{
		100 * (after.cpuSeconds - before.cpuSeconds) / seconds, median(millis), millis[len(millis)*99/100], classMillis[len(classMillis)*99/100],
		float64(frames) / each, size / 1e6, (size - stored) / each / 1000, largestLog / 1e6, after.residentBytes / 1e6, filling.Seconds(),
	}
}
