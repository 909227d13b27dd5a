// Lecture prints a generated recording, for benchmarks. Its argument is a number of
// lectures to run end to end. In each, over 90 minutes, 300 students place and move
// 1,500 points, 17 weights train for 20 minutes, and ten epochs are walked through.
package main

import (
	"bufio"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
)

const (
	students   = 300
	pointsEach = 5
	rounds     = 10
)

type lecture struct {
	*lab.Lab
	random *rand.Rand
	now    time.Duration
	lines  [][]byte
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: lecture COUNT")
	}
	count, err := strconv.Atoi(os.Args[1])
	check(err)
	scene, err := demos.Parse([]byte(`{"network":{"hidden":[4]}}`))
	check(err)
	l := &lecture{Lab: lab.New(scene), random: rand.New(rand.NewPCG(1, 1))}
	l.record(0, protocol.Update{Snapshot: true, Class: &protocol.Class{Quota: pointsEach}, Display: &protocol.Display{}})
	for range count {
		l.teach()
	}

	out := bufio.NewWriter(os.Stdout)
	header := recording.Header{Title: "A generated lecture", Started: time.Unix(0, 0), LastSeq: uint64(len(l.lines))}
	check(recording.Write(out, header, func(yield func([]byte, error) bool) {
		for _, line := range l.lines {
			if !yield(line, nil) {
				return
			}
		}
	}))
	check(out.Flush())
}

func (l *lecture) teach() {
	end := l.now + 90*time.Minute
	l.Clear()
	for heads := range students {
		l.record(400*time.Millisecond, protocol.Update{Class: &protocol.Class{Heads: heads + 1, Quota: pointsEach}})
	}
	var ids []int
	for k := range students * pointsEach {
		id, err := l.Add(1+k%students, l.example())
		check(err)
		ids = append(ids, id)
		l.record(200*time.Millisecond, protocol.Update{})
	}
	for round := range rounds {
		l.Reseed(int64(round))
		check(l.Step())
		for range 15 {
			l.record(12*time.Second, protocol.Update{})
			check(l.Turn(1))
		}
		check(l.Play(1))
		for frame := range 2 * 60 * lab.FramesPerSecond {
			if k := l.random.IntN(len(ids)); frame%10 == 0 {
				check(l.Put(lab.Point{ID: ids[k], Author: 1 + k%students, Example: l.example()}))
			}
			l.Tick(1)
			l.Work(func() bool { return true })
			l.record(time.Second/lab.FramesPerSecond, protocol.Update{})
		}
		l.Pause()
		l.record(3*time.Minute, protocol.Update{Bookmarks: []string{"Round " + strconv.Itoa(round+1)}})
	}
	l.Reset()
	l.record(end-l.now, protocol.Update{})
}

func (l *lecture) example() nn.Example {
	coordinate := func() float64 { return math.Round(2000*l.random.Float64()-1000) / 1000 }
	example := nn.Example{X1: coordinate(), X2: coordinate()}
	if example.X1*example.X2+0.03*l.random.NormFloat64() > 0 {
		example.Y = 1
	}
	return example
}

func (l *lecture) record(after time.Duration, update protocol.Update) {
	l.now += after
	update.Seq, update.Time, update.Change = uint64(len(l.lines)+1), l.now.Milliseconds(), l.TakeChange()
	l.lines = append(l.lines, protocol.Line(update))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
