package demos

import (
	"cmp"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
)

// MaxHint is the longest that a hint may be, in characters.
const MaxHint = 2000

// The points that a goal can be measured on. An empty choice is the first.
const (
	OnTrainingPoints = "training"
	OnTestPoints     = "test"
)

// Goal is what a student's network must reach in a scene. All that it names must hold at one moment.
type Goal struct {
	Cost    *float64          `json:"cost,omitempty"`    // to get under
	Share   *float64          `json:"share,omitempty"`   // of the points, to get right
	Epochs  *strictjson.Whole `json:"epochs,omitempty"`  // the last that counts
	Neurons *strictjson.Whole `json:"neurons,omitempty"` // the most that the hidden layers may have in all
	Of      string            `json:"of,omitempty"`
}

func (g Goal) check(setup Setup) error {
	switch {
	case g.Cost == nil && g.Share == nil:
		return i18n.New("lessonFile.emptyGoal")
	case g.Cost != nil && (*g.Cost <= 0 || *g.Cost > MaxValue):
		return i18n.New("lessonFile.badGoalCost", "most", MaxValue, "value", *g.Cost)
	case g.Share != nil && (*g.Share <= 0 || *g.Share > 1):
		return i18n.New("lessonFile.badGoalShare", "value", *g.Share)
	case g.Share != nil && setup.Network.Classes() == 0:
		return i18n.New("lessonFile.goalShareNeedsClasses")
	case g.Epochs != nil && (*g.Epochs < 1 || *g.Epochs > MaxEpochs):
		return outOfRange("goal.epochs", 1, MaxEpochs, *g.Epochs)
	case g.Neurons != nil && (*g.Neurons < 0 || *g.Neurons > MaxLayers*MaxNeurons):
		return outOfRange("goal.neurons", 0, MaxLayers*MaxNeurons, *g.Neurons)
	}
	return oneOf("goal.of", cmp.Or(g.Of, OnTrainingPoints), OnTrainingPoints, OnTestPoints)
}

func (p *Part) checkGoal(setup Setup) error {
	switch goal := p.Goal; {
	case goal == nil:
		return nil
	case p.Task != nil && *p.Task == BallsTask:
		return i18n.New("lessonFile.goalWithBalls")
	case goal.Of == OnTestPoints && p.Scene != nil && len(p.Scene.HeldOut) == 0 && setup.HeldOutShare == 0 && *p.Mode != Contribute:
		return i18n.New("lessonFile.goalNeedsTestPoints")
	}
	return p.Goal.check(setup)
}

// HasGradedQuestion reports whether the scene asks a question that has a right answer.
func (p Part) HasGradedQuestion() bool {
	return p.Question != nil && (p.Question.IsAboutNetwork() || p.Question.HasTeachersAnswer())
}

// Worth returns what the scene can score as homework: one for a goal, and one for a question that has a right answer.
func (p Part) Worth() (worth int) {
	if p.Goal != nil {
		worth++
	}
	if p.HasGradedQuestion() {
		worth++
	}
	return worth
}

// IsReachedBy reports whether a score, on the points that the goal is measured on, is good enough.
func (g Goal) IsReachedBy(score nn.Score) bool {
	return score.Total > 0 && (g.Cost == nil || score.Cost < *g.Cost) && (g.Share == nil || float64(score.Correct)/float64(score.Total) >= *g.Share)
}
