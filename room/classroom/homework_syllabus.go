package classroom

import (
	"sync"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/lru"
)

// syllabus is all that follows from a lesson alone when it is done as homework. An assignment's rooms
// share one, so that each scene begins the same for everyone, is trained once, and need not be stored.
type syllabus struct {
	lesson *demos.Lesson
	lesson.Secrets
	goals []int // the numbers of the scenes that have one
	// These have a row for each scene.
	worth  []int
	starts []func() sceneStart
	hints  []func() []demos.Block
}

type sceneStart struct {
	lab     *lab.Saved
	problem *i18n.Message
	// catchUp has what is left of the training that a lab may be given unseen, through all the scenes that carry on from it.
	catchUp lab.CatchUp
}

var (
	syllabuses    = lru.New[string, *syllabus](64 << 20)
	homeworkRules = lesson.Rules{Quota: defaultQuota, Controls: demos.DefaultControls}

	emptyLab = sync.OnceValue(func() *lab.Saved {
		empty, _ := demos.Resolve(nil)
		return lab.New(empty).Save()
	})
)

func syllabusOf(l *demos.Lesson) *syllabus {
	if known, found := syllabuses.Get(l.ID); found {
		return known
	}
	s := &syllabus{lesson: l, Secrets: lesson.SecretsOf(l), goals: []int{}}
	for k, part := range l.Parts {
		if part.Goal != nil {
			s.goals = append(s.goals, k+1)
		}
		s.worth = append(s.worth, part.Worth())
		s.starts = append(s.starts, sync.OnceValue(func() sceneStart { return s.makeStart(k + 1) }))
		s.hints = append(s.hints, sync.OnceValue(func() []demos.Block { return demos.Prose(part.Hint, part.HasTeX) }))
	}
	const parsedPerByte, startBytes = 4, 64 << 10
	syllabuses.Put(l.ID, s, parsedPerByte*len(l.File)+startBytes*len(l.Parts))
	return s
}

// startOf returns the lab that one of a learner's scenes begins with, before any points of their own.
func (c *Classroom) startOf(number int) *lab.Saved { return c.syllabus.starts[number-1]().lab }

func hasUsableLab(part demos.Part) bool { return part.Problem == nil && part.HasLab() }

func (s *syllabus) makeStart(number int) sceneStart {
	part := s.lesson.Parts[number-1]
	if !hasUsableLab(part) {
		start := sceneStart{lab: emptyLab()}
		if part.Problem != nil {
			start.problem = i18n.New("class.unreadableScene", "number", number, "cause", part.Problem)
		}
		return start
	}
	l, catchUp := s.labBefore(number)
	var problem *i18n.Message
	if err := openPart(l, part, &catchUp); err != nil {
		problem = i18n.New("class.settingsSkipped", "cause", err)
	}
	if part.Goal != nil && part.TrainedTo == 0 {
		l.Reset() // or the scene before would have done the student's work
	}
	addCrowdPoints(l, part, lesson.RulesOf(s.lesson, number, homeworkRules), number)
	l.Describe(part.Title, "")
	l.TakeChange() // which completes the curve
	return sceneStart{l.Save(), problem, catchUp}
}

// carriesOnFrom returns the number of the scene whose lab one begins with, or 0 if there is none.
func (s *syllabus) carriesOnFrom(number int) int {
	if s.lesson.Parts[number-1].Scene != nil {
		return 0
	}
	before := number - 1
	for before > 0 && !hasUsableLab(s.lesson.Parts[before-1]) {
		before--
	}
	return before
}

// labBefore returns a scene's own lab, or else that of the scene before as its moves leave it.
func (s *syllabus) labBefore(number int) (*lab.Lab, lab.CatchUp) {
	before := s.carriesOnFrom(number)
	if own := s.lesson.Parts[number-1].Scene; own != nil {
		return lab.New(*own), lab.LongCatchUp()
	} else if before == 0 {
		return emptyLab().Open(0), lab.LongCatchUp()
	}
	earlier, part := s.starts[before-1](), s.lesson.Parts[before-1]
	l := earlier.lab.Open(0)
	rollsBalls := part.Task != nil && *part.Task == demos.BallsTask && (part.Question == nil || !part.Question.IsAboutNetwork())
	switch {
	case rollsBalls:
	case part.Action == demos.TrainAction:
		earlier.catchUp.Train(l, l.Epoch()+int(part.Epochs))
	case part.Action == demos.StepAction:
		_ = l.Step() // if it is refused here, it is for the student too
	}
	l.Pause()
	l.CloseView()
	return l, earlier.catchUp
}
