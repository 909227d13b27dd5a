package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/google/uuid"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
	"github.com/chalknet/chalknet/room/protocol"
)

// hears reads a socket until it has been sent each of the texts.
func hears(t *testing.T, conn *websocket.Conn, texts ...string) {
	t.Helper()
	conn.SetReadLimit(-1)
	ctx := within(t, patience)
	for len(texts) > 0 {
		_, message, err := conn.Read(ctx)
		if err != nil {
			t.Fatalf("waited for %q: %v", texts, err)
		}
		texts = slices.DeleteFunc(texts, func(text string) bool { return bytes.Contains(message, []byte(text)) })
	}
}

func TestAClassRunsAlikeFromEveryNode(t *testing.T) {
	k := newCluster(t)
	c := k.room("xor")
	at := "/api/rooms/" + c.Code
	var students, consoles []*websocket.Conn
	for _, node := range k.nodes {
		students = append(students, c.at(node).dial(`{"token":"`+c.join()+`"}`))
		consoles = append(consoles, c.at(node).dial(`{"token":"`+c.TeacherToken+`"}`))
	}
	allHear := func(screens []*websocket.Conn, texts ...string) {
		for _, screen := range screens {
			hears(t, screen, slices.Clone(texts)...)
		}
	}
	allAreDropped := func(screens []*websocket.Conn) {
		ctx := within(t, patience)
		for _, screen := range screens {
			for err := error(nil); err == nil; {
				_, _, err = screen.Read(ctx)
			}
		}
		must(0, ctx.Err())
	}
	allSend := func(fields string) {
		for _, student := range students {
			must(0, student.Write(within(t, patience), websocket.MessageText, fmt.Appendf(nil, `{"id":%q,%s}`, uuid.New(), fields)))
		}
	}
	everyNodeAnswers := func(path, token string, status int, text string) {
		t.Helper()
		for _, node := range k.nodes {
			if got, body := node.fetch("GET", path, token, nil); got != status || !bytes.Contains(body, []byte(text)) {
				t.Errorf("%s gave %d %.300s, want %d with %s", path, got, body, status, text)
			}
		}
	}
	allHear(students, `"alias"`, `"heads":3`)

	c.order(`"type":"ask","kind":"score"`)
	allSend(`"type":"vote","question":1,"choice":1`)
	allHear(students, `"vote":{`, `"ack"`)
	allHear(consoles, `"totals":[0,3]`)
	c.order(`"type":"reveal"`)
	c.order(`"type":"step"`)
	everyNodeAnswers(at+"/trace", c.join(), 200, `"point"`)
	everyNodeAnswers(at+"/state", "wrong", 401, "does not belong")
	everyNodeAnswers(at+"/surface?weights=3,0", c.TeacherToken, 200, `"costs":[[`)
	everyNodeAnswers(at+"/surface?weights=3,99", c.TeacherToken, 400, "no weight 99")
	c.order(`"type":"focus","view":"surface"`)
	allHear(students, `"heights"`)
	c.order(`"type":"setRules","mode":"explore"`)
	allHear(students, `"own":{`)
	allSend(`"type":"train","epochs":7,"own":true`)
	allHear(students, `"until":8`)
	everyNodeAnswers(at+"/wall", c.TeacherToken, 200, `"labs":3`)

	// This lesson, its command and its entry are each too large for one NATS message.
	part := `{"scene":{"data":{"points":[` + strings.Repeat("[0.123456789012345,0.123456789012345,1],", 4000) + `[0,0,0]]}}}`
	lesson := `{"version":1,"title":"Large","scenes":[` + strings.Repeat(part+",", 9) + part + `]}`
	for _, node := range k.nodes {
		node.call("PUT", at+"/lesson", c.TeacherToken, lesson, new(any))
	}
	everyNodeAnswers(at+"/lesson", c.TeacherToken, 200, lesson)

	var moved class
	k.call("POST", at+"/code", c.TeacherToken, "", &moved)
	allHear(consoles, `"code":"`+moved.Code)
	k.call("PUT", at+"/rehearsal", c.TeacherToken, `{"students":4}`, new(any))
	allHear(consoles, `"simulated":4`, `"heads":7`)
	k.call("PUT", at+"/rehearsal", c.TeacherToken, `{"students":0}`, new(any))
	allHear(consoles, `"simulated":0`, `"heads":3`)

	c.Code = moved.Code
	rude := c.join()
	var expelled []*websocket.Conn
	for _, node := range k.nodes {
		expelled = append(expelled, c.at(node).dial(`{"token":"`+rude+`"}`))
	}
	allHear(expelled, `"you"`)
	c.order(`"type":"removeStudent","author":11`) // after the teacher, the projector and eight others
	allAreDropped(expelled)

	var list struct {
		Items []struct{ ID, ReplayKey string }
	}
	k.call("GET", "/api/library", clusterKey, "", &list)
	item, recording := "/api/library/"+list.Items[0].ID, "/api/recordings/"+list.Items[0].ReplayKey
	k.call("PATCH", item, clusterKey, `{"title":"Week 3"}`, new(any))
	everyNodeAnswers("/api/library", clusterKey, 200, `"title":"Week 3"`)
	everyNodeAnswers(recording, "", 200, fmt.Sprintf(`{"seq":%d,`, c.state().Seq))
	everyNodeAnswers(recording+"/votes", "", 200, ",3")
	everyNodeAnswers(item+"/report", clusterKey, 200, `"rounds":[{"voters":3`)
	var fork struct{ Code, Token string }
	k.call("POST", recording+"/forks", "", `{"scene":"blobs"}`, &fork)
	for _, node := range k.nodes {
		class{server: node, Code: fork.Code, TeacherToken: fork.Token}.order(`"type":"step"`)
	}
	everyNodeAnswers("/api/rooms/"+fork.Code+"/state", fork.Token, 200, `"epoch":3`)
	everyNodeAnswers("/api/rooms/"+strings.Repeat("C", len(fork.Code))+"/state", fork.Token, 410, "has closed")

	_, other := k.roles()
	other.call("DELETE", item, clusterKey, "", new(any))
	allAreDropped(students)
	everyNodeAnswers(at+"/state", c.TeacherToken, 404, "has deleted this room")
	everyNodeAnswers(recording, "", 404, "no recording")
	everyNodeAnswers("/api/library", clusterKey, 200, `"items":[]`)
	if subjects := k.streamInfo().State.NumSubjects; subjects != 4 {
		t.Errorf("%d subjects are left, beside the host key, the lesson with its file, and the mark of the deletion", subjects-4)
	}
}

func TestThoseWhoOnlyWatchAddNoTrafficBetweenNodes(t *testing.T) {
	k := newCluster(t)
	c := k.room("xor")
	c.state()
	owner, _ := k.roles()
	watchers := 0
	trafficWith := func(more int) int {
		students := must(swarm.Start(t.Context(), swarm.Options{JoinURL: c.JoinURL, Students: more}))
		t.Cleanup(func() { must(0, students.Stop()) })
		watchers += more
		eventually(t, "all have come", func() bool { return c.at(owner).state().Heads == watchers })
		before := k.bytesThroughNATS()
		var last protocol.Answer
		for range 40 {
			last = c.at(owner).order(`"type":"step"`)
		}
		eventually(t, "all have seen the steps", func() bool { return students.Status().LowestSeq >= last.Seq })
		return k.bytesThroughNATS() - before
	}
	if few, many := trafficWith(15), trafficWith(285); many > 2*few {
		t.Errorf("15 students took %d bytes, and 300 took %d", few, many)
	}
}
