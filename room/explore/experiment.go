package explore

import (
	"cmp"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// Counting a lab's mistakes takes a pass over its points, so only so many labs stand for each threshold.
const labsPerThreshold = 5

// trial is one student's part in the experiment.
type trial struct {
	Standing
	groups map[string]uint8 // by setting
}

// experimentOf sets the labs, which come lowest cost first, against their settings.
func experimentOf(ranked []Standing, base demos.Setup) *protocol.Experiment {
	if len(ranked) == 0 {
		return nil
	}
	e := &protocol.Experiment{}
	trials := trialsOf(ranked, base, e)
	variety := map[string]int{}
	for _, setting := range demos.ExperimentSettings {
		axis := axisOf(setting, trials)
		e.Axes, variety[setting] = append(e.Axes, axis), varietyOf(axis)
	}
	slices.SortStableFunc(e.Axes, func(a, b protocol.ExperimentAxis) int { return cmp.Compare(variety[b.Setting], variety[a.Setting]) })
	if first := e.Axes[0].Setting; variety[first] > 0 {
		e.Against = first
	}
	for _, t := range evenly(trials, protocol.MaxDots) {
		dot := protocol.Dot{
			Student: uint16(t.Student), Outcome: t.outcome, Groups: []uint8{},
			Cost: protocol.ShortCost(t.Frame.Cost), TestCost: protocol.ShortCost(t.Frame.HeldOut),
		}
		for _, axis := range e.Axes {
			if variety[axis.Setting] > 0 {
				dot.Groups = append(dot.Groups, t.groups[axis.Setting])
			}
		}
		e.Dots = append(e.Dots, dot)
	}
	return e
}

// trialsOf returns the labs that can be compared, and counts every lab in the experiment.
func trialsOf(ranked []Standing, base demos.Setup, e *protocol.Experiment) (trials []*trial) {
	endings := map[int]int{}
	for _, standing := range ranked {
		t := &trial{standing, map[string]uint8{}}
		if t.HasOtherPoints || !costsAlike(t.setup, base) {
			e.Incomparable++
			continue
		}
		if t.outcome == protocol.Finished {
			epoch := t.plannedEpochs
			if endings[epoch]++; cmp.Or(cmp.Compare(endings[epoch], endings[e.Epochs]), cmp.Compare(e.Epochs, epoch)) > 0 {
				e.Epochs = epoch
			}
		}
		trials, e.HasTest = append(trials, t), t.Frame.HeldOutTotal > 0
	}
	counts := [...]*int{protocol.Finished: &e.Finished, protocol.Uneven: &e.Uneven, protocol.Training: &e.Training, protocol.Diverged: &e.Diverged, protocol.Untrained: &e.Untrained}
	for _, t := range trials {
		if t.outcome == protocol.Finished && t.plannedEpochs != e.Epochs {
			t.outcome = protocol.Uneven
		}
		*counts[t.outcome]++
	}
	return trials
}

func costsAlike(a, b demos.Setup) bool {
	return a.Training.Loss == b.Training.Loss && a.Training.Reduction == b.Training.Reduction && a.Network.Classes() == b.Network.Classes() &&
		(a.Training.Loss == nn.CrossEntropy || a.Network.Output == b.Network.Output)
}

// varietyOf counts the labs that did not make the commonest choice.
func varietyOf(axis protocol.ExperimentAxis) int {
	all, most := 0, 0
	for _, group := range axis.Groups {
		all, most = all+group.Labs, max(most, group.Labs)
	}
	return all - most
}

// axisOf groups the trials by a setting, and tells each its group.
func axisOf(setting string, trials []*trial) protocol.ExperimentAxis {
	choices, members, isRounded := groupBy(setting, trials)
	axis := protocol.ExperimentAxis{Setting: setting, Groups: []protocol.Group{}, Rounded: isRounded}
	for _, t := range trials {
		t.groups[setting] = protocol.NoGroup
	}
	for k, chosen := range choices {
		group := protocol.Group{Value: chosen.value, Name: chosen.name, Labs: len(members[chosen])}
		var costs, testCosts []float64
		for _, t := range members[chosen] {
			t.groups[setting] = uint8(k)
			if frame := t.Frame; t.outcome == protocol.Diverged {
				group.Diverged++
			} else if t.outcome == protocol.Finished {
				if costs = append(costs, float64(frame.Cost)); frame.HeldOutTotal > 0 {
					testCosts = append(testCosts, float64(frame.HeldOut))
				}
			}
		}
		group.Cost, group.TestCost = median(costs), median(testCosts)
		if setting == "threshold" {
			group.Misses, group.FalseAlarms = medianMistakes(members[chosen])
		}
		axis.Groups = append(axis.Groups, group)
	}
	return axis
}

func medianMistakes(trials []*trial) (misses, falseAlarms *float64) {
	var missed, alarmed []float64
	for _, t := range evenly(trials, labsPerThreshold) {
		confusion := t.confusion()
		missed, alarmed = append(missed, float64(confusion[1][0])), append(alarmed, float64(confusion[0][1]))
	}
	return median(missed), median(alarmed)
}

// median has four digits, and is nil for no values. It sorts them.
func median(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	return new(min(lab.Rounded((values[(len(values)-1)/2]+values[len(values)/2])/2, 4), math.MaxFloat32))
}
