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

// Shapes are drawn on Playground's plot of ±6, and then scaled to the scene's.
const drawnReach = 6

// sampler holds what is needed to draw the k-th of n points. Its noise runs from 0 to 0.5.
type sampler struct {
	*rand.Rand
	k, n  int
	noise float64
}

func (d sampler) within(reach float64) float64 { return reach * (2*d.Float64() - 1) }

// along says how far a point is along its own class, since the two take turns.
func (d sampler) along() float64 { return float64(d.k/2) / float64((d.n+1)/2) }

var shapes = map[string]struct {
	title string
	draw  func(d sampler) nn.Example
}{
	"circle": {"A circle in a ring", func(d sampler) nn.Example {
		radius, angle := 2.5*d.Float64(), 2*math.Pi*d.Float64()
		if d.k%2 == 0 {
			radius = 3.5 + 0.6*radius
		}
		x1, x2 := radius*math.Cos(angle), radius*math.Sin(angle)
		return classPoint(x1, x2, math.Hypot(x1+d.within(5*d.noise), x2+d.within(5*d.noise)) < 2.5)
	}},
	"xor": {"XOR", func(d sampler) nn.Example {
		x1, x2 := d.within(5), d.within(5)
		x1, x2 = x1+math.Copysign(0.3, x1), x2+math.Copysign(0.3, x2)
		return classPoint(x1, x2, (x1+d.within(5*d.noise))*(x2+d.within(5*d.noise)) >= 0)
	}},
	"gauss": {"Two Gaussians", func(d sampler) nn.Example {
		centre, spread := float64(4*(d.k%2)-2), math.Sqrt(0.5+7*d.noise)
		return classPoint(centre+spread*d.NormFloat64(), centre+spread*d.NormFloat64(), d.k%2 == 1)
	}},
	"spiral": {"A spiral", func(d sampler) nn.Example {
		radius, angle := 5*d.along(), 2*math.Pi*(1.75*d.along()+float64(1-d.k%2)/2)
		return classPoint(radius*math.Sin(angle)+d.within(d.noise), radius*math.Cos(angle)+d.within(d.noise), d.k%2 == 1)
	}},
	"moons": {"Two moons", func(d sampler) nn.Example {
		side, angle, spread := float64(2*(d.k%2)-1), math.Pi*d.along(), 0.15+2.5*d.noise
		return classPoint(side*(3*math.Cos(angle)-1.5)+spread*d.NormFloat64(), side*(3*math.Sin(angle)-0.75)+spread*d.NormFloat64(), side > 0)
	}},
	"reg-plane": {"A sloping plane", func(d sampler) nn.Example {
		return regressionPoint(d, func(x1, x2 float64) float64 { return (x1 + x2) / 10 })
	}},
	"reg-gauss": {"Six hills and hollows", func(d sampler) nn.Example {
		return regressionPoint(d, func(x1, x2 float64) float64 {
			column := min(max(math.Round(x1/4), -1), 1)
			height := max(1-math.Hypot(x1-4*column, math.Abs(x2)-2.5)/2, 0)
			return math.Copysign(height, x2*(math.Abs(column)-0.5))
		})
	}},
}

func classPoint(x1, x2 float64, isBlue bool) nn.Example {
	if isBlue {
		return nn.Example{X1: x1, X2: x2, Y: 1}
	}
	return nn.Example{X1: x1, X2: x2}
}

func regressionPoint(d sampler, height func(x1, x2 float64) float64) nn.Example {
	x1, x2 := d.within(drawnReach), d.within(drawnReach)
	return nn.Example{X1: x1, X2: x2, Y: height(x1+d.within(drawnReach*d.noise), x2+d.within(drawnReach*d.noise))}
}

func (r Recipe) isRegression() bool { return r.Shape == "reg-plane" || r.Shape == "reg-gauss" }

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
	var points []nn.Example
	for ; len(points) < r.Count; d.k = len(points) {
		if p := shapes[r.Shape].draw(d); max(math.Abs(p.X1), math.Abs(p.X2)) <= drawnReach {
			points = append(points, nn.Example{X1: placed(p.X1), X2: placed(p.X2), Y: short(p.Y, 1)})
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

// Scene returns fresh points for a setup's network, whose output changes if they need that.
func (c RecipeChange) Scene(setup Setup) (Scene, error) {
	recipe := c.apply(*cmp.Or(setup.Recipe, &defaultRecipe))
	setup.Name, setup.Title, setup.Notes, setup.View = "", shapes[recipe.Shape].title, "", ""
	setup.Recipe, setup.Legend = &recipe, nil
	var change Settings
	switch {
	case recipe.isRegression():
		change.Output = new(nn.Linear)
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
