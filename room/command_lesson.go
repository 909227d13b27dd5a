package room

import (
	"encoding/json"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

// LessonSave puts a lesson on the teacher's list. A lesson's id is its hash, so two rooms
// that edit one lesson each keep their own version, and neither overwrites the other's.
type LessonSave struct {
	*demos.Lesson
	Replaces string
}

// ResolveLesson is demos.ResolveLesson with its error as a refusal.
func ResolveLesson(value json.RawMessage) (*demos.Lesson, error) {
	lesson, err := demos.ResolveLesson(value)
	if err != nil {
		return nil, refusal.Newf(refusal.BadLesson, "That lesson cannot be used: %v.", err)
	}
	return lesson, nil
}

type setLesson struct {
	lesson  *demos.Lesson
	builtIn bool
	lessonEdit
}

// lessonEdit is what an edit says beside its lesson.
type lessonEdit struct {
	Base     string            `json:"base"`     // the id of the lesson that was edited
	Scene    *strictjson.Whole `json:"scene"`    // where the current one has gone
	Finished bool              `json:"finished"` // that scene has nothing left to do
}

func decodeLesson(data []byte) (setLesson, error) {
	var request struct {
		envelope
		Lesson json.RawMessage `json:"lesson"`
		lessonEdit
	}
	if err := strictjson.Decode(data, &request); err != nil {
		return setLesson{}, malformed(err)
	}
	if len(request.Lesson) == 0 {
		return setLesson{}, refusal.Newf(refusal.Malformed, "That command needs a lesson: a built-in name or a lesson object.")
	}
	lesson, err := ResolveLesson(request.Lesson)
	return setLesson{lesson, request.Lesson[0] == '"', request.lessonEdit}, err
}

type loadLesson struct{ setLesson }

func decodeLoadLesson(data []byte) (command, error) {
	request, err := decodeLesson(data)
	return loadLesson{request}, err
}

func (l loadLesson) apply(c *call) error {
	l.install(c, "", place{})
	return nil
}

type editLesson struct{ setLesson }

func decodeEditLesson(data []byte) (command, error) {
	request, err := decodeLesson(data)
	return editLesson{request}, err
}

func (e editLesson) apply(c *call) error {
	if c.lesson == nil {
		return errNoLesson
	}
	if e.Base != "" && e.Base != c.lesson.ID {
		return refusal.Newf(refusal.Closed, "Another console has changed the lesson. Download your version to keep it, then reload this page.")
	}
	at := c.place
	at.Scene = min(max(int(valueOr(e.Scene, strictjson.Whole(at.Scene))), 0), len(e.lesson.Parts))
	if setup := c.lab.Setup(); e.Finished {
		at.Done = answering
	} else if c.place.Scene > 0 && at.Scene > 0 && setup.Title == titleOf(c.lesson, c.place.Scene) && setup.Title != titleOf(e.lesson, at.Scene) {
		c.lab.Describe(titleOf(e.lesson, at.Scene), setup.Notes)
	}
	e.install(c, c.lesson.ID, at)
	return nil
}

func (s setLesson) install(c *call, replaces string, at place) {
	c.lesson, c.fresh.Lesson = s.lesson, s.lesson
	c.goTo(at)
	if !s.builtIn && s.lesson.ID != replaces {
		c.unsavedLessons = append(c.unsavedLessons, LessonSave{s.lesson, replaces})
	}
}

type next struct{ envelope }

func (next) apply(c *call) error {
	if c.lesson == nil {
		return errNoLesson
	}
	switch due := c.nextMove(); {
	case due.name == "":
		return refusal.Newf(refusal.NotFound, "That was the end of the lesson.")
	case due.command == nil:
		return refusal.Newf(refusal.Closed, "The network is still training. Wait for it, or press Pause.")
	default:
		return due.apply(c)
	}
}

type goToScene struct {
	envelope
	Scene strictjson.Whole `json:"scene"`
}

func (g goToScene) apply(c *call) error {
	if c.lesson == nil {
		return errNoLesson
	}
	scene := int(g.Scene)
	if scene < 1 || scene > len(c.lesson.Parts) {
		return refusal.Newf(refusal.OutOfRange, "This lesson's scenes run from 1 to %d, so there is no scene %d.", len(c.lesson.Parts), scene)
	}
	part, title := c.lesson.Parts[scene-1], titleOf(c.lesson, scene)
	hasChanged := true
	if part.Scene != nil {
		_ = loadScene{*part.Scene}.apply(c) // it cannot fail
	} else {
		hasChanged = c.catchUp(scene)
	}
	// Settings may not suit the class's points. It is too late to refuse once something has changed.
	if err := c.applySettings(part); err != nil && !hasChanged {
		return err
	}
	if part.Scene == nil {
		c.lab.Pause()
		c.lab.CloseView()
		c.bookmarks = append(c.bookmarks, title)
	}
	notes := part.Notes
	if part.Question != nil {
		notes = ""
	}
	c.lab.Describe(title, notes)
	_ = dismiss{}.apply(c) // nor can this
	c.setMode(demos.Watch)
	c.display.now.Lobby, c.display.now.Featuring = false, false
	if *part.Mode == demos.Explore {
		c.copyLab(0)
	}
	c.setRules(part.Rules)
	c.goTo(place{Scene: scene})
	return nil
}
