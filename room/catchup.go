package room

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/lab"
)

// originOf returns the scene whose lab another carries on from, or 0.
func originOf(lesson *demos.Lesson, scene int) int {
	for scene > 0 && lesson.Parts[scene-1].Scene == nil {
		scene--
	}
	return scene
}

func hasSettings(part demos.Part) bool { return part.Settings.Controls() != 0 }

func (c *call) applySettings(part demos.Part) error {
	if !hasSettings(part) {
		return nil
	}
	return configure{Settings: part.Settings}.apply(c)
}

// catchUp sets the lab up as the scenes before one that carries on would have, and reports whether
// that changed anything. Training is kept where it can be.
func (c *call) catchUp(scene int) (hasChanged bool) {
	parts, origin, done := c.lesson.Parts, originOf(c.lesson, scene), c.place.Scene
	isElsewhere := origin != originOf(c.lesson, done) || c.isOnDetour()
	hasLaterSettings := scene < done && slices.ContainsFunc(parts[scene:done], hasSettings)
	var classPoints *lab.Keepsake
	if origin > 0 && (isElsewhere || hasLaterSettings) {
		classPoints = c.lab.Keep()
		_ = loadScene{*parts[origin-1].Scene}.apply(c)
		if isElsewhere {
			classPoints = cmp.Or(append([]*lab.Keepsake{c.keptFrom(origin)}, c.classPoints...)...) // or else their largest set
		}
		done, hasChanged = origin-1, true
	}
	for _, skipped := range parts[min(done, scene-1) : scene-1] {
		if hasSettings(skipped) && c.applySettings(skipped) == nil {
			hasChanged = true
		}
	}
	c.fillEmptyPlot(classPoints)
	return hasChanged
}

func (s *state) fillEmptyPlot(from *lab.Keepsake) {
	if from != nil && s.lab.Count() == 0 {
		wanted := s.lab.Keep()
		wanted.Points = slices.DeleteFunc(slices.Clone(from.Points), func(p lab.Point) bool { return wanted.Setup.CheckPoint(p.Example) != nil })
		s.resume(wanted)
	}
}

// isOnDetour reports whether the teacher has left the lesson's lab for a built-in example or an empty plot.
func (s *state) isOnDetour() bool {
	setup := s.lab.Setup()
	return originOf(s.lesson, s.place.Scene) > 0 && (setup.Name != "" || setup.Title == "" && s.lab.Count() == 0)
}

// endDetour starts the lesson's current scene again, with any points that the class had made for it.
func endDetour(c *call) error {
	err := goToScene{Scene: strictjson.Whole(c.place.Scene)}.apply(c)
	if err == nil {
		c.fillEmptyPlot(c.keptFrom(originOf(c.lesson, c.place.Scene)))
	}
	return err
}

// keptFrom returns the points that the class made in a scene or in one that carries on from it, or nil.
func (s *state) keptFrom(origin int) *lab.Keepsake {
	for _, kept := range s.classPoints {
		for scene := origin; scene <= len(s.lesson.Parts) && originOf(s.lesson, scene) == origin; scene++ {
			if kept.Setup.Title == titleOf(s.lesson, scene) {
				return kept
			}
		}
	}
	return nil
}
