package server

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestAReportAndARecapFromTheFirstVoteToAReopening(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"lesson":{"version":2,"title":"Week 3","scenes":[{"title":"Easy","scene":"blobs"},{"title":"Hard","scene":"xor"}]}}`)
	path := "GET /api/rooms/" + made.Code
	send := func(token string, commands ...string) {
		for _, fields := range commands {
			h.command(made.Code, token, fmt.Sprintf(`{"id":%q,"type":%s}`, rand.Text(), fields))
		}
	}
	voter, neighbour, idle := h.join(made.Code), h.join(made.Code), h.join(made.Code)
	simulated := decoded[room.Pass](t, h.call("POST /api/rooms/"+made.Code+"/join", "", `{"simulated":true}`)).Token
	vote := func(question, choice int, tokens ...string) {
		for _, token := range tokens {
			send(token, fmt.Sprintf(`"vote","question":%d,"choice":%d`, question, choice))
		}
	}
	const ask = `"ask","kind":"choice","text":"Which?","options":["a","b"],"answer":1,"explanation":`
	send(made.TeacherToken, `"goToScene","scene":1`, ask+`"Because."`)
	vote(1, 0, voter)
	vote(1, 1, neighbour, simulated)
	send(made.TeacherToken, `"reveal"`, `"askAgain"`)
	vote(1, 1, voter)
	send(made.TeacherToken, `"showAnswer"`, `"goToScene","scene":2`, ask+`"A secret."`)
	vote(2, 0, voter, neighbour)
	send(idle, `"lost"`, `"lost","noLonger":true`, `"lost"`)

	report := decoded[protocol.Report](t, h.call(path+"/report", made.TeacherToken, ""))
	var got []string
	for _, q := range report.Questions {
		got = append(got, fmt.Sprintln(q.Scene, q.Title, q.Totals, *q.Answer, q.IsUnrevealed, q.IsAnswerUnshown, q.SimulatedVoters, q.Seq > 0 && q.Picture != nil))
	}
	if want := []string{"2 Hard [[2 0]] 1 true true 0 true\n", "1 Easy [[1 2] [0 1]] 1 false false 1 true\n"}; !slices.Equal(got, want) {
		t.Errorf("the report has %q", got)
	}
	if lost := report.MostLost; len(lost) != 1 || lost[0].Count != 1 || lost[0].Heads != 0 || lost[0].Title != "Hard" || len(report.Students) != 3 || report.TookPart != 2 {
		t.Errorf("got %+v, %d codes, and %d who took part", lost, len(report.Students), report.TookPart)
	}
	h.call(path+"/report", voter, "").isRefusal(t, http.StatusForbidden, refusal.Forbidden)
	h.call(path+"/recap", made.TeacherToken, "").isRefusal(t, http.StatusForbidden, refusal.Forbidden)

	recapOf := func(token string) protocol.Recap { return decoded[protocol.Recap](t, h.call(path+"/recap", token, "")) }
	early := recapOf(voter)
	if len(early.Questions) > 0 || early.ReplayKey != "" || early.CompletionCode != report.Students[0].CompletionCode {
		t.Errorf("before the end, the recap is %+v", early)
	}
	send(made.TeacherToken, `"end"`, `"reopen"`, `"showAnswer"`, ask+`"A secret."`)
	recap := recapOf(voter)
	if line := string(protocol.Line(recap)); len(recap.Questions) != 2 || strings.Contains(line, "A secret") || recap.Questions[1].IsAnswered() || strings.Contains(line, made.ReplayKey) {
		t.Fatalf("a reopened class's recap is %s", line)
	}
	if first := recap.Questions[0]; first.Explanation != "Because." || string(protocol.Line(first.OwnVotes)) != `[{"choice":0,"question":1,"round":1},{"choice":1,"question":1,"round":2}]`+"\n" {
		t.Errorf("its first question is %s", protocol.Line(first))
	}
	send(made.TeacherToken, `"end"`)
	if last := recapOf(idle); last.CompletionCode != "" || last.Questions[1].Explanation != "A secret." || last.Questions[0].OwnVotes != nil {
		t.Errorf("a student who did nothing gets %s", protocol.Line(last))
	}
	if votes := string(h.recording(made.ReplayKey + "/votes").body); !strings.Contains(votes, "\n2,Which?,1,a,2,false,2,Hard\n") {
		t.Errorf("the votes are %s", votes)
	}

	uploaded := decoded[item](t, h.call("POST /api/recordings", hostKey, string(h.recording(made.ReplayKey).body)))
	report = decoded[protocol.Report](t, h.call("GET /api/library/"+uploaded.ID.String()+"/report", hostKey, ""))
	if len(report.Questions) != 3 || report.Questions[0].Scene != 2 || report.Lost != nil || report.Students != nil {
		t.Errorf("an upload's report is %s", protocol.Line(report))
	}
	fork := decoded[struct{ Code, Token string }](t, h.call("POST /api/recordings/"+made.ReplayKey+"/forks", "", `{"scene":"blobs"}`))
	h.call("GET /api/rooms/"+fork.Code+"/recap", fork.Token, "").isRefusal(t, http.StatusForbidden, refusal.Forbidden)

	// All that comes before the last question is cut out.
	items := decoded[struct{ Items []item }](t, h.call("GET /api/library", hostKey, "")).Items
	decoded[any](t, h.call("POST /api/library/"+items[1].ID.String()+"/cuts", hostKey, fmt.Sprintf(`{"from":0,"to":%d}`, report.Questions[2].Time)))
	report = decoded[protocol.Report](t, h.call(path+"/report", made.TeacherToken, ""))
	for _, line := range [][]byte{protocol.Line(report), protocol.Line(recapOf(voter))} {
		if strings.Contains(string(line), "Easy") || !strings.Contains(string(line), "Hard") || len(report.Lost) > 0 {
			t.Errorf("after a cut there is %s", line)
		}
	}
}
