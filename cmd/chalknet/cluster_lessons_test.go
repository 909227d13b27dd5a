package main

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/chalknet/chalknet/room/protocol"
)

// as returns the class as one of its students sends commands to it.
func (c class) as(token string) class {
	c.TeacherToken = token
	return c
}

func (c class) screen() *websocket.Conn { return c.dial(`{"token":"` + c.TeacherToken + `"}`) }

// loseOwner kills the node that runs the room, and starts it again once another has taken over.
func (k *cluster) loseOwner(c class) {
	owner, other := k.roles()
	owner.kill()
	eventually(k.t, "another node serves the room", func() bool {
		status, _ := other.fetch("GET", "/api/rooms/"+c.Code+"/state", c.TeacherToken, nil)
		return status == 200
	})
	owner.start()
}

func TestALessonGoesOnThroughAnyNodeAndPastTheLossOfItsOwn(t *testing.T) {
	k := newCluster(t)
	var saved struct{ ID string }
	k.nodes[0].call("POST", "/api/lessons", clusterKey, `{"version":1,"title":"Week 3","scenes":[
		{"scene":{},"mode":"contribute"},
		{"scene":"xor","notes":"It takes two lines.","question":{"kind":"choice","text":"How many lines?","options":["One","Two"],"answer":1},"rounds":2},
		{"title":"Carry on","settings":{"hidden":[2]},"action":"step"}]}`, &saved)
	c := class{server: k.process}
	k.nodes[1].call("POST", "/api/rooms", clusterKey, `{"lesson":"`+saved.ID+`"}`, &c)
	var students []class
	for _, node := range k.nodes {
		students = append(students, c.at(node).as(c.at(node).join()))
	}
	moves := 0
	press := func() protocol.State {
		moves++
		c.at(k.nodes[moves%3]).send(fmt.Sprintf(`{"type":"next","id":"move %d"}`, moves))
		return c.at(k.nodes[(moves+1)%3]).state()
	}
	vote := func(student class, choice int) {
		student.order(fmt.Sprintf(`"type":"vote","question":%d,"choice":%d`, c.state().Question.ID, choice))
	}

	press()
	for _, student := range students {
		student.order(`"type":"addPoint","x1":0.5,"x2":0.5,"y":1`)
	}
	if state := press(); state.Total != 24 || state.PointsKept[0] != 3 {
		t.Fatalf("the second scene has %d points, with %v put aside", state.Total, state.PointsKept)
	}
	press()
	vote(students[0], 0)
	vote(students[1], 1)
	before := c.state()

	k.loseOwner(c)
	moves-- // a console that never got its answer sends the move again
	if after := press(); after.Question.ID != before.Question.ID || !after.Question.Open {
		t.Fatalf("the question was %+v, and is %+v", before.Question, after.Question)
	}
	for _, node := range k.nodes {
		hears(t, c.at(node).screen(), `"scene":2,"scenes":3`, "It takes two lines", `"totals":[1,1]`)
	}
	hears(t, students[1].screen(), `"vote":{`)
	vote(students[2], 1)
	press() // reveals
	press() // asks again
	for _, student := range students {
		vote(student, 1)
	}
	if totals := press().Question.Totals; !reflect.DeepEqual(totals, [][]int{{1, 2}, {0, 3}}) {
		t.Errorf("the rounds ended %v", totals)
	}
	press() // shows the answer
	press() // starts the third scene
	if state := press(); state.Epoch != 1 || state.Total != 24 || len(state.Weights[0].B) != 2 {
		t.Errorf("the third scene is at epoch %d with %d points and the weights %v", state.Epoch, state.Total, state.Weights)
	}
	if c.order(`"type":"loadClassPoints"`); c.state().Total != 3 {
		t.Errorf("%d of the class's 3 points came back", c.state().Total)
	}
}

func TestOwnLabsAreKeptApartThroughAnyNodeAndOutliveTheRoomsOwn(t *testing.T) {
	k := newCluster(t)
	c := k.room("xor")
	c.order(`"type":"setRules","mode":"explore","controls":["train","step","points"]`)
	walls := func() (all []string) {
		for _, node := range k.nodes {
			_, wall := node.fetch("GET", "/api/rooms/"+c.Code+"/wall", c.TeacherToken, nil)
			all = append(all, string(bytes.TrimSpace(wall)))
		}
		return slices.Compact(all)
	}
	var students []class
	marks := []string{"0.125,0.5,1]", "0.25,0.5,1]", "0.375,0.5,1]"}
	for place, node := range k.nodes {
		student := c.at(node).as(c.join())
		x1, _, _ := strings.Cut(marks[place], ",")
		phone := student.screen()
		student.order(`"type":"addPoint","own":true,"x2":0.5,"y":1,"x1":` + x1)
		hears(t, phone, marks[place])
		for range place + 1 {
			student.order(`"type":"step","own":true`)
		}
		students = append(students, student)
	}
	before := walls()
	if len(before) != 1 || !strings.Contains(before[0], `"labs":3`) {
		t.Fatalf("the nodes show the walls %q", before)
	}

	k.loseOwner(c)
	if after := walls(); !slices.Equal(after, before) {
		t.Errorf("the wall was %s, and is %s", before, after)
	}
	for place, student := range students {
		moved := student.at(k.nodes[(place+1)%3])
		_, greeting := exchange{Route: "GET /api/rooms/" + c.Code + "/ws", Token: moved.TeacherToken, Line: "own"}.send(moved.server)
		for other, mark := range marks {
			if bytes.Contains(greeting, []byte(mark)) != (other == place) {
				t.Errorf("student %d, and the point of student %d: %s", place, other, greeting)
			}
		}
		moved.order(`"type":"step","own":true`)
	}
	if state := c.state(); state.Epoch != 0 || state.Total != 24 {
		t.Errorf("the shared lab is at epoch %d with %d points", state.Epoch, state.Total)
	}
	c.order(`"type":"showLab","author":5`) // after the teacher, the projector and two others
	if state := c.state(); state.Epoch != 4 || state.Total != 25 || state.Points[24].X1 != 0.375 {
		t.Errorf("the third student's lab is at epoch %d with the points %v", state.Epoch, state.Points)
	}
}
