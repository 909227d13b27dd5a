package demos

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chalknet/chalknet/demos/strictjson"
)

const (
	lessonVersion = 1
	// MaxLessonBytes leaves room for the command that carries a lesson.
	MaxLessonBytes = MaxSceneBytes - 1<<10
	maxParts       = 100
)

// The limits of a run.
const (
	DefaultEpochs = 200
	MaxEpochs     = 1_000_000
)

// What a part of a lesson can do once its question has been asked. It can also open a view.
const (
	TrainAction  = "train"
	StepAction   = "step"
	StartsAction = "starts" // each student's lab trains from a seed of its own
	BestAction   = "best"   // the lab with the lowest cost goes on every screen
)

// Lesson is a checked lesson. It never changes, and in JSON it is its file.
type Lesson struct {
	ID    string // a hash of the file
	Title string
	Parts []Part
	File  json.RawMessage
}

// Part is one of a lesson's scenes, with all that happens in it.
type Part struct {
	Title string `json:"title"`
	Notes string `json:"notes"`
	// Scene is nil where the lab carries on from the part before.
	Scene    *Scene   `json:"-"`
	Settings Settings `json:"settings"`
	Rules
	Question *Question        `json:"question"`
	Rounds   strictjson.Whole `json:"rounds"`
	Action   string           `json:"action"`
	// Epochs is how long the action trains. For the best lab it is the most that counts, with 0 for no limit.
	Epochs strictjson.Whole `json:"-"`
}

// MarshalJSON implements json.Marshaler.
func (l *Lesson) MarshalJSON() ([]byte, error) { return l.File, nil }

// UnmarshalJSON reads a lesson's file. Its errors name the scene and the key at fault.
func (l *Lesson) UnmarshalJSON(data []byte) error {
	type header struct {
		Version float64 `json:"version"`
	}
	var file struct {
		header
		Title  string            `json:"title"`
		Scenes []json.RawMessage `json:"scenes"`
	}
	err := strictjson.Decode(data, &file)
	if err != nil {
		// Decoding stopped at the mistake, which may be a newer lesson's key that comes before its version.
		_ = strictjson.DecodeKnown(data, &file.header)
	}
	// The limit and the hash are of the file as a journal carries it, with its < and & escaped.
	carried, _ := json.Marshal(json.RawMessage(data)) // if this fails, so has decoding
	switch {
	case len(carried) > MaxLessonBytes:
		return fmt.Errorf("a lesson may be at most %d MB", MaxSceneBytes>>20)
	case file.Version > lessonVersion:
		return fmt.Errorf("it is of version %g, from a newer Chalknet, and this one reads up to version %d", file.Version, lessonVersion)
	case err != nil:
		return err
	case len(file.Scenes) < 1 || len(file.Scenes) > maxParts:
		return fmt.Errorf("scenes must list 1 to %d scenes, not %d", maxParts, len(file.Scenes))
	}
	if err := CheckTitle(file.Title); err != nil {
		return err
	}

	before, _ := Resolve(nil) // an empty plot
	parts := make([]Part, len(file.Scenes))
	for k, text := range file.Scenes {
		if before.Setup, err = parts[k].read(text, before.Setup); err != nil && parts[k].Title != "" {
			return fmt.Errorf("scene %d (%.40q): %w", k+1, parts[k].Title, err)
		} else if err != nil {
			return fmt.Errorf("scene %d: %w", k+1, err)
		}
	}
	hash := sha256.Sum256(carried)
	*l = Lesson{ID: hex.EncodeToString(hash[:10]), Title: cmp.Or(strings.TrimSpace(file.Title), "Untitled lesson"), Parts: parts, File: carried}
	return nil
}

// read fills the part in, and returns the setup that it leaves for the next.
func (p *Part) read(data []byte, setup Setup) (Setup, error) {
	written := struct {
		*Part
		Scene  json.RawMessage   `json:"scene"`
		Epochs *strictjson.Whole `json:"epochs"`
	}{Part: p}
	p.Rounds = 1
	if err := strictjson.Decode(data, &written); err != nil {
		return setup, InPlainWords(err) // the editor's form shows it too
	}
	switch {
	case written.Epochs != nil:
		if p.Epochs = *written.Epochs; p.Epochs < 1 || p.Epochs > MaxEpochs {
			return setup, fmt.Errorf("epochs must be from 1 to 1,000,000, not %d", p.Epochs)
		}
	case p.Action != BestAction:
		p.Epochs = DefaultEpochs
	}
	if len(written.Scene) > 0 && string(written.Scene) != "null" {
		scene, err := Resolve(written.Scene)
		if err != nil {
			return setup, fmt.Errorf("scene: %w", err)
		}
		p.Scene, p.Title, p.Notes, setup = &scene, cmp.Or(p.Title, scene.Title), cmp.Or(p.Notes, scene.Notes), scene.Setup
	}
	setup, err := p.Settings.Apply(setup)
	if err != nil {
		return setup, fmt.Errorf("settings: %w", err)
	}
	if p.Question != nil {
		if err := p.Question.Check(setup); err != nil {
			return setup, fmt.Errorf("question.%w", err)
		}
	}
	p.Mode, p.Colours, p.Pattern = cmp.Or(p.Mode, new(Watch)), cmp.Or(p.Colours, new(false)), cmp.Or(p.Pattern, new(""))
	return setup, cmp.Or(CheckTitle(p.Title), atMost("notes", p.Notes, maxNotes), p.Check(), p.checkAction(setup))
}

func (p *Part) checkAction(setup Setup) error {
	kind := cmp.Or(p.Question, &Question{}).Kind
	switch {
	case p.Rounds != 1 && p.Rounds != 2:
		return errors.New("rounds must be 1 or 2")
	case p.Action == "" && kind == WeightQuestion:
		p.Action = StepAction
	case p.Action == "" && (kind == ColourQuestion || kind == ScoreQuestion):
		p.Action = TrainAction
	case kind == WeightQuestion && p.Action != StepAction:
		return errors.New("action must be step, which answers a question about a weight")
	case (kind == ColourQuestion || kind == ScoreQuestion) && p.Action != TrainAction:
		return fmt.Errorf("action must be train, which answers a question of the kind %s", kind)
	case p.Action == BestAction && *p.Mode != Explore:
		return errors.New("action can be best only in the mode explore")
	case p.Action == TruthView && !setup.HasTruthTable():
		return errors.New("action can be truth only in a scene with three inputs and two classes")
	case p.Action != "":
		return oneOf("action", p.Action, TrainAction, StepAction, StartsAction, BestAction, SumView, BendView, TruthView, GuideView)
	}
	return nil
}

// ResolveLesson returns the lesson that a JSON value stands for: a built-in one for a name, or else itself.
func ResolveLesson(value json.RawMessage) (*Lesson, error) {
	var name string
	if json.Unmarshal(value, &name) == nil {
		return BuiltInLesson(name)
	}
	lesson := &Lesson{}
	return lesson, lesson.UnmarshalJSON(value)
}
