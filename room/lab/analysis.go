package lab

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
)

// While the lab trains, screens get a fresh evaluation or fresh gradients once in so many frames.
const framesPerAnalysis = 3

// Analysis holds the numbers of the view on show. Each part is nil in any other view.
type Analysis struct {
	SurfaceNews
	Evaluation *Evaluation `json:"evaluation,omitempty"`
	Gradients  *Gradients  `json:"gradients,omitempty"`
}

// after returns what a screen holds once it has been told some news, in a view.
func (a Analysis) after(news Analysis, view string) Analysis {
	switch view {
	case demos.SurfaceView:
		return Analysis{SurfaceNews: a.SurfaceNews.after(news.SurfaceNews)}
	case demos.EvaluationView:
		return Analysis{Evaluation: cmp.Or(news.Evaluation, a.Evaluation)}
	case demos.GradientsView:
		return Analysis{Gradients: cmp.Or(news.Gradients, a.Gradients)}
	}
	return Analysis{}
}

// takeAnalysis measures the lab for the view on show, if what screens have of that is out of date.
func (l *Lab) takeAnalysis() Analysis {
	if news := l.takeSurface(); l.focus.View == demos.SurfaceView {
		return Analysis{SurfaceNews: news}
	}
	l.pace.sinceAnalysis += len(l.unsent.frames)
	hasWeights := slices.ContainsFunc(l.unsent.frames, func(f Frame) bool { return len(f.Weights) > 0 })
	if !l.unsent.focus && !l.unsent.setup && (!hasWeights || l.run.Running && l.pace.sinceAnalysis < framesPerAnalysis) {
		return Analysis{}
	}
	switch l.pace.sinceAnalysis = 0; l.focus.View {
	case demos.EvaluationView:
		return Analysis{Evaluation: l.evaluation()}
	case demos.GradientsView:
		return Analysis{Gradients: l.gradients()}
	}
	return Analysis{}
}

func (a Analysis) checkNumbers(setup demos.Setup) error {
	return cmp.Or(a.checkSurface(setup), a.Evaluation.check(setup), a.Gradients.check(setup))
}
