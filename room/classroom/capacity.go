package classroom

import (
	"slices"

	"github.com/chalknet/chalknet/room/refusal"
)

// These bound the scenes that are not a lesson's, whose file bounds its own.
const (
	maxScenes     = 100
	maxSceneBytes = 32 << 20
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
	isFull := func() bool { return count >= maxScenes || size > maxSceneBytes }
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
