package lessons

import (
	"slices"

	"github.com/chalknet/chalknet/room/crowd"
	"github.com/chalknet/chalknet/room/protocol"
)

func trainWith(settings string) []string { return []string{"configure " + settings, "reset", "train"} }

// solutions has, by lesson and scene, the commands of one way to meet each goal.
var solutions = map[string]map[string][]string{
	"fit-a-curve": {
		"drag-the-line": {`setNeuron "layer":0,"neuron":0,"w":[0.85],"b":1.45`},
		"how-many":      trainWith(`"hidden":[3]`),
		"test-points":   append(trainWith(`"hidden":[3]`), "train", "train"),
	},
	"downhill": {
		"drag-the-dot":  {`setWeights "weights":[0,1],"values":[1.5,1]`},
		"choose-a-rate": trainWith(`"rate":3`),
		"compare":       trainWith(`"optimizer":"momentum","rate":10`),
	},
	"tiny-network": {
		"place-the-line": {`setNeuron "layer":0,"neuron":0,"w":[1,-1],"b":0.5`},
		"best-rate":      trainWith(`"rate":5`),
		"overfitting":    trainWith(`"hidden":[1]`),
	},
	"matrices": {
		"forward": {`setNeuron "layer":0,"neuron":0,"w":[6,0,-3]`},
		"speed":   trainWith(`"rate":10`),
	},
	"new-points": {
		"overfitting":   {"reset", `train "epochs":100`},
		"choose-lambda": trainWith(`"penaltyRate":0.01`),
	},
	"going-deep": {
		"experiment": trainWith(`"activation":"relu"`),
		"forecast":   trainWith(`"hidden":[6,6],"rate":0.1`),
	},
}

// claimsAlone holds what the words say of a class's work to the generated points and simulated students that take its place.
var claimsAlone = map[string]map[string]func(end protocol.View) bool{
	"fit-a-curve": {
		"draw-a-wave": func(end protocol.View) bool { return end.Class.Crowd.Points == crowd.Size && end.Frame.Cost < 0.05 },
		"how-many":    func(end protocol.View) bool { return len(end.Spread.Experiment.GroupsOf("layers")) == 8 },
	},
	"downhill": {
		"bowl": func(end protocol.View) bool { return end.Balls.Roll.Valleys[0].Arrived == crowd.Size+1 },
		"local-minimum": func(end protocol.View) bool {
			valleys := end.Balls.Roll.Valleys
			return len(valleys) == 2 && valleys[0].Arrived+valleys[1].Arrived == crowd.Size+1 && valleys[1].Cost < valleys[0].Cost
		},
		"choose-a-rate": func(end protocol.View) bool {
			rates := end.Spread.Experiment.GroupsOf("rate")
			isAtBottom := func(g protocol.Group) bool { return *g.Cost < 0.33 }
			return !isAtBottom(rates[0]) && slices.ContainsFunc(rates, isAtBottom) && !isAtBottom(rates[len(rates)-1])
		},
	},
	"tiny-network": {
		"starts": func(end protocol.View) bool {
			return end.Spread.Solved > 4 && end.Spread.Solved < crowd.Size-4 && end.Spread.Rank > 0
		},
		"ring-two":   func(end protocol.View) bool { return end.Frame.Correct < end.Frame.Total },
		"ring-three": func(end protocol.View) bool { return end.Frame.Correct == end.Frame.Total && end.Frame.Total > 100 },
	},
	"new-points": {
		"verdict": func(end protocol.View) bool {
			return end.Frame.Correct == 40 && end.Frame.HeldOutTotal == crowd.Size+1 && end.Frame.HeldOutCorrect <= crowd.Size-4
		},
	},
}
