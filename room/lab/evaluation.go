package lab

import (
	"errors"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// The points that an evaluation can be of.
const (
	OfTraining = "training"
	OfTest     = "test"
)

// A screen gets this many points of the ROC curve at most, which keep it within 1.5% of the chart's side.
const rocPointsShown = 64

// Evaluation says how well the network tells the classes apart. For regression it has only Epoch and Of.
// A measure that is undefined is nil.
type Evaluation struct {
	Epoch     int          `json:"epoch"`
	Of        string       `json:"of"`
	Confusion nn.Confusion `json:"confusion,omitempty"`
	Accuracy  *float64     `json:"accuracy,omitempty"`
	Precision []*float64   `json:"precision,omitempty"` // of each class
	Recall    []*float64   `json:"recall,omitempty"`
	// These three need two classes.
	Histograms [][]int  `json:"histograms,omitempty"`
	ROC        nn.ROC   `json:"roc,omitempty"`
	AUC        *float64 `json:"auc,omitempty"` // of the whole curve, before it was thinned
}

func (l *Lab) evaluation() *Evaluation {
	of, measure := OfTraining, l.current().Evaluate
	if l.focus.Of == OfTest || l.focus.Of == "" && l.HasHeldOut() {
		of, measure = OfTest, l.current().EvaluateHeldOut
	}
	measured := measure()
	e := &Evaluation{
		Epoch: l.Epoch(), Of: of, Confusion: measured.Confusion, Accuracy: measured.Confusion.Accuracy(),
		Histograms: measured.Histograms, ROC: measured.ROC.Thinned(rocPointsShown), AUC: measured.ROC.AUC(),
	}
	for class := range e.Confusion {
		e.Precision, e.Recall = append(e.Precision, e.Confusion.Precision(class)), append(e.Recall, e.Confusion.Recall(class))
	}
	return e
}

// EvaluateOn chooses the points that the evaluation is of.
func (l *Lab) EvaluateOn(points string) error {
	if !isPointSet(points) {
		return refusal.New(refusal.OutOfRange, "lab.noSuchPointSet", "of", i18n.Clip(points))
	}
	l.focus.Of, l.unsent.focus = points, true
	return nil
}

func isPointSet(name string) bool { return name == OfTraining || name == OfTest }

// LightCell is PointAtCell, but with the evaluation on show it refuses a cell that the confusion matrix lacks.
func (l *Lab) LightCell(cell []int) error {
	switch classes := l.setup.Network.Classes(); {
	case l.focus.View != demos.EvaluationView || len(cell) == 0:
	case classes == 0:
		return refusal.New(refusal.OutOfRange, "lab.noConfusionMatrix")
	case len(cell) != 2 || !within(cell[0], classes) || !within(cell[1], classes):
		return refusal.New(refusal.OutOfRange, "lab.badCell", "last", classes-1)
	}
	return l.PointAtCell(cell)
}

// rescoreWalk gives a walk that is under way the scores of a new threshold, and leaves it on its page.
func (l *Lab) rescoreWalk() {
	if l.walk == nil {
		return
	}
	start := moment{l.walk.setup, l.walk.state, l.walk.all}
	start.setup.Network.Threshold = l.setup.Network.Threshold
	// The same epoch has run before, so it cannot diverge.
	if w, err := start.walk(l.walk.points[l.walk.p].ID); err == nil {
		l.walk, l.unsent.trace = w, true
	}
}

// check reports an evaluation that no network of the setup could have had.
func (e *Evaluation) check(setup demos.Setup) error {
	if e == nil {
		return nil
	}
	classes, histograms := setup.Network.Classes(), 0
	if classes == 2 {
		histograms = 2
	}
	isNoShare := func(share *float64) bool { return share != nil && (*share < 0 || *share > 1) }
	switch {
	case !within(e.Epoch, lastEpoch+1) || !isPointSet(e.Of):
		return errors.New("the evaluation's epoch or choice of points is out of range")
	case !areCounts(e.Confusion, classes, classes) || !areCounts(e.Histograms, histograms, nn.OutputBins) || len(e.Precision) != classes || len(e.Recall) != classes:
		return errors.New("the evaluation does not fit the network's classes")
	case slices.ContainsFunc(slices.Concat(e.Precision, e.Recall, []*float64{e.Accuracy, e.AUC}), isNoShare):
		return errors.New("the evaluation has a measure that is not from 0 to 1")
	case (e.AUC != nil) != (len(e.ROC) > 0) || len(e.ROC) > 0 && !e.rocFits():
		return errors.New("the evaluation's ROC curve does not rise from no points to all of them")
	}
	return nil
}

func areCounts(table [][]int, rows, columns int) bool {
	isNoCount := func(count int) bool { return !within(count, demos.MaxPoints+1) }
	isWrong := func(row []int) bool { return len(row) != columns || slices.ContainsFunc(row, isNoCount) }
	return len(table) == rows && !slices.ContainsFunc(table, isWrong)
}

func (e *Evaluation) rocFits() bool {
	if len(e.Confusion) != 2 || len(e.ROC) > rocPointsShown {
		return false
	}
	var last [2]int
	for _, point := range e.ROC {
		if point[0] < last[0] || point[1] < last[1] {
			return false
		}
		last = point
	}
	return e.ROC[0] == [2]int{} && last == [2]int{e.Confusion.Members(0), e.Confusion.Members(1)} && min(last[0], last[1]) > 0
}
