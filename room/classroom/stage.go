package classroom

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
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

// keptSlide is a slide as the journal has it, with no blocks.
type keptSlide struct {
	Text string      `json:"text,omitempty"`
	Page *demos.Page `json:"page,omitempty"`
}

// slideOf returns the lesson's slide for a scene, or else the one that it has kept.
func (c *Classroom) slideOf(s *scene) keptSlide {
	if number := c.course.numberOf(s.ID); number > 0 && s.WaitsFor == 0 {
		part := &c.course.plan.lesson.Parts[number-1]
		return keptSlide{part.Slide, part.Page}
	}
	return protocol.ValueOr(s.KeptSlide, keptSlide{})
}

// keepSlides gives their slides to the scenes that a new plan leaves out, so that the projector does not go empty.
func (c *Classroom) keepSlides(next *plan) {
	for _, s := range c.scenes.all {
		if c.course.numberOf(s.ID) > 0 && !slices.Contains(next.sceneIDs, s.ID) {
			if slide := c.slideOf(s); slide != (keptSlide{}) {
				s.KeptSlide = &slide
			}
		}
	}
}

func (c *Classroom) slide() demos.Slide {
	written := c.slideOf(c.shown())
	return demos.Slide{Text: written.Text, Page: written.Page, Alone: c.shown().HasNoLab}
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
