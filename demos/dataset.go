package demos

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
)

// Recipe names a set of generated points. Stored scenes hold only the recipe, so
// what it generates must never change.
type Recipe struct {
	Shape string  `json:"shape"`
	Count int     `json:"count"`
	Noise float64 `json:"noise"` // from 0 to 50, as in TensorFlow Playground
	Seed  int64   `json:"seed"`
}

// RecipeChange lists changes to a recipe. A nil field stays as it is.
type RecipeChange struct {
	Shape *string           `json:"shape"`
	Count *strictjson.Whole `json:"count"`
	Noise *float64          `json:"noise"`
	Seed  *strictjson.Whole `json:"seed"`
}

// DefaultCount is the number of points generated unless a recipe says otherwise.
const DefaultCount = 200

var defaultRecipe = Recipe{Shape: "circle", Count: DefaultCount, Seed: 1}

// The limits of a recipe. Its count is also at most MaxPoints.
const (
	MinCount = 2
	MaxNoise = 50
)

// classes counts those of the points, with 0 where their labels are numbers.
func (r Recipe) classes() int { return shapes[r.Shape].classes }

func (r Recipe) check() error {
	switch {
	case r.Count < MinCount || r.Count > MaxPoints:
		return outOfRange("data.generate.count", MinCount, MaxPoints, r.Count)
	case r.Noise < 0 || r.Noise > MaxNoise:
		return outOfRange("data.generate.noise", 0, MaxNoise, r.Noise)
	}
	return oneOf("data.generate.shape", r.Shape, slices.Sorted(maps.Keys(shapes))...)
}

func (r Recipe) points(setup Setup) []nn.Example {
	d := sampler{Rand: rand.New(rand.NewPCG(uint64(r.Seed), 0)), n: r.Count, noise: r.Noise / 100}
	low, high := setup.Range[0], setup.Range[1]
	short := func(x, unit float64) float64 {
		steps := math.Pow(10, 3-math.Floor(math.Log10(unit)))
		return math.Round(x*steps)/steps + 0 // adding 0 turns −0 into 0
	}
	placed := func(x float64) float64 {
		return min(max(short(low+(high-low)*(x/drawnReach+1)/2, high-low), low), high)
	}
	label := func(y float64) float64 {
		if shapes[r.Shape].isCurve { // its labels run up the plot, and would look flat on a wider range
			return short((high+low)/2+(high-low)/2*y, high-low)
		}
		return short(y, 1)
	}
	var points []nn.Example
	for ; len(points) < r.Count; d.k = len(points) {
		if p := shapes[r.Shape].draw(d); max(math.Abs(p.X1), math.Abs(p.X2)) <= drawnReach {
			points = append(points, nn.Example{X1: placed(p.X1), X2: placed(p.X2), Y: label(p.Y)})
		}
		if setup.HasX3 && len(points) > 0 {
			points[len(points)-1].X3 = 1
		}
	}
	return points
}

func (c RecipeChange) apply(r Recipe) Recipe {
	return Recipe{
		Shape: *cmp.Or(c.Shape, &r.Shape), Noise: *cmp.Or(c.Noise, &r.Noise),
		Count: int(*cmp.Or(c.Count, new(strictjson.Whole(r.Count)))), Seed: int64(*cmp.Or(c.Seed, new(strictjson.Whole(r.Seed)))),
	}
}

// Controls returns those that the change uses.
func (c RecipeChange) Controls() Controls {
	if c == (RecipeChange{Noise: c.Noise}) && c.Noise != nil {
		return NoiseControl
	}
	if c.Noise != nil {
		return NoiseControl | DatasetControl
	}
	return DatasetControl
}

// Scene returns fresh points for a setup's network, whose inputs and output change if they need that.
func (c RecipeChange) Scene(setup Setup) (Scene, error) {
	recipe := c.apply(*cmp.Or(setup.Recipe, &defaultRecipe))
	setup.Name, setup.Title, setup.Notes, setup.View = "", shapes[recipe.Shape].title, "", ""
	setup.Recipe, setup.Legend = &recipe, nil
	var change Settings
	switch isCurve := shapes[recipe.Shape].isCurve; {
	case isCurve && !setup.IsCurve():
		change.Features = []nn.Feature{nn.X1}
	case !isCurve && setup.IsCurve():
		change.Features = []nn.Feature{nn.X1, nn.X2}
	}
	switch classes := recipe.classes(); {
	case classes == 0:
		change.Output = new(nn.Linear)
	case classes > 2:
		change.Output, change.Classes = new(nn.Softmax), new(strictjson.Whole(classes))
	case setup.Network.Output == nn.Linear && setup.Init == UniformInit:
		change.Output = new(nn.Tanh) // which suits the learning rate of a Playground link
	case setup.Network.Classes() != 2:
		change.Output = new(nn.Sigmoid)
	}
	setup, err := change.Apply(setup)
	if err != nil {
		return Scene{}, err
	}
	scene := Scene{Setup: setup, Points: recipe.points(setup)}
	scene.splitHeldOut()
	return scene, nil
}

// Deal says which of n points to hold out. A larger share holds out the same ones and more.
func Deal(n int, share float64) []bool {
	held := make([]bool, n)
	for _, k := range rand.New(rand.NewPCG(1, 1)).Perm(n)[:max(min(int(math.Round(share*float64(n))), n-1), 0)] {
		held[k] = true
	}
	return held
}

// splitHeldOut holds out the scene's share of its points, unless it lists those itself.
func (s *Scene) splitHeldOut() {
	if len(s.HeldOut) > 0 || s.HeldOutShare == 0 {
		return
	}
	all := s.Points
	s.Points = nil
	for k, isHeld := range Deal(len(all), s.HeldOutShare) {
		if isHeld {
			s.HeldOut = append(s.HeldOut, all[k])
		} else {
			s.Points = append(s.Points, all[k])
		}
	}
}
