package demos

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// The limits of a part's words, in characters.
const (
	MaxSpeakerNotes = 10_000
	maxPartID       = 64
)

// Part is one of a lesson's scenes, with all that happens in it.
type Part struct {
	Presentation
	Notes string `json:"notes"`
	// HasTeX says that dollar signs in the notes enclose formulas.
	HasTeX bool `json:"-"`
	// Scene is nil where the lab carries on from the part before.
	Scene    *Scene   `json:"-"`
	Settings Settings `json:"settings"`
	Opening
	Rules
	Question *Question        `json:"question"`
	Rounds   strictjson.Whole `json:"rounds"`
	Action   string           `json:"action"`
	Goal     *Goal            `json:"goal"`
	Hint     string           `json:"hint"`
	// Epochs is how long the action trains. For the best lab it is the most that counts, with 0 for no limit.
	Epochs strictjson.Whole `json:"-"`
	// Problem is why the scene cannot be used. Only StoredLesson sets it.
	Problem error `json:"-"`

	label string
}

// Opening is what a part does to its lab as it begins, beside changing its settings.
type Opening struct {
	// TrainedTo is the epoch that the lab must have reached. A teacher who jumps here then finds what the words describe.
	TrainedTo strictjson.Whole `json:"trainedTo"`
	// Pin keeps the run that the part carries on from, for comparison.
	Pin bool `json:"pin"`
	// Reset goes back to the starting weights.
	Reset bool   `json:"reset"`
	View  string `json:"view"`
	// Legend names the axes and the classes, so that a lesson can tell its own story with a built-in scene.
	Legend *Legend `json:"legend"`
	// Against is the setting that the students' results are plotted against.
	Against string `json:"against"`
}

func (p *Part) checkOpening() error {
	if p.TrainedTo < 0 || p.TrainedTo > MaxEpochs {
		return outOfRange("trainedTo", 0, MaxEpochs, p.TrainedTo)
	}
	if p.Pin && p.Scene != nil {
		return i18n.New("lessonFile.pinNeedsEarlierRun")
	}
	return cmp.Or(oneOf("view", cmp.Or(p.View, NetworkView), OpeningViews...), CheckAgainst(p.Against), Setup{Legend: p.Legend}.checkData())
}

// Presentation is what a part keeps even if it has a mistake, so that a slide on show outlasts a slip in the editor.
type Presentation struct {
	// ID, if it is set, tells which scene is which after an edit.
	ID      string `json:"id"`
	Title   string `json:"title"`
	Slide   string `json:"slide"`
	Page    *Page  `json:"page"`
	Panels  Panels `json:"panels"`
	Speaker string `json:"speaker"`
}

// HasLab reports whether the scene shows a lab, or only a slide or a question.
func (p Part) HasLab() bool {
	usesLab := p.Scene != nil || p.Settings.Controls() != 0 || p.Opening != Opening{} || p.Task != nil || p.Action != "" || p.Goal != nil || *p.Mode != Watch || p.Question != nil && p.Question.NeedsLab()
	if p.Panels != DefaultPanels {
		return usesLab || p.Panels != NoPanels
	}
	return usesLab || p.Slide == "" && p.Page == nil
}

// AsksAtOnce reports whether the scene has nothing to show but its question, and so asks that as it begins.
func (p Part) AsksAtOnce() bool {
	return p.Question != nil && p.Slide == "" && p.Page == nil && !p.HasLab()
}

// readParts reads each scene in turn, checking it against the setup that the scenes before it leave.
func readParts(scenes []json.RawMessage, version float64) iter.Seq2[int, Part] {
	return func(yield func(int, Part) bool) {
		empty, _ := Resolve(nil)
		setup := empty.Setup
		for k, text := range scenes {
			part := Part{HasTeX: version >= 2}
			next, err := part.read(text, setup)
			if err != nil {
				title := part.Title // it may be that of the part's scene
				part = unusablePart(text, err)
				part.Title = fmt.Sprintf("%.*s", MaxTitle, cmp.Or(title, part.Title))
			}
			part.label = part.findLabel()
			if next.Check() == nil {
				setup = next
			}
			if !yield(k, part) {
				return
			}
		}
	}
}

func unusablePart(text json.RawMessage, problem error) Part {
	part := Part{Rounds: 1, Problem: problem}
	_ = strictjson.DecodeKnown(text, &part.Presentation)
	if part.slide().Check() != nil {
		part.Slide, part.Page = "", nil
	}
	part.ID, part.Speaker = fmt.Sprintf("%.*s", maxPartID, part.ID), fmt.Sprintf("%.*s", MaxSpeakerNotes, part.Speaker)
	part.fillInRules()
	return part
}

func (p *Part) fillInRules() {
	if p.Task != nil { // a task asks the class to contribute
		p.Mode = cmp.Or(p.Mode, new(Contribute))
	}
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
		p.Scene, setup = &scene, scene.Setup
		if p.Slide == "" && p.Page == nil { // or else the teacher's own words take the place of the example's
			p.Title, p.Notes = cmp.Or(p.Title, scene.Title), cmp.Or(p.Notes, scene.Notes)
		}
	}
	setup, err := p.Settings.Apply(setup)
	if err != nil {
		return setup, within("settings", err)
	}
	if p.Question != nil {
		p.Question.HasTeX = p.Question.HasTeX || p.HasTeX
		if err := p.Question.Check(setup); err != nil {
			return setup, under("question", err)
		}
	}
	p.fillInRules()
	return setup, cmp.Or(p.checkWords(), p.slide().Check(), p.Check(), p.checkOpening(), p.checkAction(setup), p.checkGoal(setup))
}

func (p *Part) checkWords() error {
	return cmp.Or(CheckTitle(p.Title), atMost("notes", p.Notes, MaxNotes), atMost("speaker", p.Speaker, MaxSpeakerNotes), atMost("id", p.ID, maxPartID),
		atMost("hint", p.Hint, MaxHint))
}

func (p Presentation) slide() Slide { return Slide{Text: p.Slide, Page: p.Page} }

// Label returns what a list of scenes calls this one: its title, or else the start of its slide or its question.
func (p Part) Label() string { return p.label }

// findLabel may parse the slide, so it is done once, as the lesson is read, and never on a room's goroutine.
func (p Part) findLabel() string {
	if p.Title != "" {
		return p.Title
	}
	label := p.slide().Heading()
	if label == "" && p.Question != nil {
		return firstLine(PlainText(Inline(p.Question.Text, p.Question.HasTeX)))
	}
	return label
}
