package classroom

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// learnerHandlers take the place of a class's in a room for homework, for the learner's commands and for the moves that Next makes.
var learnerHandlers = []handler{
	protocol.Handle((*call).goToSceneAlone),
	protocol.Handle((*call).askAlone),
	protocol.Handle((*call).voteAlone),
	protocol.Handle((*call).trainAlone),
	protocol.Handle((*call).showHint),
	protocol.Handle((*call).addOwnPoint),
	protocol.Handle(func(c *call, edit protocol.EditPoint) error { return c.changeOwnPoint(edit, int(edit.Point), edit.Y) }),
	protocol.Handle(func(c *call, d protocol.DeletePoint) error { return c.changeOwnPoint(d, int(d.Point), nil) }),
	protocol.Handle(func(c *call, g protocol.Generate) error { return c.runInLab(g) }),
	protocol.Handle(func(c *call, _ protocol.CopyLab) error { return c.playCrowd(*c.part()) }),
	protocol.Handle(func(c *call, _ protocol.ShowLab) error { return c.playCrowd(*c.part()) }),
	protocol.Handle((*call).showAlone),
}

var homeworkHandlers = protocol.Collect(append(handlerLists, learnerHandlers)...)

// asLearner returns a call for what the room does with no command.
func (c *Classroom) asLearner() *call {
	return &call{Classroom: c, From: c.people.Person(learner).Member, handlers: homeworkHandlers}
}

func (c *call) runForLearner() error {
	if err := c.checkAllowed(c.Command); err != nil {
		return err
	}
	if err := c.run(c.Command); err != nil {
		return err
	}
	c.followCommand(c.Command)
	return nil
}

// transactAlone keeps nothing for Undo, which a learner does not have.
func (c *call) transactAlone(change func() error) error {
	err := change()
	if err == nil {
		c.Settle()
		c.forgetStatus()
	}
	return err
}

func (c *call) goToSceneAlone(g protocol.GoToScene) error {
	number, count := int(*g.Scene), len(c.assigned.Parts)
	if number < 1 || number > count {
		return refusal.New(refusal.OutOfRange, "class.noSuchLessonScene", "count", count, "number", number)
	}
	c.enter(number, g.Afresh)
	return nil
}

// enter shows a scene as the learner left it, or else as it begins. One that would give an answer away is shown empty.
func (c *call) enter(number int, afresh bool) {
	id, part := c.course.plan.sceneIDs[number-1], c.assigned.Parts[number-1]
	s, waitsFor := c.scenes.find(id), c.firstUnanswered(c.syllabus.ShownBy[number-1])
	switch {
	case s != nil && s.WaitsFor == 0 && !afresh, s != nil && s.WaitsFor != 0 && s.WaitsFor == waitsFor:
		c.goTo(s)
		c.bringQuestionBack()
	case waitsFor != 0:
		s = newScene(id, emptyLab(), demos.Watch, homeworkRules)
		s.HasNoLab, s.WaitsFor = true, waitsFor
		c.goTo(s)
	default:
		s = c.beginAlone(number)
		c.carryBalls(s, number, nil)
		c.goTo(s)
		c.addCrowdBalls()
		if part.AsksAtOnce() && c.askAlone(lesson.AskOf(part)) == nil {
			s.Progress = askedAtOnce
		}
		c.mark(func(work *sceneWork) { work.Seen = true })
	}
}

func (c *Classroom) beginAlone(number int) *scene {
	part, start := c.assigned.Parts[number-1], c.syllabus.starts[number-1]()
	s := newScene(c.course.plan.sceneIDs[number-1], start.lab, demos.Watch, c.rulesOf(number))
	s.HasNoLab, s.Against, s.Problem = !hasUsableLab(part), part.Against, start.problem
	if *part.Mode == demos.Contribute {
		s.Mode = demos.Contribute
	}
	if own := c.ownPointsBefore(number); len(own) > 0 && part.Goal == nil && !lesson.IsAnsweredByAction(part) && !s.HasNoLab {
		l := start.lab.Open(0)
		for _, point := range own {
			if id, err := l.Add(learner, point.Example); err == nil && point.TestOnly {
				l.KeepForTesting(id - 1)
			}
		}
		s.saved = l.Save()
	}
	return s
}

// ownPointsBefore returns those that the learner has in the last scene that asked for any, of those that one carries on from.
func (c *Classroom) ownPointsBefore(number int) lab.Points {
	for number = c.syllabus.carriesOnFrom(number); number > 0; number = c.syllabus.carriesOnFrom(number) {
		if s := c.scenes.find(c.course.plan.sceneIDs[number-1]); s != nil && s.Mode == demos.Contribute {
			return c.labOf(s).Where(isLearners)
		}
	}
	return nil
}

func isLearners(p lab.Point) bool { return p.Author == learner }

// baseOf returns the lab that one of a learner's scenes is stored as a difference from.
func (c *Classroom) baseOf(s *scene) *lab.Saved {
	if s.HasNoLab || c.course.numberOf(s.ID) == 0 {
		return emptyLab()
	}
	return c.startOf(c.course.numberOf(s.ID))
}

// putAway leaves a scene that a learner is leaving with only what the lesson and their marks cannot give back.
func (c *Classroom) putAway(s *scene) {
	if s.saved = s.saved.Without(c.baseOf(s)); s.poll != nil && !s.poll.IsAboutNetwork() {
		s.poll = nil
	}
}

func (c *call) bringQuestionBack() {
	part, s := c.part(), c.shown()
	if s.poll == nil && s.Progress.Done >= lesson.Asking && part.Question != nil && !part.Question.IsAboutNetwork() {
		s.poll, _ = c.pollFor(lesson.AskOf(*part)) // it has been asked here before
	}
}

// pollFor asks in one round with no countdown, and casts the learner's vote if they have one. A question's id is its scene's number.
func (c *Classroom) pollFor(ask protocol.Ask) (*poll.Poll, error) {
	ask.Rounds, ask.Seconds = 1, 0
	asked, err := poll.Ask(c.course.number(), ask, c.lab.Lab)
	if vote := c.workHere().Vote; err == nil && vote != nil {
		asked.Settle(learner, *vote)
	}
	return asked, err
}

func (c *call) askAlone(ask protocol.Ask) error {
	asked, err := c.pollFor(ask)
	if err != nil {
		return err
	}
	if ask.Kind == demos.SpotQuestion {
		c.uncoverPlot()
	}
	c.shown().poll = asked
	return nil
}

func (c *call) voteAlone(v protocol.Vote) error {
	asked := c.shown().poll
	switch {
	case c.terms.Closed:
		return refusal.New(refusal.Closed, "homework.closed")
	case c.workHere().Vote != nil:
		return refusal.New(refusal.Closed, "homework.alreadyAnswered")
	case asked == nil:
		return poll.ErrClosed
	}
	if err := asked.Vote(learner, v); err != nil {
		return err
	}
	vote := asked.VoteOf(learner)
	asked.Settle(learner, *vote)
	c.outbox.voters = append(c.outbox.voters, learner)
	c.mark(func(work *sceneWork) { work.Vote, work.Question = vote, protocol.Answered })
	return nil
}

// trainAlone starts a question's paused run over if it stops by the test cost, since a pause would move that stop, and with it the answer.
func (c *call) trainAlone(t protocol.Train) error {
	if c.awaitsNetwork() && c.hasActed() && c.lab.Setup().Stop == demos.HeldOutStop {
		c.lab.Resume(c.startOf(c.course.number()), &c.removals)
		t.Epochs = &c.part().Epochs
	}
	return c.train(t)
}

func (c *call) showHint(protocol.Hint) error {
	if !c.Homework().HasHint {
		return refusal.New(refusal.NotFound, "homework.noHint")
	}
	c.mark(func(work *sceneWork) { work.Hinted = true })
	return nil
}

// showAlone is both the move that shows everyone's results, and the learner's own way to and from them.
func (c *call) showAlone(show protocol.Show) error {
	if _, isMove := c.Command.(protocol.Next); isMove {
		return c.playCrowd(*c.part())
	}
	return c.showCrowd(show)
}

func (c *call) addOwnPoint(p protocol.AddPoint) error {
	quota := demos.MaxQuota
	if !c.Homework().Controls.Allow(demos.PointsControl) {
		if quota = c.shown().Rules.Quota; quota == 0 {
			return refusal.New(refusal.OverQuota, "class.noQuota")
		}
		if err := c.checkColour(p.Y); err != nil {
			return err
		}
	}
	if c.lab.CountWhere(func(p lab.Point) bool { return isLearners(p) && p.TestOnly == c.wantsTestPoints() }) >= quota {
		return refusal.New(refusal.OverQuota, "class.quotaUsed", "count", quota)
	}
	return c.addAsTaskSays(p)
}

// changeOwnPoint erases nothing, since there is no recording, and other scenes have points of their own with the same ids.
func (c *call) changeOwnPoint(command protocol.Command, id int, y *float64) error {
	point, err := c.lab.Point(id)
	switch {
	case err != nil, c.Homework().Controls.Allow(demos.PointsControl):
	case !isLearners(point):
		err = refusal.New(refusal.Forbidden, "class.notYourPoint")
	default:
		err = c.checkColour(y)
	}
	if err != nil {
		return err
	}
	return c.runInLab(command)
}
