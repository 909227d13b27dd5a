package classroom

import (
	"encoding/json"
	"fmt"

	"github.com/chalknet/chalknet/room/protocol"
)

// markBook holds what a learner has done for good. It is apart from the scenes, so that starting one afresh neither gives nor takes anything.
type markBook struct {
	scenes     []sceneWork // a row for each of the lesson's
	isFinished bool

	unsaved map[int]sceneWork // by number; nil if the journal lacks nothing
}

type sceneWork struct {
	protocol.SceneProgress
	Vote *protocol.OwnVote `json:"vote,omitempty"`
	// IsStuck says that the question could not be asked, or not graded, and so must not keep the student from finishing.
	IsStuck bool `json:"stuck,omitempty"`
}

type markRecord struct {
	Scenes     map[int]sceneWork `json:"scenes"`
	IsFinished bool              `json:"finished,omitempty"`
}

func (b *markBook) Save(whole bool) any {
	record := markRecord{b.unsaved, b.isFinished}
	if b.unsaved = nil; whole && b.scenes != nil {
		record.Scenes = map[int]sceneWork{}
		for k, work := range b.scenes {
			if work != (sceneWork{}) {
				record.Scenes[k+1] = work
			}
		}
	}
	if record.Scenes == nil {
		return nil
	}
	return record
}

func (b *markBook) Restore(data []byte) error {
	var record markRecord
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	for number, work := range record.Scenes {
		if number < 1 || number > len(b.scenes) {
			return fmt.Errorf("the lesson has no scene %d", number)
		}
		b.scenes[number-1] = work
	}
	b.isFinished = record.IsFinished
	return nil
}

func (b *markBook) put(number int, work sceneWork) {
	if b.unsaved == nil {
		b.unsaved = map[int]sceneWork{}
	}
	b.scenes[number-1], b.unsaved[number] = work, work
}

// workHere returns what the learner has done in the scene that they are in.
func (c *Classroom) workHere() sceneWork { return c.work.scenes[c.course.number()-1] }

// mark changes that.
func (c *Classroom) mark(change func(*sceneWork)) {
	work := c.workHere()
	if change(&work); work != c.workHere() {
		c.work.put(c.course.number(), work)
		c.noteFinish()
		c.forgetStatus()
	}
}

func (c *Classroom) noteFinish() {
	if !c.work.isFinished && !c.terms.Closed && len(c.scenesLeft()) == 0 {
		c.work.isFinished = true
		c.work.put(c.course.number(), c.workHere()) // so that there is a record to carry it
	}
}

// isUnanswered reports whether a scene has a question that the learner could still answer, were the assignment open.
func (c *Classroom) isUnanswered(number int) bool {
	part, work := &c.assigned.Parts[number-1], c.work.scenes[number-1]
	return part.Question != nil && work.Vote == nil && !work.IsStuck
}

func (c *Classroom) scenesLeft() []int {
	left := []int{}
	for k, work := range c.work.scenes {
		awaitsGrade := work.Question == protocol.Answered && c.assigned.Parts[k].HasGradedQuestion() && !work.IsStuck
		if !work.Seen || c.isUnanswered(k+1) || awaitsGrade {
			left = append(left, k+1)
		}
	}
	return left
}

func (c *Classroom) countProgress() protocol.Progress {
	progress := protocol.Progress{Scene: c.course.number(), Finished: c.work.isFinished, Scenes: make([]protocol.SceneProgress, len(c.work.scenes))}
	for k, work := range c.work.scenes {
		progress.Scenes[k] = work.SceneProgress
		progress.OutOf += c.syllabus.worth[k]
		for _, mark := range []protocol.Mark{work.Question, work.Goal} {
			if mark == protocol.Right {
				progress.Score++
			}
		}
	}
	return progress
}

// gradeVote marks the learner's vote once its answer is there. A later run of the same question changes nothing.
func (c *Classroom) gradeVote() {
	asked := c.shown().poll
	if asked == nil || !asked.Question().IsAnswered() || c.workHere().Question != protocol.Answered {
		return
	}
	c.mark(func(work *sceneWork) {
		if work.Question = protocol.Wrong; asked.Question().Accepts(*work.Vote) {
			work.Question = protocol.Right
		}
	})
}
