package poll

import (
	"bytes"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/protocol"
)

// worded returns q with the words of the question as it is written. The options of one about the network never change.
func (p *Poll) worded(q protocol.Question) protocol.Question {
	written := p.key.Written
	text, _ := written.Words(nn.Shape{}, q.TrainingOnly)
	q.Text, q.HasTeX, q.HasOwnText = text.English, written.HasTeX, written.IsAboutNetwork() && written.Text != ""
	if written.Kind == demos.ChoiceQuestion {
		q.Options = written.Options
	}
	return q
}

// Reword takes up an edit of the lesson's question and keeps the votes. It does nothing unless this poll is was, and
// its votes still fit now. Either may be nil: the editor saves as the teacher types, so a scene may pass through a mistake.
// A new countdown waits for the next round, or the 3 of a half-typed 30 would close the vote.
func (p *Poll) Reword(was, now *demos.Question, isRemoved IsRemoved) {
	if was == nil && !p.key.IsBeingEdited || was != nil && !isSameQuestion(*was, p.key.Written) {
		return
	}
	if p.key.IsBeingEdited = now == nil; now == nil || !p.key.Written.HasSameBallot(*now) {
		return
	}
	p.key.Written = *now
	q := p.worded(*p.question)
	if q.IsAnswered() && !now.IsAboutNetwork() {
		q = withTeachersAnswer(q, *now)
	}
	p.publish(q, isRemoved)
}

// Asks reports whether the poll is the one that the command would open.
func (p *Poll) Asks(ask protocol.Ask) bool {
	return isSameQuestion(ask.Question, p.key.Written) && int(ask.Rounds) == p.key.Rounds
}

// isSameQuestion overlooks the differences that the journal does not keep, such as how the right options were written.
func isSameQuestion(a, b demos.Question) bool {
	encode := func(q demos.Question) []byte {
		q.Answer, q.Answers = nil, wholes(q.RightOptions())
		return protocol.Line(q)
	}
	return bytes.Equal(encode(a), encode(b))
}

func wholes(numbers []int) (list []strictjson.Whole) {
	for _, number := range numbers {
		list = append(list, strictjson.Whole(number))
	}
	return list
}
