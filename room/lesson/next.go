// Package lesson works out a lesson's next move from how things stand. It holds no state.
package lesson

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/protocol"
)

// Stage orders a scene's moves, so that an edit to the scene skips and repeats none.
type Stage int

// The stages.
const (
	Asking Stage = iota + 1
	AskingAgain
	CallingBack
	Acting
	Answering

	// Finished is the last.
	Finished = Answering
)

// Situation is all that the next move depends on.
type Situation struct {
	Scene int   // from 1, or 0 before the first
	Done  Stage // the last that has been made there
	// IsAway says that some other scene is on show.
	IsAway bool
	// HasLeftWork says that the lesson's scene was left with a vote open, or a run that a question waits for.
	HasLeftWork bool

	// The rest describe the scene on show.
	HasOpenVote bool
	IsTraining  bool // in a run that will end by itself
	HasPages    bool // left to turn
	IsExploring bool
	HasHeldOut  bool
	EpochsLeft  int // of a paused run that a question waits for

	// IsAlone says that this is homework, where a vote ends its question. The last two are set only there.
	IsAlone bool
	// IsTooLate says that the scene's question can no longer be answered, so that its moves are passed over.
	IsTooLate bool
	// WaitsFor is the scene whose question must be answered before this one is shown.
	WaitsFor int
}

// Kind says what sort of thing a move does.
type Kind int

// The kinds of move.
const (
	End     Kind = iota // the lesson is over
	Wait                // until the run ends
	Reveal              // an open vote
	Answer              // is what a learner must do first
	Turn                // a page
	Resume              // a run that was paused
	Planned             // by the scene's file
	Return              // to the lesson's scene
	Advance             // to the next scene
)

// Move is one press of Next.
type Move struct {
	Kind    Kind
	Stage   Stage // of a planned move
	Label   *i18n.Message
	Command protocol.Command // nil if there is nothing to do
	// IsOptional says that a refusal is of no interest: the teacher may have made this move by hand.
	IsOptional bool
}

// IsLastInScene reports whether the scene has nothing left to do.
func (m Move) IsLastInScene() bool { return m.Kind == Advance || m.Kind == End }

// Next returns the move that is due.
func Next(l *demos.Lesson, s Situation) Move {
	if s.WaitsFor > 0 {
		return returnTo(l, s.WaitsFor)
	}
	if s.Scene > 0 && !s.IsTooLate {
		if move, isDue := nextInScene(l, s); isDue {
			return move
		}
	}
	if s.Scene == len(l.Parts) {
		return Move{Kind: End}
	}
	return Move{Kind: Advance, Label: titleOf(l, s.Scene+1), Command: goTo(s.Scene + 1)}
}

func nextInScene(l *demos.Lesson, s Situation) (_ Move, isDue bool) {
	left := slices.DeleteFunc(plannedMoves(l.Parts[s.Scene-1], s), func(m Move) bool { return m.Stage <= s.Done })
	switch {
	case s.HasOpenVote && s.IsAlone:
		return Move{Kind: Answer, Label: i18n.New("move.answer")}, true
	case s.HasOpenVote:
		return Move{Kind: Reveal, Label: i18n.New("move.reveal"), Command: protocol.Reveal{}}, true
	case s.IsTraining:
		return Move{Kind: Wait, Label: i18n.New("move.wait")}, true
	case s.HasPages:
		return Move{Kind: Turn, Label: i18n.New("move.turn"), Command: protocol.Turn{}}, true
	case s.EpochsLeft > 0:
		train := protocol.Train{Epochs: new(strictjson.Whole(min(s.EpochsLeft, demos.MaxEpochs)))}
		return Move{Kind: Resume, Label: i18n.New("move.resume", "count", s.EpochsLeft), Command: train}, true
	case len(left) == 0 && !s.HasLeftWork:
		return Move{}, false
	case s.IsAway:
		return returnTo(l, s.Scene), true
	}
	return left[0], true
}

func returnTo(l *demos.Lesson, scene int) Move {
	return Move{Kind: Return, Label: i18n.New("move.return", "title", titleOf(l, scene)), Command: goTo(scene)}
}

// plannedMoves lists the moves that a scene's file asks for.
func plannedMoves(part demos.Part, s Situation) (moves []Move) {
	add := func(stage Stage, label *i18n.Message, command protocol.Command) {
		isOptional := stage == AskingAgain || stage == Answering
		moves = append(moves, Move{Kind: Planned, Stage: stage, Label: label, Command: command, IsOptional: isOptional})
	}
	if q := part.Question; q != nil {
		text, _ := q.Words(nn.Shape{}, s.HasHeldOut)
		if q.Text != "" {
			text = &i18n.Message{English: demos.PlainText(demos.Inline(q.Text, q.HasTeX))}
		}
		label := i18n.New("move.ask", "question", text)
		if s.IsAlone {
			label = i18n.New("move.question", "question", text)
		}
		add(Asking, label, AskOf(part))
		if part.Rounds == 2 && !s.IsAlone {
			add(AskingAgain, i18n.New("move.askAgain"), protocol.AskAgain{})
		}
	}
	if *part.Mode == demos.Explore && (s.IsExploring || s.IsAway) && part.Action != demos.BestAction && part.Action != demos.StartsAction && part.Action != demos.ResultsAction {
		add(CallingBack, i18n.New("move.callBack"), protocol.SetRules{Mode: new(demos.Watch)})
	}
	if part.Action != "" {
		label, command := action(part)
		if s.IsAlone && (part.Action == demos.ResultsAction || part.Action == demos.BestAction) {
			label = i18n.New("move.compareWithSimulated")
		}
		add(Acting, label, command)
	}
	if part.Question != nil && part.Question.HasTeachersAnswer() && !s.IsAlone {
		add(Answering, i18n.New("move.showAnswer"), protocol.ShowAnswer{})
	}
	return moves
}

// AskOf returns the command that asks a scene's question, which it must have.
func AskOf(part demos.Part) protocol.Ask {
	return protocol.Ask{Question: *part.Question, Rounds: part.Rounds}
}

var viewLabels = map[string]*i18n.Message{
	demos.SumView: i18n.New("move.sum"), demos.BendView: i18n.New("move.bend"),
	demos.TruthView: i18n.New("move.truth"), demos.GuideView: i18n.New("move.guide"),
	demos.SurfaceView: i18n.New("move.surface"), demos.EvaluationView: i18n.New("move.evaluation"),
	demos.GradientsView: i18n.New("move.gradients"), demos.CompareView: i18n.New("move.compare"),
}

func action(part demos.Part) (*i18n.Message, protocol.Command) {
	switch part.Action {
	case demos.TrainAction:
		return i18n.New("move.train", "count", int(part.Epochs)), protocol.Train{Epochs: &part.Epochs}
	case demos.StepAction:
		return i18n.New("move.step"), protocol.Step{}
	case demos.StartsAction:
		return i18n.New("move.starts"), protocol.CopyLab{Epochs: part.Epochs}
	case demos.BestAction:
		return i18n.New("move.best"), protocol.ShowLab{MaxEpochs: int(part.Epochs)}
	case demos.ResultsAction:
		return i18n.New("move.results"), protocol.Show{Spread: new(true)}
	default:
		return viewLabels[part.Action], protocol.SetFocus{View: &part.Action}
	}
}

func goTo(scene int) protocol.Command {
	return protocol.GoToScene{Scene: new(strictjson.Whole(scene))}
}

func titleOf(l *demos.Lesson, scene int) *i18n.Message {
	if title := l.Parts[scene-1].Label(); title != "" {
		return &i18n.Message{English: title}
	}
	return i18n.New("move.scene", "number", scene)
}
