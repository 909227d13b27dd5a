package demos

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/nn"
)

func generated(t *testing.T, shape string, noise, seed int) []nn.Example {
	t.Helper()
	output := nn.Linear
	if shapes[shape].classes > 2 {
		output = nn.Softmax
	}
	scene, err := Parse(fmt.Appendf(nil,
		`{"data":{"range":[-6,6],"generate":{"shape":%q,"count":500,"noise":%d,"seed":%d}},"network":{"output":%q}}`, shape, noise, seed, output))
	if err != nil || len(scene.Points) != 500 {
		t.Fatalf("%s: %d points, %v", shape, len(scene.Points), err)
	}
	return scene.Points
}

func TestEachDatasetHasItsShapeUntilNoiseBlursIt(t *testing.T) {
	for shape, fits := range map[string]func(p nn.Example, radius, side float64) bool{
		"circle": func(p nn.Example, r, _ float64) bool { return p.Y == 1 && r < 2.51 || p.Y == 0 && r > 3.49 && r < 5.01 },
		"xor":    func(p nn.Example, _, side float64) bool { return side*p.X1*p.X2 >= 0.09 },
		"gauss":  func(p nn.Example, _, side float64) bool { return math.Hypot(p.X1-2*side, p.X2-2*side) < 3.2 },
		"spiral": func(p nn.Example, r, side float64) bool {
			return math.Hypot(side*p.X1-r*math.Sin(0.7*math.Pi*r), side*p.X2-r*math.Cos(0.7*math.Pi*r)) < 0.1
		},
		"moons": func(p nn.Example, _, side float64) bool {
			return math.Abs(math.Hypot(side*p.X1+1.5, side*p.X2+0.75)-3) < 0.7
		},
		"reg-plane": func(p nn.Example, _, _ float64) bool { return math.Abs(p.Y-(p.X1+p.X2)/10) < 0.003 },
		"reg-gauss": func(p nn.Example, _, _ float64) bool {
			height := 0.0
			for k, x1 := range []float64{-4, 0, 4, -4, 0, 4} {
				height += float64(1-k%2*2) * max(1-math.Hypot(p.X1-x1, p.X2-2.5+5*float64(k/3))/2, 0)
			}
			return math.Abs(p.Y-height) < 0.01
		},
	} {
		strays := func(p nn.Example) bool { return !fits(p, math.Hypot(p.X1, p.X2), 2*p.Y-1) }
		if k := slices.IndexFunc(generated(t, shape, 0, 1), strays); k >= 0 {
			t.Errorf("%s has the point %v", shape, generated(t, shape, 0, 1)[k])
		}
		if noisy := generated(t, shape, 50, 1); !slices.ContainsFunc(noisy, strays) || slices.Equal(noisy, generated(t, shape, 50, 2)) {
			t.Errorf("noise or the seed does nothing to %s", shape)
		}
	}
}
