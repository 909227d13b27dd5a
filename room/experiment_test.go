package room_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

const exploreFreely = `"type":"setRules","mode":"explore","controls":["train","reset","points","rate","layers","threshold"]`

// results shows the students' results, and returns them as an uploaded recording would have them.
func (c *class) results(labs int) *protocol.Experiment {
	hall := c.watch(c.member(people.ProjectorToken(c.teacherToken)))
	c.accept(c.teacher, `"type":"show","spread":true`)
	hall.until(func() bool { return hall.Spread != nil && hall.Spread.Labs == labs && hall.Spread.Training == 0 })
	var upload protocol.Update
	must(0, json.Unmarshal(protocol.Line(hall.Snapshot()), &upload))
	must(0, new(protocol.View).ApplyChecked(upload))
	return upload.Spread.Experiment
}

func TestTheExperimentAccountsForEveryStudent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `{"data":{"points":[[-1,0,-0.5],[0,1,0.2],[1,-1,0.7]]},"network":{"hidden":[],"output":"linear"},"training":{"rate":0.1}}`)
		c.accept(c.teacher, exploreFreely)
		const train, slow, fast = `"type":"train","epochs":40`, `"type":"configure","rate":0.01`, `"type":"configure","rate":1000`
		students := []struct {
			outcome  protocol.Outcome
			group    uint8
			commands []string
		}{
			{protocol.Finished, 1, []string{train}},
			{protocol.Finished, 1, []string{train, slow}}, // it stays at the rate that trained it
			{protocol.Finished, 0, []string{fast, train, slow, `"type":"reset"`, train}},
			{protocol.Uneven, 0, []string{slow, train, train}},
			{protocol.Uneven, 0, []string{`"type":"train","epochs":20`, slow, `"type":"train","epochs":20`}},
			{protocol.Diverged, 2, []string{fast, train}},
			{protocol.Untrained, protocol.NoGroup, []string{train, `"type":"reset"`}},
			{protocol.Incomparable, 0, []string{addBlue, train}},
		}
		for _, student := range students {
			member := c.student()
			for _, command := range student.commands {
				c.accept(member, `%s,"own":true`, command)
				time.Sleep(2 * time.Second) // on the fake clock
			}
		}
		e := c.results(len(students))
		counts := []int{e.Finished, e.Uneven, e.Training, e.Diverged, e.Untrained, e.Incomparable}
		if e.Against != "rate" || e.Epochs != 40 || !slices.Equal(counts, []int{3, 2, 0, 1, 1, 1}) || len(e.Dots) != 7 {
			t.Fatalf("got %s", protocol.Line(e))
		}
		slices.SortFunc(e.Dots, func(a, b protocol.Dot) int { return int(a.Student) - int(b.Student) })
		for k, dot := range e.Dots {
			if want := students[k]; dot.Outcome != want.outcome || !slices.Equal(dot.Groups, []uint8{want.group}) {
				t.Errorf("student %d has %+v", k, dot)
			}
		}
		c.accept(c.teacher, train)
		time.Sleep(2 * time.Second)
		cost, groups := *c.State().Cost, e.GroupsOf("rate")
		if math.Abs(*groups[1].Cost/cost-1) > 0.001 || math.Abs(float64(e.Dots[0].Cost)/cost-1) > 0.01 || groups[2].Diverged != 1 || groups[2].Cost != nil {
			t.Errorf("the class's own run costs %g, but the groups are %s", cost, protocol.Line(groups))
		}
	})
}

func TestThresholdsNeedNoTrainingAndALargeClassIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// The outputs are 0.27 and 0.62 for the negatives, and 0.38 and 0.73 for the positives.
		c := newClass(t, `{"data":{"points":[[-1,0,0],[0.5,0,0],[-0.5,0,1],[1,0,1]]},"network":{"hidden":[],"weights":[{"w":[[1,0]],"b":[0]}]}}`)
		c.accept(c.teacher, exploreFreely)
		const students = protocol.MaxDots + 21
		for k := range students {
			c.accept(c.student(), `"type":"configure","threshold":%g,"own":true`, float64(k)/(students-1))
		}
		e := c.results(students)
		groups := e.GroupsOf("threshold")
		if size := len(protocol.Line(e)); e.Against != "threshold" || len(e.Dots) != protocol.MaxDots || len(groups) != 21 || size > 6500 {
			t.Fatalf("got %d bytes: %s", size, protocol.Line(e))
		}
		for place, want := range map[int][3]float64{2: {0.1, 0, 2}, 10: {0.5, 1, 1}, 18: {0.9, 2, 0}} {
			if group := groups[place]; [3]float64{group.Value, *group.Misses, *group.FalseAlarms} != want {
				t.Errorf("got %s, want %v", protocol.Line(group), want)
			}
		}
		for name, spoil := range map[string]func(*protocol.Experiment){
			"group":   func(e *protocol.Experiment) { e.Dots[0].Groups[0] = 21 },
			"cost":    func(e *protocol.Experiment) { e.Dots[0].Cost = float32(math.Inf(1)) },
			"setting": func(e *protocol.Experiment) { e.Axes[1].Setting = "constructor" },
			"count":   func(e *protocol.Experiment) { e.Finished = -1 },
		} {
			hall := c.watch(c.teacher)
			hall.until(func() bool { return hall.Spread != nil })
			var upload protocol.Update
			must(0, json.Unmarshal(protocol.Line(hall.Snapshot()), &upload))
			if spoil(upload.Spread.Experiment); new(protocol.View).ApplyChecked(upload) == nil {
				t.Errorf("an upload with an impossible %s is accepted", name)
			}
		}
	})
}
