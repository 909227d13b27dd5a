package classroom

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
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

// switchTo puts a scene on the screens and in the list. The one that it follows stays as it was left, but paused.
func (c *Classroom) switchTo(s *scene) {
	left := c.shown()
	if s == left {
		return
	}
	if left.poll != nil {
		left.poll.Interrupt()
	}
	if left.saved = c.lab.Save(); c.assigned != nil {
		c.putAway(left)
	}
	c.lab.Resume(c.labOf(s), &c.removals)
	s.saved, s.counted = nil, pointCount{}
	c.scenes.put(s)
	c.scenes.shown = s
	c.recountVotes() // students may have been removed meanwhile
}

// goTo is switchTo for a teacher's command.
func (c *call) goTo(s *scene) {
	c.switchTo(s)
	c.isLobbyShown, c.refusedMove, c.isUndoable = false, protocol.LessonPlace{}, true
	if c.course.numberOf(s.ID) > 0 {
		c.course.Place = place{SceneID: s.ID}
	}
	c.followLessonWords() // at once, so that copies for the students have them
}

// labOf returns a scene's lab as it stands, whether or not it is on show.
func (c *Classroom) labOf(s *scene) *lab.Saved {
	if s == c.shown() {
		return c.lab.Save()
	} else if s.saved.LeftOut != 0 {
		return s.saved.With(c.baseOf(s))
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
