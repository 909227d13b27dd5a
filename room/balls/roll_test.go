package balls

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	twoValleys = `"data":{"generate":{"shape":"line","count":40}},"network":{"features":["x1"],"hidden":[1],"activation":"tanh","output":"linear","bias":false}`
	lineFit    = `"data":{"generate":{"shape":"line","count":40}},"network":{"features":["x1"],"hidden":[],"output":"linear"}`
)

var square = lab.Window{Weights: []int{0, 1}, X: []float64{-3, 3}, Y: []float64{-3, 3}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sceneOf(network, training string) demos.Scene {
	return must(demos.Resolve(fmt.Appendf(nil, `{%s,"training":{%s}}`, network, training)))
}

func scattered(count int) protocol.BallStarts {
	dice, starts := rand.New(rand.NewPCG(1, 2)), protocol.BallStarts{}
	for id := range count {
		starts[id+1] = [2]float64{6*dice.Float64() - 3, 6*dice.Float64() - 3}
	}
	return starts
}

// rolled passes the roll through JSON, as screens get it.
func rolled(t *testing.T, scene demos.Scene, window lab.Window, starts protocol.BallStarts, epochs int) *protocol.Roll {
	t.Helper()
	roll := must(must(NewPlan(lab.New(scene), window, starts, 0, epochs)).Run(t.Context()))
	var received *protocol.Roll
	if err := json.Unmarshal(protocol.Line(roll), &received); err != nil || !reflect.DeepEqual(received, roll) {
		t.Fatalf("the roll changed on its way: %v", err)
	}
	return received
}

func TestPathsAreThoseOfPlainTraining(t *testing.T) {
	for _, training := range []string{`"rate":0.3`, `"rate":0.1,"optimizer":"momentum","batch":7,"shuffle":true`, `"rate":0.1,"optimizer":"adam","penalty":"l2","penaltyRate":0.01`} {
		scene, starts := sceneOf(twoValleys, training), scattered(8)
		roll := rolled(t, scene, square, starts, 60)
		for _, path := range roll.Paths {
			start := starts[path.ID]
			trainer := nn.NewTrainer(scene.Network, scene.Training, scene.Seed, nn.State{Weights: start[:]})
			trainer.SetExamples(scene.Points)
			for k := 1; k < len(path.Corners); k++ {
				from, to := path.Corners[k-1], path.Corners[k]
				for trainer.State().Epoch < to.Epoch {
					must(0, trainer.Epoch())
					state := trainer.State()
					share := float64(state.Epoch-from.Epoch) / float64(to.Epoch-from.Epoch)
					x, y := float64(from.X)+share*float64(to.X-from.X), float64(from.Y)+share*float64(to.Y-from.Y)
					miss := math.Hypot((state.Weights[0]+3)/6*protocol.RollScale-x, (state.Weights[1]+3)/6*protocol.RollScale-y)
					if miss > tolerance*timingSlack+1 || share == 1 && miss > 1 {
						t.Fatalf("with %s, ball %d is drawn %.1f from where it is at epoch %d", training, path.ID, miss, state.Epoch)
					}
				}
			}
			if trainer.State().Epoch != 60 || path.Cost != float32(trainer.Score().Cost) {
				t.Errorf("with %s, ball %d ends at cost %v, want %v", training, path.ID, path.Cost, trainer.Score().Cost)
			}
		}
	}
}

// With the slope held, squared error is a parabola in the bias, so each step takes a share η of the way to its lowest point.
func TestTheOtherWeightsAreHeld(t *testing.T) {
	scene := sceneOf(lineFit, `"rate":0.5`)
	slope, best := scene.Start()[0], 0.0
	for _, point := range scene.Points {
		best += (point.Y - slope*point.X1) / float64(len(scene.Points))
	}
	roll := rolled(t, scene, lab.Window{Weights: []int{1}, X: square.X}, protocol.BallStarts{1: {2, 0}}, 3)
	corners, want := roll.Paths[0].Corners, roll.CornerAt(3, [2]float64{best + (2-best)/8, 0})
	if corners[len(corners)-1] != want || len(roll.Valleys) != 1 || math.Abs(float64(roll.Valleys[0].X)-best) > 0.005 || roll.Valleys[0].Arrived != 0 {
		t.Errorf("got %v and %+v, want it to end at %v, short of the bottom at %v", corners, roll.Valleys, want, best)
	}
}

func TestAHallEndsInTwoValleysAndCostsLittleToSend(t *testing.T) {
	starts := scattered(300)
	starts[-1] = [2]float64{0, 0} // on the saddle, where there is no gradient
	for _, epochs := range []int{3, 200} {
		roll := rolled(t, sceneOf(twoValleys, `"rate":0.5`), square, starts, epochs)
		size := len(protocol.Line(roll))
		t.Logf("%d epochs: %d bytes, pace %v, %+v, %d flat, %d outside", epochs, size, roll.Pace, roll.Valleys, roll.Flat, roll.Outside)
		if len(roll.Valleys) != 2 || size > 30_000 {
			t.Fatalf("%d bytes, with the valleys %+v", size, roll.Valleys)
		}
		left, right := roll.Valleys[0], roll.Valleys[1]
		// tanh is odd, so the valleys mirror each other.
		if left.X >= 0 || left.Y*right.Y >= 0 || math.Abs(float64(left.Cost/right.Cost)-1) > 0.02 || min(left.Balls, right.Balls) < 120 || roll.Paths[0].Valley != protocol.EndedFlat {
			t.Errorf("after %d epochs the valleys are %+v, and the ball on the saddle is in %d", epochs, roll.Valleys, roll.Paths[0].Valley)
		}
		if share := float64(left.Arrived+right.Arrived) / 300; (share > 0.5) != (epochs == 200) {
			t.Errorf("after %d epochs %.2f of them have arrived", epochs, share)
		}
	}
}

func TestAFewBallsFarApartInABentValleyShareIt(t *testing.T) {
	for _, network := range []string{twoValleys, strings.Replace(twoValleys, "tanh", "linear", 1)} { // the second has a level floor
		starts := protocol.BallStarts{1: {3, 0.5}, 2: {0.2, 2.9}, 3: {1, 1}, 4: {-3, -0.5}, 5: {-0.2, -2.9}}
		if roll := rolled(t, sceneOf(network, `"rate":0.2`), square, starts, 30); len(roll.Valleys) != 2 || roll.Valleys[1].Balls != 3 {
			t.Errorf("got %+v", roll.Valleys)
		}
	}
}

func TestBallsThatFlyOffAreCountedAndCutShort(t *testing.T) {
	scene := sceneOf(lineFit, `"rate":3`) // the bias overshoots twice as far each time
	for epochs, want := range map[int][2]int{20: {40, 0}, 200: {0, 40}} {
		roll := rolled(t, scene, square, scattered(40), epochs)
		streaks := slices.ContainsFunc(roll.Paths, func(p protocol.BallPath) bool { return len(p.Corners) > 15 })
		if [2]int{roll.Outside, roll.Diverged} != want || len(roll.Valleys) > 0 || streaks {
			t.Errorf("after %d epochs got %s", epochs, protocol.Line(roll))
		}
	}
	// At η = 2 they bounce between two places for ever.
	roll := rolled(t, sceneOf(lineFit, `"rate":2`), square, scattered(300), 100)
	if size := len(protocol.Line(roll)); size > 100_000 {
		t.Errorf("300 zigzags take %d bytes", size)
	}
}

func TestTooMuchWorkIsCutOrRefusedBeforeItBegins(t *testing.T) {
	many := `"data":{"generate":{"shape":"xor","count":5000}},"network":{"hidden":[8,8]}`
	if _, err := NewPlan(lab.New(sceneOf(many, ``)), square, scattered(1000), 0, demos.MaxEpochs); refusal.From(err).Key != "balls.tooMuchWork" {
		t.Errorf("got %v", err)
	}
	small := lab.New(sceneOf(twoValleys, ``))
	plan := must(NewPlan(small, square, scattered(1000), 0, demos.MaxEpochs))
	if !plan.roll.IsCut || plan.roll.Epochs < 500 || plan.roll.Epochs > 5000 {
		t.Errorf("got %+v", plan.roll)
	}
	if _, err := NewPlan(small, square, scattered(1000), plan.roll.Epochs, 1); refusal.From(err).Key != "balls.noFurther" {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := plan.Run(ctx); err == nil {
		t.Error("it went on after its room had stopped")
	}
}

func BenchmarkRoll(b *testing.B) {
	for name, epochs := range map[string]int{"200 epochs": 200, "the most allowed": demos.MaxEpochs} {
		b.Run(name, func(b *testing.B) {
			experiment, starts := lab.New(sceneOf(twoValleys, `"rate":0.5`)), scattered(300)
			for b.Loop() {
				must(must(NewPlan(experiment, square, starts, 0, epochs)).Run(b.Context()))
			}
		})
	}
}

func TestSharedPathsAreThoseThatEachRoomWouldWorkOut(t *testing.T) {
	starts := scattered(6)
	for k, training := range []string{`"rate":0.3`, `"rate":0.3`, `"rate":0.1`} {
		scene := sceneOf(twoValleys, training)
		starts[1] = [2]float64{float64(k), 1}
		plan := must(NewPlan(lab.New(scene), square, starts, 0, 60))
		plan.Share(func(id int) bool { return id > 1 })
		if !reflect.DeepEqual(must(plan.Run(t.Context())), rolled(t, scene, square, starts, 60)) {
			t.Errorf("room %d gets another roll by sharing", k+1)
		}
	}
}
