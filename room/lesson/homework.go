package lesson

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
)

// Secrets says which of a lesson's scenes could give away the answers to which questions. Scenes are counted from 1.
// Each list has a row for each scene.
type Secrets struct {
	// ShownBy lists the earlier questions whose runs a scene begins with, in its weights or its pins.
	ShownBy [][]int
	// FoundBy lists the other questions that training or stepping in a scene would answer, since they are about the same network.
	FoundBy [][]int
}

// IsAnsweredByAction reports whether a scene asks a graded question, and then shows its answer in the lab.
func IsAnsweredByAction(part demos.Part) bool { return part.HasGradedQuestion() && part.Action != "" }

// SecretsOf follows each lab through the scenes that carry on from it.
func SecretsOf(l *demos.Lesson) Secrets {
	secrets := Secrets{make([][]int, len(l.Parts)), make([][]int, len(l.Parts))}
	var inWeights, inPins []int
	// A network is known by the number of the first scene that has it.
	network, networks, questions := 0, make([]int, len(l.Parts)), map[int][]int{}
	for k, part := range l.Parts {
		if !part.HasLab() {
			continue
		}
		if part.Scene != nil {
			inWeights, inPins, network = nil, nil, firstWithNetworkOf(l, part)
		} else if part.Pin {
			inPins = slices.Concat(inPins, inWeights)
		}
		if changesTraining(part) {
			network = k + 1
			if part.Reset || part.Settings.Hidden != nil || part.Settings.Features != nil {
				inWeights = nil
			}
		}
		network = cmp.Or(network, k+1)
		secrets.ShownBy[k], networks[k] = slices.Concat(inPins, inWeights), network
		if IsAnsweredByAction(part) {
			inWeights, questions[network] = append(inWeights, k+1), append(questions[network], k+1)
		}
	}
	for k, network := range networks {
		secrets.FoundBy[k] = questions[network]
	}
	return secrets
}

func changesTraining(part demos.Part) bool {
	return part.Settings.Controls()&^(demos.ViewControl|demos.DisplayControl|demos.ThresholdControl) != 0
}

func firstWithNetworkOf(l *demos.Lesson, part demos.Part) int {
	b := part.Scene
	return 1 + slices.IndexFunc(l.Parts, func(other demos.Part) bool {
		a := other.Scene
		return a == b || a != nil && !changesTraining(other) && a.Seed == b.Seed && a.Training == b.Training && a.Network.Equal(b.Network) &&
			slices.Equal(a.Weights, b.Weights) && reflect.DeepEqual(a.Points, b.Points)
	})
}

// ReplayControls are those that let a learner run a scene's network again.
const ReplayControls = demos.TrainControl | demos.StepControl | demos.ResetControl

// HomeworkControls returns the controls that a scene is written to give a learner. If it is only there to be watched, it reports false.
func HomeworkControls(l *demos.Lesson, scene int) (_ demos.Controls, isForUse bool) {
	part, usual := l.Parts[scene-1], demos.DefaultControls
	if part.Goal != nil {
		if usual |= demos.StepControl; *part.Mode != demos.Explore {
			usual = ReplayControls | demos.RateControl
		} else if part.Goal.Epochs != nil {
			usual &^= demos.HandControl
		}
	}
	controls := RulesOf(l, scene, Rules{Controls: usual}).Controls
	// A goal needs some way to change what the network says.
	if part.Goal != nil && controls&(demos.TrainControl|demos.StepControl|demos.HandControl|demos.ThresholdControl) == 0 {
		controls |= ReplayControls
	}
	// Starting afresh would bring back a run that has used up the goal's epochs.
	if part.Goal != nil && part.Goal.Epochs != nil && part.TrainedTo >= *part.Goal.Epochs {
		controls |= demos.ResetControl
	}
	return controls, part.Goal != nil || part.Controls != nil || *part.Mode == demos.Explore
}
