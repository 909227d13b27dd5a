package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strconv"
	"sync/atomic"
	"time"
)

const (
	editsPerSecond = 150 // between all the rooms
	maxEditors     = 300 // each has one point, which it moves
	warmUp         = 2 * time.Second
	// An edit that takes longer than this after the last one was sent counts as missed.
	patience = 5 * time.Second
	// An edit's number follows this in its coordinate.
	editMark = "0.777"
	// Traffic and frames are counted at so many students.
	sampled = 100
)

var frameMark = []byte(`"frames":`)

type hall struct{ rooms, students int }

// result holds one student's traffic, and the whole server's memory.
type result struct{ cpu, p99, missed, frames, packets, bytes, memory float64 }

// arrivals times each edit's way to each student.
type arrivals struct {
	start    time.Time
	sent     []atomic.Int64 // since start; 0 during the warm-up
	millis   [30_000]atomic.Int64
	received atomic.Int64
	frames   atomic.Int64 // of the sampled students
}

func (a *arrivals) listener(isSampled bool) func([]byte) {
	seen := make([]bool, len(a.sent))
	return func(message []byte) {
		now := time.Since(a.start)
		if isSampled {
			a.frames.Add(int64(bytes.Count(message, frameMark)))
		}
		for found := true; found; {
			if _, message, found = bytes.Cut(message, []byte(editMark)); len(message) < 7 || message[6] != ',' {
				continue
			}
			edit, err := strconv.Atoi(string(message[:5]))
			if err == nil && edit < len(seen) && !seen[edit] && a.sent[edit].Load() > 0 {
				seen[edit] = true
				a.millis[min((now-time.Duration(a.sent[edit].Load())).Milliseconds(), int64(len(a.millis)-1))].Add(1)
				a.received.Add(1)
			}
		}
	}
}

func (a *arrivals) p99() float64 {
	if a.received.Load() == 0 {
		return math.NaN()
	}
	left, ms := a.received.Load()/100, len(a.millis)-1
	for ; ms > 0 && left >= a.millis[ms].Load(); ms-- {
		left -= a.millis[ms].Load()
	}
	return float64(ms + 1)
}

// rush trains every room at 30 frames a second, while students move their points.
func rush(c contender, h hall) result {
	folder := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	server := launch(folder, c.command)
	defer server.kill()
	speech := c.dialect(server)

	unmeasured, edits := int(warmUp.Seconds()*editsPerSecond), int((warmUp+*duration).Seconds()*editsPerSecond)
	log := &arrivals{start: time.Now(), sent: make([]atomic.Int64, edits)}
	editors := min(h.rooms*h.students, maxEditors)
	doors := make([]func(int) (string, string), h.rooms)
	for room := range doors {
		doors[room] = speech.open(room, (editors+h.rooms-1)/h.rooms)
	}
	clients := make([]*client, h.rooms*h.students)
	forEach(len(clients), 32, func(k int) {
		clients[k] = connect(doors[k%h.rooms](k / h.rooms))
		go clients[k].listen(log.listener(k >= len(clients)-sampled))
	})
	defer forEach(len(clients), 1, func(k int) { clients[k].hangUp() })
	time.Sleep(time.Second)
	speech.begin()

	var (
		before           []usage
		packets, payload float64
	)
	began := time.Now()
	sample := clients[len(clients)-min(len(clients), sampled):]
	for edit := range edits {
		time.Sleep(time.Until(began.Add(time.Duration(edit) * time.Second / editsPerSecond)))
		if edit == unmeasured {
			before = server.usage()
			log.frames.Store(0)
			packets, payload = traffic(sample)
		}
		if edit >= unmeasured {
			log.sent[edit].Store(int64(time.Since(log.start)))
		}
		k := edit % editors
		clients[k].send(speech.edit(edit, k/h.rooms+1, fmt.Sprintf("%s%05d1", editMark, edit)))
	}
	seconds := (time.Since(began) - warmUp).Seconds()
	var cpu, memory float64
	for k, after := range server.usage() {
		share := (after.cpuSeconds - before[k].cpuSeconds) / seconds
		if cpu, memory = cpu+share, memory+after.residentBytes; len(before) > 1 {
			fmt.Printf("%s: %.1f%% of a core, %.0f MB\n", server.parts[k].name, 100*share, after.residentBytes/1e6)
		}
	}
	packetsAfter, payloadAfter := traffic(sample)
	frames := float64(log.frames.Load()) / float64(len(sample)) / seconds

	due := int64((edits - unmeasured) * h.students)
	for deadline := time.Now().Add(patience); log.received.Load() < due && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	return result{
		cpu: cpu, frames: frames, p99: log.p99(), missed: 1 - float64(log.received.Load())/float64(due),
		packets: (packetsAfter - packets) / seconds, bytes: (payloadAfter - payload) / seconds, memory: memory,
	}
}
