package classroom

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// These bound the scenes that are not a lesson's, whose file bounds its own.
const (
	maxScenes     = 100
	maxSceneBytes = 32 << 20
)

// sceneList holds every scene of the room.
type sceneList struct {
	listHeader
	all   []*scene // in order of id
	shown *scene
	// pickedIDs has the ids that points from students' own labs were given here. It is never changed in place.
	pickedIDs map[string]int

	journal listJournal
}

// listHeader is what the scenes share.
type listHeader struct {
	// Rules are those that the teacher last set by hand, with which a new scene begins.
	Rules           lesson.Rules `json:"rules"`
	LastScene       int          `json:"lastScene"`
	LastQuestion    int          `json:"lastQuestion,omitempty"`
	LastExploration int          `json:"lastExploration,omitempty"`
}

func (l *sceneList) newID() int {
	l.LastScene++
	return l.LastScene
}

func (l *sceneList) search(id int) (index int, found bool) {
	return slices.BinarySearchFunc(l.all, id, func(s *scene, id int) int { return cmp.Compare(s.ID, id) })
}

// find returns nil if no scene has that id.
func (l *sceneList) find(id int) *scene {
	if index, found := l.search(id); found {
		return l.all[index]
	}
	return nil
}

// put adds a scene, in place of any with its id.
func (l *sceneList) put(s *scene) {
	if index, found := l.search(s.ID); found {
		l.all[index] = s
	} else {
		l.all = slices.Insert(l.all, index, s)
	}
}

func (l *sceneList) remove(s *scene) {
	l.all = slices.DeleteFunc(l.all, func(each *scene) bool { return each == s })
}

// show puts a scene on the screens and in the list. The one that it follows stays as it was left, but paused.
func (c *Classroom) show(s *scene) {
	left := c.shown()
	if s == left {
		return
	}
	if left.poll != nil {
		left.poll.Interrupt()
	}
	left.saved = c.lab.Save()
	c.lab.Resume(s.saved, &c.removals)
	s.saved, s.counted = nil, countedPoints{}
	c.scenes.put(s)
	c.scenes.shown = s
	c.recountVotes() // students may have been removed meanwhile
}

// goTo is show for a teacher's command.
func (c *call) goTo(s *scene) {
	c.show(s)
	c.isLobbyShown, c.refusedMove, c.isUndoable = false, protocol.LessonPlace{}, true
	if c.course.numberOf(s.ID) > 0 {
		c.course.Place = place{SceneID: s.ID}
	}
}

// labOf returns a scene's lab as it stands, whether or not it is on show.
func (c *Classroom) labOf(s *scene) *lab.Saved {
	if s == c.shown() {
		return c.lab.Save()
	}
	return s.saved
}

// editLab changes a scene's lab, whether or not it is on show.
func (c *Classroom) editLab(s *scene, edit func(*lab.Lab)) {
	if s == c.shown() {
		edit(c.lab.Lab)
		return
	}
	opened := s.saved.Open(0)
	edit(opened)
	s.saved = opened.Save()
}

// makeRoom prepares for one more scene outside the lesson. In a full list, the oldest scenes in which
// no student has done anything give way. If that is not enough, it refuses, and changes nothing.
func (c *Classroom) makeRoom() error {
	leaving, err := c.scenesToGiveWay()
	for _, s := range leaving {
		c.scenes.remove(s)
	}
	return err
}

func (c *Classroom) scenesToGiveWay() (leaving []*scene, _ error) {
	outside := slices.DeleteFunc(slices.Clone(c.scenes.all), func(s *scene) bool { return c.course.numberOf(s.ID) > 0 })
	count, size := len(outside), 0
	for _, s := range outside {
		size += s.bytes()
	}
	isFull := func() bool { return count >= maxScenes || size > maxSceneBytes }
	for _, s := range outside {
		if isFull() && s != c.shown() && s.votes()+s.ownLabs() == 0 && !s.count(s.saved, &c.removals).hasStudentWork {
			leaving, count, size = append(leaving, s), count-1, size-s.bytes()
		}
	}
	if isFull() {
		return nil, refusal.New(refusal.Full, "class.tooManyScenes", "count", count)
	}
	return leaving, nil
}

// summaries describes the scenes out of view that are worth going back to, newest first.
func (c *Classroom) summaries() []protocol.SceneSummary {
	list := []protocol.SceneSummary{}
	for _, s := range slices.Backward(c.scenes.all) {
		if s == c.shown() {
			continue
		}
		setup, points, epoch := s.saved.Setup, s.count(s.saved, &c.removals), s.saved.State.Epoch
		isOnlyHere := setup.Name == "" && !setup.ByStudent && points.all > 0 // as a table or a file is
		if isOnlyHere || points.hasStudentWork || points.hasAdded || epoch != s.FirstEpoch || s.votes()+s.ownLabs() > 0 {
			list = append(list, protocol.SceneSummary{
				ID: s.ID, Number: c.course.numberOf(s.ID), Title: setup.Title, Name: setup.Name, ByStudent: setup.ByStudent,
				Epoch: epoch, Points: points.all, ClassPoints: points.byClass, Votes: s.votes(), Labs: s.ownLabs(),
			})
		}
	}
	return list
}

// classPlots returns the scenes out of view that hold the class's own points, those with most by students first.
func (c *Classroom) classPlots() []*scene {
	plots := slices.DeleteFunc(slices.Clone(c.scenes.all), func(s *scene) bool {
		return s == c.shown() || !s.count(s.saved, &c.removals).isClassPlot()
	})
	slices.SortStableFunc(plots, func(a, b *scene) int { return cmp.Compare(b.counted.byClass, a.counted.byClass) })
	return plots
}
