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
		return nil, refusal.New(refusal.BadLesson, "That lesson cannot be used: %v.", err)
	}
	return lesson, nil
}

type setLesson struct {
	lesson  *demos.Lesson
	builtIn bool
	// An edit says where the current scene has gone. Without that, the lesson starts afresh.
	scene *strictjson.Whole
}

func decodeLesson(data []byte) (setLesson, error) {
	var request struct {
		envelope
		Lesson json.RawMessage   `json:"lesson"`
		Scene  *strictjson.Whole `json:"scene"`
	}
	if err := strictjson.Decode(data, &request); err != nil {
		return setLesson{}, malformed(err)
	}
	if len(request.Lesson) == 0 {
		return setLesson{}, refusal.New(refusal.Malformed, "That command needs a lesson: a built-in name or a lesson object.")
	}
	lesson, err := ResolveLesson(request.Lesson)
	return setLesson{lesson, request.Lesson[0] == '"', request.Scene}, err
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
	scene := int(valueOr(e.scene, strictjson.Whole(c.place.Scene)))
	e.install(c, c.lesson.ID, place{min(max(scene, 0), len(e.lesson.Parts)), c.place.Done})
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
		return refusal.New(refusal.NotFound, "That was the end of the lesson.")
	case due.command == nil:
		return refusal.New(refusal.Closed, "The network is still training. Wait for it, or press Pause.")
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
		return refusal.New(refusal.OutOfRange, "This lesson's scenes run from 1 to %d, so there is no scene %d.", len(c.lesson.Parts), scene)
	}
	part, title := c.lesson.Parts[scene-1], titleOf(c.lesson, scene)
	if part.Scene != nil {
		_ = loadScene{*part.Scene}.apply(c) // it cannot fail
	}
	// With a scene of its own, the lesson's check has tried these settings. Without one, nothing has changed yet.
	if part.Settings.Controls() != 0 {
		if err := (configure{Settings: part.Settings}).apply(c); err != nil {
			return err
		}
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
	c.setMode(demos.Watch) // so that exploring again starts from this scene
	c.display.now.Lobby, c.display.now.Featuring = false, false
	c.setRules(part.Rules)
	c.goTo(place{Scene: scene})
	return nil
}
