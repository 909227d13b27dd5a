package classroom

import (
	"fmt"
	"testing"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

func TestVotesOutliveTheirSceneAndARestart(t *testing.T) {
	c := newLecture(t, `"xor"`, `{"version":2,"title":"T","scenes":[{"scene":"xor"},{"scene":"blobs"}]}`)
	voter, neighbour := c.students[0], c.students[1]
	c.teach(goTo(1), `"type":"ask","kind":"number","text":"How many?","value":4`)
	c.as(voter, `"type":"vote","question":1,"value":4`)
	c.teach(afresh(1), `"type":"undo"`) // it is put away, and comes back for another vote
	c.as(neighbour, `"type":"vote","question":1,"value":7`)
	c.teach(`"type":"dismiss"`, `"type":"ask","kind":"choice","text":"Which?","options":["a","b"],"answer":0`)
	c.as(voter, `"type":"vote","question":2,"choice":0`)
	c.as(neighbour, `"type":"vote","question":2,"choice":1`)
	c.as(c.students[2], `"type":"vote","question":2,"choice":1`)
	remove := func(student protocol.Member) string {
		return fmt.Sprintf(`"type":"removeStudent","author":%d`, student.Number)
	}
	// Only the first removal may show, or the teacher could read the neighbour's votes from the second.
	c.teach(remove(c.students[2]), goTo(2), remove(neighbour))
	for _, whole := range []bool{false, true, false} {
		questions, votes := c.Report(c.now).Questions, c.Participation(voter, c.now).Votes
		number := questions[0].Results[0]
		if got := fmt.Sprint(number.Voters, number.Right, questions[1].Totals, len(votes), *votes[0].Value); got != "2 1 [[1 1]] 2 4" {
			t.Fatalf("got %s", got)
		}
		c.commit(whole)
		c.restart()
	}
}

func TestBeingThereEarnsACodeOnlyWhereThereWasNothingToDo(t *testing.T) {
	c := newLecture(t, `"xor"`, "")
	hasCode := func(student protocol.Member, after time.Duration) bool {
		return c.Participation(student, c.now.Add(after)).CompletionCode != ""
	}
	voter := c.students[0]
	c.teach(`"type":"step"`)
	c.as(voter, `"type":"lost"`)
	c.PlaceLost(protocol.RecordedMoment{Seq: 2, Time: 1000})
	late := must(c.AddStudent("late", c.now.Add(time.Hour))).Member
	c.commit(false)
	c.restart()
	if hasCode(voter, 0) || !hasCode(voter, time.Hour) || hasCode(late, time.Hour) || len(c.Report(c.now).Lost) != 1 {
		t.Error("want a code once the class has been forgotten, for those who came in time, and one count of the lost")
	}
	c.as(voter, `"type":"addPoint","x1":0,"x2":0,"y":1`)
	c.teach(`"type":"end"`)
	c.restart()
	if !hasCode(voter, 0) || hasCode(c.students[1], 0) {
		t.Error("want a code only for the student who added a point")
	}
}
