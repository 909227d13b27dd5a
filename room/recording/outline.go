package recording

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// longestLull is the most milliseconds between two things that happen in one busy stretch.
const longestLull = 30 * 60_000

// Outline is what happened in a recording, without its frames. It never changes once it has been read.
type Outline struct {
	Visits []protocol.SceneVisit
	// Questions has each as screens last showed it, in the order of asking.
	Questions []protocol.ReviewedQuestion
	// Heads has each change in the head count, which is 0 while the class has ended.
	Heads []protocol.HeadCount
	// Busy has the stretches in which more happened than students coming and going.
	Busy []protocol.Sitting
	// NumbersScenes is false for a recording that began before updates said which of a room's scenes is on show.
	NumbersScenes bool
}

// Bytes is about how much memory it holds.
func (o *Outline) Bytes() int {
	size := 200*len(o.Visits) + 16*(len(o.Heads)+len(o.Busy))
	for _, q := range o.Questions {
		size += 4000 + len(q.Picture)
	}
	return size
}

type outliner struct {
	Outline
	view      protocol.View
	questions map[int]*protocol.ReviewedQuestion // a question returns whenever its scene does
}

// ReadOutline goes through a recording's updates, a line at a time.
func ReadOutline(lines iter.Seq2[[]byte, error]) (*Outline, error) {
	o := outliner{questions: map[int]*protocol.ReviewedQuestion{}}
	for line, err := range lines {
		var update protocol.Update
		if err == nil {
			err = json.Unmarshal(line, &update)
		}
		if err != nil {
			return nil, err
		}
		o.include(update)
	}
	for _, id := range slices.Sorted(maps.Keys(o.questions)) {
		o.Questions = append(o.Questions, *o.questions[id])
	}
	return new(o.Outline), nil
}

func (o *outliner) include(update protocol.Update) {
	before := o.view.Class
	o.view.Apply(update)
	if update.Class != nil || update.Setup != nil {
		o.noteScene(before.SceneID)
		o.noteHeads()
	}
	if update.Class == nil || update.Class.Heads == before.Heads || len(update.Frames) > 0 {
		o.noteBusy()
	}
	for _, q := range update.Closed {
		if asked := o.questions[q.ID]; asked != nil {
			asked.Question = q
		}
	}
	if q := update.Question; q != nil && q.ID != 0 {
		o.noteQuestion(*q)
	}
}

func (o *outliner) moment() protocol.RecordedMoment {
	return protocol.RecordedMoment{Seq: o.view.Seq, Time: o.view.Time}
}

func (o *outliner) sceneName() protocol.SceneName {
	return protocol.SceneName{Scene: o.view.Class.SceneNumber, Title: cmp.Or(o.view.Setup.Title, o.view.Slide.Heading())}
}

// noteScene tells the scenes of an older recording apart by their titles.
func (o *outliner) noteScene(lastID int) {
	id := o.view.Class.SceneID
	if len(o.Visits) == 0 {
		o.NumbersScenes = id != 0
	}
	if len(o.Visits) == 0 || id != lastID || id == 0 && o.sceneName() != o.Visits[len(o.Visits)-1].SceneName {
		o.Visits = append(o.Visits, protocol.SceneVisit{RecordedMoment: o.moment(), SceneName: o.sceneName()})
	}
}

func (o *outliner) noteHeads() {
	now := protocol.HeadCount{Time: o.view.Time, Heads: o.view.Class.Heads}
	if o.view.Class.Ended {
		now.Heads = 0
	}
	if len(o.Heads) == 0 || o.Heads[len(o.Heads)-1].Heads != now.Heads {
		o.Heads = append(o.Heads, now)
	}
}

func (o *outliner) noteBusy() {
	if now, last := o.view.Time, len(o.Busy)-1; last >= 0 && now-o.Busy[last].To <= longestLull {
		o.Busy[last].To = now
	} else {
		o.Busy = append(o.Busy, protocol.Sitting{From: now, To: now})
	}
}

func (o *outliner) noteQuestion(q protocol.Question) {
	if asked := o.questions[q.ID]; asked != nil {
		asked.Question = q
		return
	}
	review := protocol.Review{SceneName: o.sceneName(), RecordedMoment: o.moment()}
	if len(o.questions) < protocol.MaxReportedQuestions {
		review.Picture = protocol.Line(o.picture())
	}
	o.questions[q.ID] = &protocol.ReviewedQuestion{Question: q, Review: review}
}

// picture leaves out all but the plot and the slide.
func (o *outliner) picture() protocol.Update {
	v := &o.view
	small := protocol.View{
		Seq: v.Seq, Time: v.Time, Slide: v.Slide, Display: protocol.Display{Panels: v.Display.Panels},
		Setup: v.Setup, Points: v.Points, Frame: v.Frame, Focus: lab.Focus{View: v.Focus.View}, SurfaceNews: v.SurfaceNews,
	}
	small.Setup.Notes = ""
	return small.Snapshot()
}
