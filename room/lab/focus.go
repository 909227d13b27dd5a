package lab

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// Views lists what the teacher can put on every screen.
var Views = append([]string{demos.NetworkView, demos.SumView, demos.BendView, demos.MatricesView, demos.TruthView, demos.GuideView}, demos.AnalysisViews...)

const (
	guideParts  = 6
	widestSheet = 10 // rows or columns of a matrix
)

// ErrNoWalk refuses what makes sense only during a walk.
var ErrNoWalk = refusal.New(refusal.NoWalk, "lab.noWalk")

// Focus is what the teacher is showing of the lab. It changes no result.
type Focus struct {
	View  string `json:"view"`
	Part  int    `json:"part,omitempty"`  // of the sum or the guide
	Point int    `json:"point,omitempty"` // P, if the teacher has picked one
	// Of names the points that the evaluation is of. Without it they are the test points, if there are any.
	Of string `json:"of,omitempty"`

	// ReturnTo is the analysis that a Step has put away until its walk ends.
	ReturnTo string `json:"returnTo,omitempty"`

	Walking bool  `json:"walking,omitempty"`
	Page    int   `json:"page,omitempty"`
	Weight  int   `json:"weight,omitempty"`
	Row     int   `json:"row,omitempty"`  // the first that the matrices show
	Cell    []int `json:"cell,omitempty"` // the row and column being pointed at

	Dots  []Numbers `json:"dots,omitempty"` // on the pages of the average and the update
	Check *Check    `json:"check,omitempty"`
}

// Check compares backpropagation with finite differences.
type Check struct {
	Epsilon float64 `json:"epsilon"`
	Up      Number  `json:"up"` // these three are for the chosen weight
	Down    Number  `json:"down"`
	Slope   Number  `json:"slope"`
	Gap     Number  `json:"gap"` // the largest over all the weights
}

func (f Focus) inMatrices() bool {
	return f.View == demos.MatricesView || f.View == demos.TruthView || f.View == demos.GuideView
}

func (f Focus) withoutWalk() Focus {
	return Focus{View: cmp.Or(f.ReturnTo, f.View), Part: f.Part, Point: f.Point, Weight: f.Weight, Of: f.Of}
}

// Step stops the run, trains exactly one epoch, and starts a walk through it.
func (l *Lab) Step() error {
	if !l.points.anyTrains() {
		return ErrNoPoints
	}
	if err := l.trainEpoch(); err != nil {
		return err
	}
	l.setRun(Run{Stages: l.run.Stages})
	l.unsent.frame = true
	l.focus.Part = 0
	if demos.IsAnalysis(l.focus.View) {
		l.focus.ReturnTo = l.focus.View
	}
	if l.focus.inMatrices() {
		l.focus.View = demos.MatricesView
	} else {
		l.focus.View = demos.NetworkView
	}
	l.walkLastEpoch(0)
	return nil
}

// walkLastEpoch must follow trainEpoch with no edit between.
func (l *Lab) walkLastEpoch(page int) {
	l.otherPage = page
	start := moment{setup: l.setup, state: l.trainer.Previous().Clone(), points: slices.Clone(l.points)}
	// The same epoch has just run, so it cannot diverge.
	if w, err := start.walk(l.focus.Point); err == nil {
		l.beginWalk(w, page)
	}
}

func (l *Lab) beginWalk(w *walk, page int) {
	l.walk, l.altered = w, []int{}
	for _, point := range w.points {
		if now := l.points.get(point.ID); now != nil && *now != point {
			l.altered = append(l.altered, point.ID)
		}
	}
	l.focus.Walking, l.focus.Row = true, slices.Index(w.trace.Indices, w.p)/RowsShown*RowsShown
	l.unsent.trace, l.unsent.altered = true, true
	l.openPage(page)
}

// EndWalk returns the screens to the lab as it stands.
func (l *Lab) EndWalk() {
	if l.walk != nil {
		l.walk, l.altered = nil, nil
		l.setFocus(l.focus.withoutWalk())
	}
}

func (l *Lab) setFocus(focus Focus) { l.focus, l.unsent.focus = focus, true }

func (l *Lab) openPage(page int) {
	focus, pages := l.focus, l.walk.pages(l.focus)
	focus.Page, focus.Cell, focus.Dots, focus.Check = min(max(page, 0), len(pages)-1), nil, nil, nil
	if phase := pages[focus.Page].Phase; phase == averagePhase || phase == updatePhase {
		focus.Dots = l.walk.dots(focus.Weight)
	}
	l.setFocus(focus)
}

// parts counts the pages of a view that has its own, and is 0 for a view of the walk.
func (f Focus) parts(shape nn.Shape) int {
	switch f.View {
	case demos.GuideView:
		return guideParts
	case demos.TruthView:
		return 1
	case demos.BendView:
		return 2 // bent, or flat again
	case demos.SumView:
		return shape.Widths()[len(shape.Hidden)] + 2 // each term, the bias, the squeeze
	default:
		return 0
	}
}

// pageAndCount returns the page or part that the current view is at, and how many it has.
func (l *Lab) pageAndCount() (page, count int) {
	if parts := l.focus.parts(l.setup.Network); parts > 0 || l.walk == nil {
		return l.focus.Part, parts
	}
	return l.focus.Page, len(l.walk.pages(l.focus))
}

// PagesLeft counts the pages of the walk or the view that are still to come.
func (l *Lab) PagesLeft() int {
	page, count := l.pageAndCount()
	if l.focus.View == demos.BendView { // its second page is only a way back
		return 0
	}
	return max(count-1-page, 0)
}

// Turn moves by some pages, and stops at the first and the last. It never trains.
func (l *Lab) Turn(by int) error {
	page, count := l.pageAndCount()
	return l.OpenPage(min(max(page+by, 0), count-1))
}

// OpenPage goes to a page of the current view, counting from 0.
func (l *Lab) OpenPage(page int) error {
	_, count := l.pageAndCount()
	switch {
	case count == 0:
		return ErrNoWalk
	case page < 0 || page >= count:
		return refusal.New(refusal.OutOfRange, "lab.noSuchPage", "last", count-1, "page", page)
	case l.focus.View == demos.NetworkView || l.focus.View == demos.MatricesView:
		l.openPage(page)
	default:
		l.focus.Part, l.focus.Cell, l.unsent.focus = page, nil, true
	}
	return nil
}

// ShowView changes the view. A walk goes on, and keeps its place in each notation, but gives way to an analysis.
func (l *Lab) ShowView(view string) error {
	if !slices.Contains(Views, view) {
		return refusal.New(refusal.OutOfRange, "lab.noSuchView", "view", i18n.Clip(view), "views", Views)
	}
	if view == demos.TruthView && !l.setup.HasTruthTable() {
		return refusal.New(refusal.OutOfRange, "lab.noTruthTable")
	}
	if demos.IsAnalysis(view) {
		l.EndWalk()
	}
	if view != demos.EvaluationView {
		l.focus.Of = ""
	}
	wasMatrices := l.focus.inMatrices()
	l.focus.View, l.focus.Part, l.focus.Cell, l.focus.ReturnTo, l.unsent.focus = view, 0, nil, "", true
	if l.walk != nil && l.focus.inMatrices() != wasMatrices {
		left := l.focus.Page
		l.beginWalk(l.walk, l.otherPage)
		l.otherPage = left
	}
	return nil
}

// IsShowing reports whether a view is the one on show.
func (l *Lab) IsShowing(view string) bool { return l.focus.View == view }

// CloseView leaves a view that has pages of its own for the one beneath it.
func (l *Lab) CloseView() {
	if l.focus.inMatrices() {
		_ = l.ShowView(demos.MatricesView)
	} else {
		_ = l.ShowView(demos.NetworkView)
	}
}

// PickPoint makes a point P, or with 0 leaves the choice to Step.
func (l *Lab) PickPoint(id int) error {
	if l.walk == nil || id == 0 {
		if _, err := l.Point(id); err != nil && id != 0 {
			return err
		}
	} else {
		if _, found := l.walk.points.find(id); !found {
			return refusal.New(refusal.NotFound, "lab.pointNotWalked")
		}
		w, err := moment{l.walk.setup, l.walk.state, l.walk.all}.walk(id)
		if err != nil {
			return err
		}
		l.beginWalk(w, l.focus.Page)
	}
	l.focus.Point, l.unsent.focus = id, true
	return nil
}

// FollowWeight is PickWeight for a weight that exists, and turns no page.
func (l *Lab) FollowWeight(index int) {
	focus := l.focus
	focus.Weight = index
	l.setFocus(focus)
}

// PickWeight chooses the weight that the walk spells out, by its place in a frame.
func (l *Lab) PickWeight(index int) error {
	if size := l.setup.Network.Size(); index < 0 || index >= size {
		return refusal.New(refusal.OutOfRange, "lab.noSuchWeight", "last", size-1, "weight", index)
	}
	if l.walk == nil {
		return ErrNoWalk
	}
	l.focus.Weight = index
	pages := l.walk.pages(l.focus)
	l.unsent.trace = l.unsent.trace || l.focus.inMatrices() // its pages follow the weight's layer
	// Its path is shown with its derivative. But a page that stands for a whole hidden
	// layer stays, and spells out the weight's neuron.
	page := pages[l.focus.Page]
	if !l.focus.inMatrices() && !slices.Contains([]string{averagePhase, updatePhase, epochPhase}, page.Phase) &&
		(page.Neuron >= 0 || page.Layer == len(l.setup.Network.Hidden)) {
		l.focus.Page = slices.IndexFunc(pages, func(p Page) bool { return p.Phase == derivativePhase })
	}
	l.openPage(l.focus.Page)
	return nil
}

// ShowRows chooses the first of the batch's points that the matrices show.
func (l *Lab) ShowRows(first int) error {
	if l.walk == nil {
		return ErrNoWalk
	}
	if size := len(l.walk.trace.Indices); first < 0 || first >= size {
		return refusal.New(refusal.OutOfRange, "lab.noSuchRow", "last", size-1, "row", first)
	}
	l.focus.Row, l.focus.Cell, l.unsent.focus, l.unsent.trace = first, nil, true, true
	return nil
}

// PointAtCell lights a cell of the matrix being worked out, or with no numbers none.
func (l *Lab) PointAtCell(cell []int) error {
	if len(cell) != 0 && (len(cell) != 2 || slices.Min(cell) < 0 || slices.Max(cell) >= widestSheet) {
		return refusal.New(refusal.OutOfRange, "lab.badCell", "last", widestSheet-1)
	}
	l.focus.Cell, l.unsent.focus = cell, true
	return nil
}

// CheckGradient returns the job that compares the walk's gradient with finite differences.
func (l *Lab) CheckGradient() (Job, error) {
	if l.walk == nil {
		return nil, ErrNoWalk
	}
	trace, chosen := l.walk.trace, l.focus.Weight
	return func(ctx context.Context) (func(), error) {
		check := &Check{Epsilon: nn.Epsilon}
		for k, nudge := range trace.Nudges(ctx) {
			check.Gap = max(check.Gap, Number(math.Abs(nudge.Slope()-trace.Gradient[k])))
			if k == chosen {
				check.Up, check.Down, check.Slope = Number(nudge.Up), Number(nudge.Down), Number(nudge.Slope())
			}
		}
		return func() { l.focus.Check, l.unsent.focus = check, true }, ctx.Err()
	}, nil
}
