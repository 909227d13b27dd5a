package demos

import "slices"

// The views of a lab.
const (
	NetworkView  = "network"
	SumView      = "sum"
	MatricesView = "matrices"
	BendView     = "bend"
	// These two lie over the matrices, and keep the walk's page. No scene opens in them.
	TruthView = "truth"
	GuideView = "guide"

	SurfaceView    = "surface"
	EvaluationView = "evaluation"
	GradientsView  = "gradients"
	CompareView    = "compare"
)

var (
	// AnalysisViews are charts that stand beside the plot, and follow training.
	AnalysisViews = []string{SurfaceView, EvaluationView, GradientsView, CompareView}
	// OpeningViews are those that a scene can open in.
	OpeningViews = slices.Concat([]string{NetworkView, SumView, MatricesView, BendView}, AnalysisViews)
)

// IsAnalysis reports whether a view is one of the AnalysisViews.
func IsAnalysis(view string) bool { return slices.Contains(AnalysisViews, view) }

// ExperimentSettings lists what the students' results can be plotted against, by the name of its control.
var ExperimentSettings = []string{"rate", "layers", "activation", "scale", "optimizer", "batch", "penalty", "threshold"}

// NoSetting asks for the distribution of the results, even if students have chosen different settings.
const NoSetting = "none"

// CheckAgainst reports a setting that results cannot be plotted against. If it is empty, screens choose.
func CheckAgainst(setting string) error {
	if setting == "" || setting == NoSetting {
		return nil
	}
	return oneOf("against", setting, ExperimentSettings...)
}
