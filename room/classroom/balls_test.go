package classroom

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	twoValleys = `{"data":{"generate":{"shape":"line","count":20}},"training":{"rate":0.5},"show":{"surface":{"weights":[0,1],"x":[-3,3],"y":[-3,3]}},
		"network":{"features":["x1"],"hidden":[1],"output":"linear","bias":false}}`
	wantBalls = `"type":"setRules","mode":"contribute","task":"balls"`
	train30   = `"type":"train","epochs":30`
	reset     = `"type":"reset"`
)

func drop(x, y float64) string { return fmt.Sprintf(`"type":"dropBall","x":%v,"y":%v`, x, y) }

// dropEach drops two balls on the right of the saddle and one on its left.
func (c *lecture) dropEach() {
	c.t.Helper()
	for k, x := range []float64{2, 1, -2} {
		c.as(c.students[k], "%s", drop(x, x/2))
	}
}

// wait lets the room's clock see the last command, and then lets so many seconds pass.
func (c *lecture) wait(seconds int) {
	c.at(c.now.Unix())
	c.now = c.now.Add(time.Duration(seconds) * time.Second)
	c.at(c.now.Unix())
}

// expectBalls compares what screens have with a description such as "3 balls, epochs 0-30, valleys [1 2], running".
func (c *lecture) expectBalls(want string) {
	c.t.Helper()
	balls := c.view.Balls
	got := fmt.Sprint(len(balls.Starts), " balls")
	if roll := balls.Roll; roll != nil {
		var counts []int
		for _, valley := range roll.Valleys {
			counts = append(counts, valley.Balls)
		}
		got += fmt.Sprintf(", epochs %d-%d, valleys %v", roll.From, roll.Epochs, counts)
		if balls.Clock.IsRunning {
			got += ", running"
		} else if balls.Clock.Elapsed < roll.Duration {
			got += fmt.Sprint(", paused at ", balls.Clock.Elapsed)
		}
	}
	if got != want {
		c.t.Fatalf("screens have %q, want %q", got, want)
	}
}

func TestBallsAreDroppedOneEach(t *testing.T) {
	c := newLecture(t, twoValleys, "")
	first := c.students[0]
	c.refuse(refusal.WrongMode, first, drop(1, 1))
	if c.teach(wantBalls); c.view.Focus.View != "surface" {
		t.Errorf("the view is %s", c.view.Focus.View)
	}
	c.refuse(refusal.NoPoints, c.teacher, train30)
	c.refuse(refusal.OutOfRange, first, drop(3.1, 0))
	c.refuse(refusal.Malformed, first, `"type":"dropBall","x":1`)
	c.dropEach()

	x := 0.1234567891
	must(c.Apply(Request{From: first, Command: protocol.DropBall{X: &x, Y: &x}}))
	update := c.TakeUpdate()
	if line := string(protocol.Line(update)); line != fmt.Sprintf(`{"seq":0,"t":0,"dropped":{"%d":[0.123457,0.123457]}}`+"\n", first.Number) {
		t.Errorf("moving one ball sent %s", line)
	}
	c.view.Balls.Apply(update.BallsChange)

	c.teach(drop(0, 1), drop(0, 2), undo)
	c.expectBalls("4 balls")
	c.teach(`"type":"clearBalls"`)
	c.as(first, "%s", drop(-1, -1))
	if c.teach(undo); c.view.Balls.Starts[first.Number] != [2]float64{-1, -1} {
		t.Errorf("Undo took a later drop back: %v", c.view.Balls.Starts)
	}
	c.expectBalls("4 balls")
	for range protocol.MaxTeachersBalls - 1 {
		c.teach(drop(1, 1))
	}
	c.refuse(refusal.Full, c.teacher, drop(1, 1))
}

func TestTheRunButtonsDriveTheBalls(t *testing.T) {
	c := newLecture(t, twoValleys, "")
	c.teach(wantBalls)
	c.dropEach()
	c.teach(train30)
	c.wait(1)
	c.refuse(refusal.Closed, c.students[0], drop(0, 1))
	c.teach(`"type":"pause"`)
	c.wait(60)
	c.restart()
	c.expectBalls("3 balls, epochs 0-30, valleys [1 2], paused at 3000") // each command takes a second
	c.teach(`"type":"play"`)
	c.wait(1)
	c.teach(train30) // a double press adds nothing
	c.expectBalls("3 balls, epochs 0-30, valleys [1 2], running")
	c.wait(1)
	c.expectBalls("3 balls, epochs 0-30, valleys [1 2]")

	c.teach(drop(-1, -2), train30)
	c.expectBalls("4 balls, epochs 30-60, valleys [2 2], running")
	c.wait(6)
	c.teach(step, step)
	c.expectBalls("4 balls, epochs 61-62, valleys [2 2], running")
	c.wait(6)
	c.teach(`"type":"configure","rate":0.1`)
	c.expectBalls("4 balls, epochs 61-62, valleys [2 2]")
	c.teach(train30)
	c.wait(6)
	c.teach(reset)
	c.expectBalls("4 balls")
	c.as(c.students[0], "%s", drop(0, 1))
	c.teach(undo) // the moved ball's path is no longer its own
	c.expectBalls("4 balls, epochs 0-30, valleys [2 1]")
	if c.view.Frame.Epoch != 0 {
		t.Errorf("the lab has trained to epoch %d", c.view.Frame.Epoch)
	}
	c.teach(`"type":"focus","view":"network"`, train30)
	if c.finishRun(); c.view.Frame.Epoch != 30 {
		t.Errorf("in another view the lab got to epoch %d", c.view.Frame.Epoch)
	}
}

func TestPathsShowOnlyWhileTheyAreTrue(t *testing.T) {
	const rolled = "3 balls, epochs 0-30, valleys [1 2]"
	c := newLecture(t, twoValleys, "")
	c.teach(wantBalls)
	c.dropEach()
	c.teach(train30)
	c.wait(6)
	for _, change := range []string{`"type":"addPoint","x1":0,"x2":0,"y":1`, `"type":"configure","activation":"relu"`, `"type":"configure","hidden":[2]`} {
		c.teach(change)
		c.expectBalls("3 balls")
		c.teach(undo)
		c.expectBalls(rolled)
	}
	c.teach(`"type":"reseed"`) // both weights are the surface's own
	c.expectBalls(rolled)
	c.teach(fmt.Sprintf(`"type":"removeStudent","author":%d`, c.students[0].Number))
	c.restart()
	c.expectBalls("2 balls, epochs 0-30, valleys [1 1]")
	c.teach(fmt.Sprintf(`"type":"readmit","author":%d`, c.students[0].Number), load("xor"))
	c.expectBalls("0 balls")
	c.teach(undo)
	c.expectBalls(rolled)

	c.teach(`"type":"configure","hidden":[2]`, train30)
	if c.view.Balls.Roll == nil || c.view.Run.Running {
		t.Fatal("on a slice the balls should roll, and the lab stay still")
	}
	c.teach(`"type":"reseed"`)
	c.expectBalls("3 balls")
}

func TestALessonRollsTheSameStartsAgain(t *testing.T) {
	c := newLecture(t, ``, `{"version":2,"scenes":[
		{"scene":`+twoValleys+`,"task":"balls","action":"train","epochs":30},
		{"slide":"Between"},
		{"title":"Why two?","task":"balls","mode":"watch"},
		{"settings":{"optimizer":"adam"},"task":"balls","question":{"kind":"number","measure":"cost"},"action":"train","epochs":20}]}`)
	c.teach(next)
	c.dropEach()
	c.teach(next)
	c.wait(1)
	c.refuse(refusal.Closed, c.teacher, next)
	c.teach(`"type":"pause"`)
	c.wait(1)
	c.teach(next)
	c.expectBalls("3 balls, epochs 0-30, valleys [1 2], running")
	c.wait(6)
	c.teach(next, next)
	c.expectBalls("3 balls, epochs 0-30, valleys [1 2]")
	c.teach(next)
	c.expectBalls("3 balls")
	c.teach(next, next, next)
	c.finishRun()
	c.wait(6)
	if c.expectBalls("3 balls, epochs 0-20, valleys [1 2]"); !c.view.Question.IsAnswered() || c.view.Balls.Roll.Training.Optimizer != "adam" {
		t.Errorf("got %s", protocol.Line(c.view.Snapshot()))
	}
	c.teach(afresh(1))
	c.expectBalls("3 balls")
	c.as(c.students[0], "%s", drop(0, 1))
	c.teach(undo, goTo(1))
	if c.expectBalls("3 balls, epochs 0-30, valleys [1 1]"); c.view.Balls.Starts[c.students[0].Number] != [2]float64{0, 1} {
		t.Errorf("Undo lost a student's drop: %v", c.view.Balls.Starts)
	}
}

func TestAnUploadWithImpossibleBallsIsRefused(t *testing.T) {
	c := newLecture(t, twoValleys, "")
	c.teach(wantBalls)
	c.dropEach()
	c.teach(train30)
	line, path := protocol.Line(c.view.Snapshot()), string(bytes.TrimSpace(protocol.Line(c.view.Balls.Roll.Paths[0])))
	for _, edit := range [][2]string{
		{"", ""}, {`"epochs":30`, `"epochs":2`}, {`"duration":6000`, `"duration":0`}, {`"balls":1,`, `"balls":9,`}, {`"valleys":[`, `"valleys":[],"x":[0,0],"was":[`},
		{`"dropped":{`, `"dropped":{"0":[0,0],`}, {`"elapsed":0`, `"elapsed":-1`}, {path, `"AAAAAA=="`}, {path, `"AADAfwIAAAAAAA=="`},
	} {
		var update protocol.Update
		err := json.Unmarshal([]byte(strings.Replace(string(line), edit[0], edit[1], 1)), &update)
		if err == nil {
			err = new(protocol.View).ApplyChecked(update)
		}
		if (err == nil) != (edit[0] == "") {
			t.Errorf("with %s got %v", edit[1], err)
		}
	}
}

func TestUndoBringsNoBallsBackToASurfaceThatHasFilledSince(t *testing.T) {
	cleared, s := &protocol.Balls{Starts: protocol.BallStarts{-1: {}}}, &scene{balls: &protocol.Balls{Starts: protocol.BallStarts{}}}
	for id := range protocol.MaxBalls {
		s.balls.Starts[id+1] = [2]float64{}
	}
	if s.mergeBalls(nil, cleared); len(s.balls.Starts) != protocol.MaxBalls {
		t.Errorf("there are %d balls", len(s.balls.Starts))
	}
}
