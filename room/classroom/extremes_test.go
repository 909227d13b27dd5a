package classroom

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

var extremeScenes = []string{
	`{"data":{"points":[[0.5,1]]},"network":{"features":["x1"],"hidden":[],"output":"linear","bias":false}}`,
	`{"data":{"points":[[0,0]]},"network":{"features":["x1"],"hidden":[],"output":"linear"}}`,
	`{"data":{"points":[[1e9,-1e9,1],[-1e9,1e9,1],[0,0,0]]},"network":{"features":["x1*x2"],"hidden":[2,2,2,2,2,2],"activation":"linear","initScale":1000}}`,
	`{"data":{"points":[[0.1,0.2,1],[0.3,0.1,1]]},"network":{"hidden":[],"bias":false}}`,
	`{"data":{"generate":{"shape":"three-clusters","count":10}},"network":{"hidden":[2],"output":"softmax"}}`,
	`{}`,
}

var extremeCommands = func() []string {
	commands := []string{
		`"type":"train","epochs":12`, `"type":"train","epochs":12`, `"type":"train","epochs":12`, step, reset, undo, redo, pinRun, `"type":"unpinRun","pin":0`,
		`"type":"rewind","epoch":1`, `"type":"clearPoints"`, addBlue, wantBalls, drop(0.5, 0.5), drop(0, 0), `"type":"setRules","task":"test-points"`,
		`"type":"setWeights","weights":[0],"values":[1e9]`, `"type":"setWeights","weights":[0,1],"values":[-1e9,1e-300]`,
	}
	for _, view := range []string{"surface", "surface", "surface", "evaluation", "gradients", "network"} {
		commands = append(commands, fmt.Sprintf(`"type":"focus","view":%q`, view))
	}
	for _, settings := range []string{
		`"rate":1000`, `"rate":1000`, `"initScale":1000`, `"initScale":0.001`, `"init":"zero"`, `"threshold":0`, `"threshold":1`, `"output":"linear"`, `"output":"tanh"`,
		`"output":"sigmoid"`, `"activation":"relu"`, `"activation":"linear"`, `"activation":"tanh"`, `"hidden":[]`, `"hidden":[1,1,1,1,1,1]`, `"optimizer":"adam"`, `"optimizer":"momentum"`,
		`"penalty":"l2","penaltyRate":1000`, `"reduction":"sum"`, `"heldOutShare":0.5`, `"surface":{}`, `"surface":{"weights":[0]}`, `"surface":{"weights":[3,0]}`,
		`"surface":{"x":[-1e9,1e9]}`, `"surface":{"x":[0,0.001],"y":[999999999,1e9]}`,
	} {
		commands = append(commands, `"type":"configure",`+settings)
	}
	return commands
}()

// Each commit encodes what screens get, which panics on NaN, and holds it to the checks of an upload.
func TestExtremeLabsKeepEveryAnalysisFiniteAndTheirOwn(t *testing.T) {
	for seed := range *walks {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			dice, log := rand.New(rand.NewPCG(uint64(seed), 18)), []string{}
			c := newLecture(withLog{t, &log}, extremeScenes[seed%len(extremeScenes)], ``)
			for range 40 {
				if dice.IntN(8) == 0 {
					log = append(log, "restart")
					c.restart()
				}
				command := extremeCommands[dice.IntN(len(extremeCommands))]
				log = append(log, command)
				_ = c.try(c.teacher, "%s", command) // many do not suit the lab
				c.finishRun()
				c.lab.CatchUpSurface(t.Context())
				c.commit(false)
				c.checkAnalysis()
			}
		})
	}
}

func (c *lecture) checkAnalysis() {
	view, state := &c.view.View, c.lab.Save().State
	protocol.Line(lab.Evaluate(view, state))
	if g := view.Gradients; g != nil && (len(g.Layers) > 0) != (view.Frame.Total > 0) {
		c.t.Fatalf("%d points have the gradients %s", view.Frame.Total, protocol.Line(g))
	}
	if c.lab.WantsSurface() {
		c.t.Fatalf("the surface %+v would be computed for ever", view.Surface.Window)
	}
	if view.Track != nil && view.Surface.Side > 0 && view.Track.At[0] != view.Frame.Weights[view.Surface.Weights[0]] {
		c.t.Fatalf("the dot is at %v, and the weights are %v", view.Track.At, view.Frame.Weights)
	}
}
