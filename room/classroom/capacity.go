package classroom

import (
	"slices"

	"github.com/chalknet/chalknet/room/refusal"
)

// These bound the scenes that are not a lesson's, whose file bounds its own.
const (
	maxScenes     = 100
	maxSceneBytes = 32 << 20
	// A student's own room is one of thousands, and anyone with the link can make one.
	maxOwnScenes     = 20
	maxOwnSceneBytes = 2 << 20
)

// makeRoom prepares for one more scene outside the lesson. In a full list, the oldest scenes that hold
// nobody's work give way, so that a script may load any number. If that is not enough, it refuses, and changes nothing.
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
	mostScenes, mostBytes := maxScenes, maxSceneBytes
	if c.people.Person(1).Seat > 0 {
		mostScenes, mostBytes = maxOwnScenes, maxOwnSceneBytes
	}
	isFull := func() bool { return count >= mostScenes || size > mostBytes }
	for _, s := range outside {
		if isFull() && s != c.shown() && !c.holdsWork(s) {
			leaving, count, size = append(leaving, s), count-1, size-s.bytes()
		}
	}
	if isFull() {
		return nil, refusal.New(refusal.Full, "class.tooManyScenes", "count", count)
	}
	return leaving, nil
}
