package classroom

import (
	"cmp"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/refusal"
)

var errNoLab = refusal.New(refusal.WrongMode, "class.onlyASlide")

// needLab refuses what would change a lab that nobody can see.
func (c *Classroom) needLab() error {
	if c.shown().HasNoLab {
		return errNoLab
	}
	return nil
}

// presentation returns what the lesson has for the scene on show, which is nothing if that is not one of its scenes.
func (c *Classroom) presentation() demos.Presentation {
	if number := c.course.numberOf(c.shown().ID); number > 0 {
		return c.course.plan.lesson.Parts[number-1].Presentation
	}
	return demos.Presentation{}
}

func (c *Classroom) slide() demos.Slide {
	written := c.presentation()
	return demos.Slide{Text: written.Slide, Page: written.Page, Alone: c.shown().HasNoLab}
}

func isSameSlide(a, b demos.Slide) bool {
	if a.Page != nil && b.Page != nil && *a.Page == *b.Page {
		a.Page = b.Page
	}
	return a == b
}

// panelsOf returns those that the teacher has chosen by hand, or else the lesson's.
func (c *Classroom) panelsOf(s *scene) demos.Panels {
	if number := c.course.numberOf(s.ID); number > 0 {
		return cmp.Or(s.Panels, c.course.plan.lesson.Parts[number-1].Panels)
	}
	return s.Panels
}
