package explore

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// choice is one value of a setting, as protocol.Group describes it.
type choice struct {
	value float64
	name  string
}

// choiceOf returns what a lab has for a setting, and false if that had no part in its result.
func choiceOf(setting string, t *trial) (choice, bool) {
	network, training := t.setup.Network, t.setup.Training
	var chosen choice
	switch setting {
	case "threshold": // the one setting that needs no training
		return choice{value: network.Cutoff()}, network.Output == nn.Sigmoid
	case "rate":
		chosen.value = training.Rate
	case "layers":
		widths := make([]string, len(network.Hidden))
		for k, neurons := range network.Hidden {
			widths[k], chosen.value = strconv.Itoa(neurons), chosen.value+float64(neurons)
		}
		chosen.name = strings.Join(widths, " + ")
	case "activation":
		chosen.name = string(network.Activation)
	case "scale":
		chosen = choice{t.setup.Scale(), cmp.Or(t.setup.Init, demos.GlorotInit)}
	case "optimizer":
		chosen.name = string(training.Optimizer)
	case "batch":
		if training.Batch < int(t.Frame.Total) {
			chosen.value = float64(training.Batch)
		}
	case "penalty":
		if training.Penalty != nn.NoPenalty && training.PenaltyRate > 0 {
			chosen = choice{training.PenaltyRate, string(training.Penalty)}
		}
	}
	return chosen, t.outcome != protocol.Untrained
}

// coarsenings returns ever rougher ways to tell a setting's values apart. Students can type any number.
func coarsenings(setting string) []func(choice) choice {
	rounding := func(round func(float64) float64) func(choice) choice {
		return func(c choice) choice { return choice{round(c.value), c.name} }
	}
	exact := func(c choice) choice { return c }
	switch setting {
	case "threshold":
		return []func(choice) choice{exact, rounding(func(v float64) float64 { return math.Round(20*v) / 20 })}
	case "layers":
		return []func(choice) choice{
			exact,
			func(c choice) choice { return choice{value: c.value} },
			func(c choice) choice { return choice{value: 4 * math.Ceil(c.value/4)} },
		}
	}
	toSteps := func(perDecade float64) func(choice) choice {
		return rounding(func(v float64) float64 {
			return lab.Rounded(math.Pow(10, math.Round(perDecade*math.Log10(v))/perDecade), 1)
		})
	}
	return []func(choice) choice{exact, toSteps(3), toSteps(2), toSteps(1)}
}

// groupBy returns a setting's values in order, and the trials that have each. If even the roughest are too many, the rarest are left out.
func groupBy(setting string, trials []*trial) (choices []choice, members map[choice][]*trial, isRounded bool) {
	for k, coarsen := range coarsenings(setting) {
		members, isRounded = map[choice][]*trial{}, k > 0
		for _, t := range trials {
			if chosen, counts := choiceOf(setting, t); counts {
				chosen = coarsen(chosen)
				members[chosen] = append(members[chosen], t)
			}
		}
		if len(members) <= protocol.MaxGroups {
			break
		}
	}
	// A batch of 0 is all the points, so it comes last.
	inOrder := func(a, b choice) int {
		if setting == "batch" && min(a.value, b.value) == 0 {
			a, b = b, a
		}
		return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.name, b.name))
	}
	choices = slices.SortedFunc(maps.Keys(members), func(a, b choice) int {
		return cmp.Or(cmp.Compare(len(members[b]), len(members[a])), inOrder(a, b))
	})
	choices = choices[:min(len(choices), protocol.MaxGroups)]
	slices.SortFunc(choices, inOrder)
	return choices, members, isRounded
}
