package classroom

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/protocol"
)

// In this lesson, the words "secret" and "after" end with the number of the scene whose answer they give away.
// Only the network on XOR with three neurons answers scene 2, and no honest run meets the goals of scenes 5 and 6.
var walkedHomework = homeworkOf(
	`"scene":"xor","mode":"contribute","quota":1,"speaker":"speaker-only"`,
	`"question":{"kind":"score","explanation":"secret2"},"notes":"secret2","epochs":5,"speaker":"speaker-only"`,
	`"slide":"after2","trainedTo":5,"question":{"kind":"choice","text":"?","options":["a","b"],"answer":0,"explanation":"secret3"},"notes":"secret3"`,
	`"scene":"worked-example","question":{"kind":"weight","weight":1,"explanation":"secret4"},"notes":"secret4"`,
	`"scene":"xor-one-neuron","goal":{"cost":0.3},"hint":"hint5","controls":["train","step","reset","hand","points","rate","output","batch","dataset","held-out","display"]`,
	`"scene":"xor-two-neurons","goal":{"cost":0.1,"epochs":2},"controls":["train","step","reset","hand"]`,
	`"scene":"blobs","goal":{"share":0.9},"hint":"hint7","question":{"kind":"colour","spot":[0,0],"explanation":"secret7"},"epochs":3`,
	`"panels":[],"question":{"kind":"choice","text":"Fun?","options":["a","b"]}`,
)

type homeworkWalk struct {
	*study
	dice     *rand.Rand
	log      []string
	accepted map[string]int

	voted, hinted map[int]bool // by scene
	hasClosed     bool
	progress      protocol.Progress
	lastLine      []byte // of the homework lines that were mailed
}

func TestARandomLearnerLearnsNothingEarlyAndLosesNothing(t *testing.T) {
	accepted := map[string]int{}
	for seed := range uint64(*walks / 10) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := &homeworkWalk{dice: rand.New(rand.NewPCG(seed, 20)), accepted: accepted, voted: map[int]bool{}, hinted: map[int]bool{}}
			w.study = newStudy(withLog{t, &w.log}, walkedHomework)
			w.progress, w.lastLine = w.Progress(), w.homeworkLine()
			for range 250 {
				w.takeAStep()
				w.checkSecrets()
				w.checkProgress()
			}
			accepted["point scored"] += w.progress.Score
			if w.progress.Finished {
				accepted["finish"]++
			}
		})
	}
	for kind := range strings.FieldsSeq("next goToScene vote hint train step reset setWeights addPoint deletePoint generate configure focus") {
		if accepted[kind] == 0 || accepted["point scored"] == 0 || accepted["finish"] == 0 {
			t.Fatalf("the walk proves nothing about %s, scores or finishing: %v", kind, accepted)
		}
	}
}

func (w *homeworkWalk) takeAStep() {
	n := w.dice.IntN
	switch roll := n(100); {
	case roll < 4:
		w.log = append(w.log, "restart")
		w.commit(roll < 2)
		before := w.picture() + string(w.Greeting(w.me))
		if w.restart(); w.picture()+string(w.Greeting(w.me)) != before || w.HasUpdate() {
			w.t.Fatalf("a restart changed\n%s to\n%s%s", before, w.picture(), w.Greeting(w.me))
		}
	case roll < 7:
		w.checkSnapshot(n(9))
	case roll < 8 || w.terms.Closed && roll < 20:
		w.log, w.hasClosed = append(w.log, fmt.Sprint("closed: ", !w.terms.Closed)), true
		w.close(!w.terms.Closed)
	case roll < 40 && w.lab.Running():
		w.log = append(w.log, "a frame passes")
		w.runFor(1)
	default:
		groups := [][]string{
			{next}, {next}, {next}, {w.answer(n(2))}, {goTo(1 + n(8)), goTo(1 + n(8)), afresh(1 + n(8)), afresh(w.progress.Scene)},
			{train(1 + n(6)), step, reset, `"type":"pause"`, `"type":"endWalk"`, `"type":"pinRun","label":"typed"`, askHint},
			{bandWeights, addBlue, fmt.Sprintf(`"type":"deletePoint","point":%d`, 1+n(30)), `"type":"generate","shape":"gauss"`, `"type":"focus","view":"sum"`},
			{`"type":"configure","loss":"squared"`, `"type":"configure","heldOutShare":0.9`, `"type":"configure","output":"linear"`, `"type":"reseed","seed":5`},
		}
		if w.Homework().Goal != nil && n(4) > 0 { // stay and work at it
			groups = groups[5:]
		}
		group := groups[n(len(groups))]
		w.send(group[n(len(group))])
	}
}

func (w *homeworkWalk) send(fields string) {
	w.log = append(w.log, fields)
	seq, kind := w.view.Seq, strings.Split(fields, `"`)[3]
	if refused := w.try(w.me, "%s", fields); refused != nil {
		if w.view.Seq != seq || len(w.records[len(w.records)-1]) > 0 || strings.Contains(refused.Message, "secret") {
			w.t.Fatalf("a refusal changed something, or says too much: %v", refused)
		}
		return
	}
	w.accepted[kind]++
	switch scene := w.progress.Scene; {
	case kind == "hint":
		w.hinted[scene] = true
	case kind == "vote" && (w.voted[scene] || w.terms.Closed):
		w.t.Fatalf("a second or late vote was taken")
	case kind == "vote":
		w.voted[scene] = true
	}
}

func (w *homeworkWalk) checkSnapshot(number int) {
	w.log = append(w.log, fmt.Sprint("the teacher looks at ", number))
	before := w.picture()
	preview, err := w.SnapshotOf(number)
	if (err == nil) != (number == 0 || w.progress.Scenes[number-1].Seen) || w.picture() != before || w.HasUpdate() {
		w.t.Fatalf("a snapshot changed something, or its error is wrong: %v", err)
	} else if err != nil {
		return
	}
	var view protocol.View
	var update protocol.Update
	line, s := protocol.Line(preview.Snapshot), w.shown()
	if number > 0 {
		s = w.scenes.find(w.course.plan.sceneIDs[number-1])
	}
	must(0, json.Unmarshal(line, &update))
	update.Seq = 1
	if err := view.ApplyChecked(update); err != nil || int(view.Frame.Epoch) != w.labOf(s).State.Epoch || bytes.Contains(line, []byte("typed")) {
		w.t.Fatalf("the teacher gets %s: %v", line, err)
	}
}

func (w *homeworkWalk) checkSecrets() {
	sent := slices.Concat(protocol.Line([]any{w.view.Setup, w.view.Question, w.view.Slide, w.view.Run}), w.Greeting(w.me))
	for _, mail := range w.mail {
		if sent = append(sent, mail.Line...); bytes.HasPrefix(mail.Line, []byte(`{"homework"`)) {
			w.lastLine = mail.Line
		}
	}
	if !bytes.Equal(w.lastLine, w.homeworkLine()) {
		w.t.Fatalf("the page was last told %s and not %s", w.lastLine, w.homeworkLine())
	}
	here := w.Progress().Scene
	isEarly := map[string]bool{"speaker-only": true, "hint5": !w.hinted[5], "hint7": !w.hinted[7], "after2": !w.voted[2] && !w.hasClosed}
	for _, scene := range []int{2, 3, 4, 7} {
		isEarly[fmt.Sprint("secret", scene)] = !w.voted[scene]
	}
	for word, isKept := range isEarly {
		if isKept && bytes.Contains(sent, []byte(word)) {
			w.t.Fatalf("%s was sent: %s", word, sent)
		}
	}
	hasRun := w.view.Frame.Epoch > 0
	if !w.voted[here] && (w.view.Question.IsAnswered() || hasRun && slices.Contains([]int{2, 4, 7}, here)) || hasRun && here <= 3 && !w.voted[2] && !w.hasClosed {
		w.t.Fatalf("the network has answered before the vote: %s", sent)
	}
}

func (w *homeworkWalk) checkProgress() {
	was, now := w.progress, w.Progress()
	if w.progress = now; now.Score < was.Score || was.Finished && !now.Finished || now.Scenes[4].Goal+now.Scenes[5].Goal != "" {
		w.t.Fatalf("progress went from %+v to %+v", was, now)
	}
	for k, mark := range was.Scenes {
		isFinal := mark.Question == protocol.Right || mark.Question == protocol.Wrong
		if isFinal && now.Scenes[k].Question != mark.Question || w.terms.Closed && now.Scenes[k].Goal != mark.Goal {
			w.t.Fatalf("scene %d went from %+v to %+v", k+1, mark, now.Scenes[k])
		}
	}
	if hasCode := w.Homework().CompletionCode != ""; hasCode != (now.Finished || w.terms.Closed) || now.Finished && len(w.voted) < 5 {
		w.t.Fatalf("the code does not follow the work: %s", w.homeworkLine())
	}
}
