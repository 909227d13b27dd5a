package classroom

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/refusal"
)

// beginScene returns one of the lesson's scenes as it begins, and changes nothing. If it has been
// entered before, the class's points are on its plot.
func (c *Classroom) beginScene(number int, entered *scene) (*scene, error) {
	p := c.course.plan
	part := p.lesson.Parts[number-1]
	if part.Problem != nil {
		return nil, refusal.New(refusal.BadLesson, "class.unreadableScene", "number", number, "cause", part.Problem)
	}
	if !part.HasLab() {
		empty, _ := demos.Resolve(nil)
		s := newScene(p.sceneIDs[number-1], lab.NewAfter(c.lab.LastID(), empty).Save(), demos.Watch, c.rulesOf(number))
		s.HasNoLab = true
		return s, nil
	}
	start, inherited := c.labBefore(number), (*lab.Saved)(nil)
	if part.Scene == nil {
		if entered != nil && entered.inherited != nil {
			start = c.withNewerClassPoints(entered.inherited, start)
		}
		inherited = start.Save()
	}
	problem := openPart(start, part, new(lab.CatchUp))
	if entered != nil {
		c.keepClassPoints(start, c.labOf(entered))
	}
	start.Describe(part.Title, "") // the notes follow once it is on show

	s := newScene(p.sceneIDs[number-1], start.Save(), demos.Watch, c.rulesOf(number))
	s.inherited, s.Against = inherited, part.Against
	if problem != nil {
		s.Problem = i18n.New("class.settingsSkipped", "cause", problem)
	}
	return s, nil
}

// rulesOf returns those that a scene of the lesson begins with. A quota set by hand in the scene before goes on too.
func (c *Classroom) rulesOf(number int) lesson.Rules {
	p := c.course.plan
	rules := lesson.RulesOf(p.lesson, number, c.scenes.Rules)
	if number > 1 && p.lesson.Parts[number-1].Quota == nil {
		if before := c.scenes.find(p.sceneIDs[number-2]); before != nil {
			rules.Quota = before.Rules.Quota
		}
	}
	return rules
}

// isUntouchedCopy reports whether a scene that carries on was entered, and left again with nothing done in it.
func (c *Classroom) isUntouchedCopy(number int) bool {
	s := c.scenes.find(c.course.plan.sceneIDs[number-1])
	if s == nil || s.inherited == nil || s.Progress != (progress{}) || s.poll != nil || s.ownLabs() > 0 {
		return false
	}
	began, now := s.inherited.Open(0), c.labOf(s)
	_ = openPart(began, c.course.plan.lesson.Parts[number-1], new(lab.CatchUp)) // if its settings were refused then, they are now
	began.LeaveOut(c.removals.IsErased)
	added := now.Where(func(p lab.Point) bool { return p.ID > s.LastGivenID }) // with those of removed students, who may be readmitted
	setup := began.Setup()
	hasSameSettings := setup.Training == now.Setup.Training && setup.Network.Cutoff() == now.Setup.Network.Cutoff()
	return len(added) == 0 && hasSameSettings && began.Resembles(now, c.removals.IsErased) && began.IsAtWeightsOf(now) && lab.ArePinsSame(began.Pins(), now.Pinned)
}

// labBefore returns a lab for a scene, before its own settings. One that carries on gets a copy of the
// scene before it. If that has not been entered, it is made as it would have begun.
func (c *Classroom) labBefore(number int) *lab.Lab { return c.labPastSkipped(number, new(lab.CatchUp)) }

// labPastSkipped makes all the skipped scenes share one catch-up, since the room stands still meanwhile.
func (c *Classroom) labPastSkipped(number int, catchUp *lab.CatchUp) *lab.Lab {
	p := c.course.plan
	if own := p.lesson.Parts[number-1].Scene; own != nil {
		return lab.NewAfter(c.lab.LastID(), *own)
	}
	if source := c.sourceOf(number); source != nil {
		copied := c.labOf(source).Open(c.lab.LastID())
		copied.Pause()
		copied.CloseView()
		return copied
	}
	before := p.lastLabBefore(number)
	skipped := c.labPastSkipped(before, catchUp)
	_ = openPart(skipped, p.lesson.Parts[before-1], catchUp) // that scene says so if it is entered
	if earlier := p.lesson.Parts[before-1]; p.lesson.Parts[number-1].Pin && earlier.Action == demos.TrainAction {
		catchUp.Train(skipped, skipped.Epoch()+int(earlier.Epochs)) // or there would be no run to pin
	}
	skipped.CloseView()
	return skipped
}

// lastLabBefore returns the number of the scene that one carries on from, past any slides between them, or 0 if there is none.
func (p *plan) lastLabBefore(number int) int {
	before := number - 1
	for before > 0 && !p.lesson.Parts[before-1].HasLab() {
		before--
	}
	return before
}

// sourceOf returns the room's scene that one of the lesson's carries on from, or nil if that has not been entered.
func (c *Classroom) sourceOf(number int) *scene {
	p, shown := c.course.plan, c.shown()
	// Until a lesson names a scene of its own, it works on whichever lab the teacher has chosen.
	isOnAnyLab := !slices.ContainsFunc(p.lesson.Parts[:number], func(part demos.Part) bool { return part.Scene != nil })
	if isOnAnyLab && c.course.numberOf(shown.ID) == 0 && !shown.HasNoLab && c.course.number() == number-1 {
		return shown
	}
	before := p.lastLabBefore(number)
	if before == 0 {
		return cmp.Or(c.scenes.find(p.firstShown), shown)
	}
	for _, s := range slices.Backward(c.scenes.all) {
		if s.PickedFrom == p.sceneIDs[before-1] && (s == shown || p.lesson.Parts[before-1].Action == demos.BestAction) {
			return s // the student's lab that the scene before ended on
		}
	}
	return c.scenes.find(p.sceneIDs[before-1])
}

// openPart makes the changes with which a scene begins. If its settings are refused, it makes the others.
func openPart(l *lab.Lab, part demos.Part, catchUp *lab.CatchUp) (err error) {
	catchUp.Train(l, int(part.TrainedTo))
	if part.Pin && l.Epoch() > 0 {
		_ = l.PinRun("") // a full comparison must not hold the lesson up
	}
	if part.Settings.Controls() != 0 {
		err = l.Configure(part.Settings)
	}
	if part.Legend != nil {
		l.SetLegend(part.Legend)
	}
	if part.Reset {
		l.Reset()
	}
	if part.View != "" {
		_ = l.ShowView(part.View) // every lab has the views that a scene can open in
	}
	return err
}

// withNewerClassPoints opens the lab that a scene first carried on from. Students may have added to the
// scene before it since, if it was entered too early, and those points belong here too.
func (c *Classroom) withNewerClassPoints(inherited *lab.Saved, source *lab.Lab) *lab.Lab {
	start := inherited.Open(source.LastID())
	start.Adopt(source.Save(), func(p lab.Point) bool { return isByStudent(p) && p.ID > inherited.LastID }, c.removals.IsErased)
	return start
}

// keepClassPoints carries points over to a scene that starts afresh: the students', and the teacher's too if it brings none of its own.
func (c *Classroom) keepClassPoints(start *lab.Lab, from *lab.Saved) {
	isEmpty := start.CountBy(0) == 0
	start.Adopt(from, func(p lab.Point) bool { return isEmpty || isByStudent(p) }, c.removals.IsErased)
}

func isByStudent(p lab.Point) bool { return p.Author > 0 }
