package demos

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"iter"
	"strings"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

const lessonVersion = 1

// The limits of a lesson.
const (
	// MaxLessonBytes leaves room for the command that carries a lesson.
	MaxLessonBytes = MaxSceneBytes - 1<<10
	MaxParts       = 100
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
	Title string // empty if the file gives none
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
	// Problem is why the scene cannot be used. Only StoredLesson sets it.
	Problem error `json:"-"`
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
		return i18n.New("lessonFile.tooLarge", "megabytes", MaxSceneBytes>>20)
	case file.Version > lessonVersion:
		return i18n.New("lessonFile.newerVersion", "version", file.Version, "known", lessonVersion)
	case err != nil:
		return err
	}
	if err := cmp.Or(checkPartCount(len(file.Scenes)), CheckTitle(file.Title)); err != nil {
		return err
	}

	var parts []Part
	for k, part := range readParts(file.Scenes) {
		if part.Problem != nil && part.Title != "" {
			return i18n.New("lessonFile.inTitledScene", "number", k+1, "title", i18n.Clip(part.Title), "cause", part.Problem)
		} else if part.Problem != nil {
			return i18n.New("lessonFile.inScene", "number", k+1, "cause", part.Problem)
		}
		parts = append(parts, part)
	}
	*l = *newLesson(carried, file.Title, parts)
	return nil
}

// StoredLesson reads a lesson that was accepted once, perhaps by an older Chalknet. It never fails, so that a
// stricter check cannot keep a room from loading: a scene that is refused today gets a Problem, and the rest
// are still read. A file with no scenes to read has one part, whose Problem says why.
func StoredLesson(file json.RawMessage) *Lesson {
	carried, err := json.Marshal(file)
	if err != nil {
		carried, _ = json.Marshal(string(file)) // File must be JSON, because it is sent as such
	}
	var listed struct {
		Scenes []json.RawMessage `json:"scenes"`
	}
	err = strictjson.DecodeKnown(file, &listed)
	var parts []Part
	for _, part := range readParts(listed.Scenes) {
		parts = append(parts, part)
	}
	if parts == nil {
		parts = []Part{unusablePart("", cmp.Or(err, checkPartCount(0)))}
	}
	return newLesson(carried, titleIn(file), parts)
}

func newLesson(file json.RawMessage, title string, parts []Part) *Lesson {
	hash := sha256.Sum256(file)
	return &Lesson{ID: hex.EncodeToString(hash[:10]), Title: strings.TrimSpace(title), Parts: parts, File: file}
}

func checkPartCount(count int) error {
	if count < 1 || count > MaxParts {
		return i18n.New("lessonFile.sceneCount", "most", MaxParts, "count", count)
	}
	return nil
}

// readParts reads each scene in turn, checking it against the setup that the scenes before it leave.
func readParts(scenes []json.RawMessage) iter.Seq2[int, Part] {
	return func(yield func(int, Part) bool) {
		empty, _ := Resolve(nil)
		setup := empty.Setup
		for k, text := range scenes {
			var part Part
			next, err := part.read(text, setup)
			if err != nil {
				part = unusablePart(cmp.Or(part.Title, titleIn(text)), err)
			}
			if next.Check() == nil {
				setup = next
			}
			if !yield(k, part) {
				return
			}
		}
	}
}

func unusablePart(title string, problem error) Part {
	part := Part{Title: fmt.Sprintf("%.*s", MaxTitle, title), Rounds: 1, Problem: problem}
	part.fillInRules()
	return part
}

// titleIn returns the title of a lesson or a part whatever else is wrong with it, or "" if that cannot be read.
func titleIn(data []byte) string {
	var titled struct {
		Title string `json:"title"`
	}
	_ = strictjson.DecodeKnown(data, &titled)
	return fmt.Sprintf("%.*s", MaxTitle, titled.Title)
}

func (p *Part) fillInRules() {
	p.Mode, p.Colours, p.Pattern = cmp.Or(p.Mode, new(Watch)), cmp.Or(p.Colours, new(false)), cmp.Or(p.Pattern, new(""))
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
			return setup, outOfRange("epochs", 1, MaxEpochs, p.Epochs)
		}
	case p.Action != BestAction:
		p.Epochs = DefaultEpochs
	}
	if len(written.Scene) > 0 && string(written.Scene) != "null" {
		scene, err := Resolve(written.Scene)
		if err != nil {
			return setup, within("scene", err)
		}
		p.Scene, p.Title, p.Notes, setup = &scene, cmp.Or(p.Title, scene.Title), cmp.Or(p.Notes, scene.Notes), scene.Setup
	}
	setup, err := p.Settings.Apply(setup)
	if err != nil {
		return setup, within("settings", err)
	}
	if p.Question != nil {
		if err := p.Question.Check(setup); err != nil {
			return setup, under("question", err)
		}
	}
	p.fillInRules()
	return setup, cmp.Or(CheckTitle(p.Title), atMost("notes", p.Notes, MaxNotes), p.Check(), p.checkAction(setup))
}

func (p *Part) checkAction(setup Setup) error {
	kind := cmp.Or(p.Question, &Question{}).Kind
	switch {
	case p.Rounds != 1 && p.Rounds != 2:
		return i18n.New("lessonFile.badRounds")
	case p.Action == "" && kind == WeightQuestion:
		p.Action = StepAction
	case p.Action == "" && (kind == ColourQuestion || kind == ScoreQuestion):
		p.Action = TrainAction
	case kind == WeightQuestion && p.Action != StepAction:
		return i18n.New("lessonFile.actionMustStep")
	case (kind == ColourQuestion || kind == ScoreQuestion) && p.Action != TrainAction:
		return i18n.New("lessonFile.actionMustTrain", "kind", kind)
	case p.Action == BestAction && *p.Mode != Explore:
		return i18n.New("lessonFile.bestNeedsExplore")
	case p.Action == TruthView && !setup.HasTruthTable():
		return i18n.New("lessonFile.truthNeedsTable")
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
