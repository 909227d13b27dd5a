package demos

import (
	"cmp"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// The limits of a run.
const (
	DefaultEpochs = 200
	MaxEpochs     = 1_000_000
)

// What a part of a lesson can do once its question has been asked. It can also open a view.
const (
	TrainAction   = "train"
	StepAction    = "step"
	StartsAction  = "starts"  // each student's lab trains from a seed of its own
	BestAction    = "best"    // the lab with the lowest cost goes on every screen
	ResultsAction = "results" // every student's result does
)

var actions = append([]string{TrainAction, StepAction, StartsAction, BestAction, ResultsAction, SumView, BendView, TruthView, GuideView}, AnalysisViews...)

func (p *Part) checkAction(setup Setup) error {
	kind := cmp.Or(p.Question, &Question{}).Kind
	awaitsRun := p.Question != nil && p.Question.IsAboutNetwork() && kind != WeightQuestion
	switch {
	case p.Rounds != 1 && p.Rounds != 2:
		return i18n.New("lessonFile.badRounds")
	case p.Action == "" && kind == WeightQuestion:
		p.Action = StepAction
	case p.Action == "" && awaitsRun:
		p.Action = TrainAction
	case kind == WeightQuestion && p.Action != StepAction:
		return i18n.New("lessonFile.actionMustStep")
	case awaitsRun && p.Action != TrainAction:
		return i18n.New("lessonFile.actionMustTrain", "kind", kind)
	case p.Action == BestAction && *p.Mode != Explore:
		return i18n.New("lessonFile.bestNeedsExplore")
	case p.Action == ResultsAction && *p.Mode != Explore:
		return i18n.New("lessonFile.resultsNeedExplore")
	case p.Action == TruthView && !setup.HasTruthTable():
		return i18n.New("lessonFile.truthNeedsTable")
	case p.Action != "":
		return oneOf("action", p.Action, actions...)
	}
	return nil
}
