package demos

import (
	"math"
	"math/rand/v2"

	"github.com/chalknet/chalknet/nn"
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

type shape struct {
	title   string
	classes int // 0 where the labels are numbers
	// isCurve says that the label depends on x1 alone.
	isCurve bool
	draw    func(d sampler) nn.Example
}

var shapes = map[string]shape{
	"circle": {title: "A circle in a ring", classes: 2, draw: func(d sampler) nn.Example {
		radius, angle := 2.5*d.Float64(), 2*math.Pi*d.Float64()
		if d.k%2 == 0 {
			radius = 3.5 + 0.6*radius
		}
		x1, x2 := radius*math.Cos(angle), radius*math.Sin(angle)
		return classPoint(x1, x2, math.Hypot(x1+d.within(5*d.noise), x2+d.within(5*d.noise)) < 2.5)
	}},
	"xor": {title: "XOR", classes: 2, draw: func(d sampler) nn.Example {
		x1, x2 := d.within(5), d.within(5)
		x1, x2 = x1+math.Copysign(0.3, x1), x2+math.Copysign(0.3, x2)
		return classPoint(x1, x2, (x1+d.within(5*d.noise))*(x2+d.within(5*d.noise)) >= 0)
	}},
	"gauss": {title: "Two Gaussians", classes: 2, draw: func(d sampler) nn.Example {
		centre, spread := float64(4*(d.k%2)-2), math.Sqrt(0.5+7*d.noise)
		return classPoint(centre+spread*d.NormFloat64(), centre+spread*d.NormFloat64(), d.k%2 == 1)
	}},
	"spiral": {title: "A spiral", classes: 2, draw: func(d sampler) nn.Example {
		radius, angle := 5*d.along(), 2*math.Pi*(1.75*d.along()+float64(1-d.k%2)/2)
		return classPoint(radius*math.Sin(angle)+d.within(d.noise), radius*math.Cos(angle)+d.within(d.noise), d.k%2 == 1)
	}},
	"moons": {title: "Two moons", classes: 2, draw: func(d sampler) nn.Example {
		side, angle, spread := float64(2*(d.k%2)-1), math.Pi*d.along(), 0.15+2.5*d.noise
		return classPoint(side*(3*math.Cos(angle)-1.5)+spread*d.NormFloat64(), side*(3*math.Sin(angle)-0.75)+spread*d.NormFloat64(), side > 0)
	}},
	"reg-plane": {title: "A sloping plane", draw: func(d sampler) nn.Example {
		return regressionPoint(d, func(x1, x2 float64) float64 { return (x1 + x2) / 10 })
	}},
	"reg-gauss": {title: "Six hills and hollows", draw: func(d sampler) nn.Example {
		return regressionPoint(d, func(x1, x2 float64) float64 {
			column := min(max(math.Round(x1/4), -1), 1)
			height := max(1-math.Hypot(x1-4*column, math.Abs(x2)-2.5)/2, 0)
			return math.Copysign(height, x2*(math.Abs(column)-0.5))
		})
	}},
	"three-clusters": {title: "Three clusters", classes: 3, draw: func(d sampler) nn.Example { return clusterPoint(d, 3) }},
	"four-clusters":  {title: "Four clusters", classes: 4, draw: func(d sampler) nn.Example { return clusterPoint(d, 4) }},
	"three-spirals": {title: "Three spiral arms", classes: 3, draw: func(d sampler) nn.Example {
		class, along := d.k%3, float64(d.k/3)/float64((d.n+2)/3)
		radius, angle, spread := 0.6+4.6*along, 2*math.Pi*(0.6*along+float64(class)/3), 0.12+2*d.noise
		return nn.Example{X1: radius*math.Cos(angle) + spread*d.NormFloat64(), X2: radius*math.Sin(angle) + spread*d.NormFloat64(), Y: float64(class)}
	}},
	"rare": {title: "Rare positives", classes: 2, draw: func(d sampler) nn.Example {
		isPositive, centre, spread := d.k%rareOneIn == 1, -1.0, 1.2+2*d.noise
		if isPositive {
			centre = 1.5
		}
		return classPoint(centre+spread*d.NormFloat64(), centre+spread*d.NormFloat64(), isPositive)
	}},
	"line": curveShape("A straight line", func(x float64) float64 { return 0.6*x + 0.15 }),
	"wave": curveShape("A wave", func(x float64) float64 { return 0.6 * math.Sin(1.5*math.Pi*x) }),
	"hill": curveShape("A hill", func(x float64) float64 { return 1.1*math.Exp(-8*x*x) - 0.45 }),
}

// rareOneIn is how many points there are to each positive one, so that always saying "no" is 95% right.
const rareOneIn = 20

// clusterPoint deals the points in turn to clusters that stand in a circle.
func clusterPoint(d sampler, classes int) nn.Example {
	class, spread := float64(d.k%classes), math.Sqrt(0.4+5*d.noise)
	angle := 2 * math.Pi * (class + 0.5) / float64(classes)
	return nn.Example{X1: 3*math.Sin(angle) + spread*d.NormFloat64(), X2: 3*math.Cos(angle) + spread*d.NormFloat64(), Y: class}
}

// curveShape takes a height for each x from −1 to 1. Each point gets a stretch of x of its own, so that even a few leave no gap.
func curveShape(title string, height func(x float64) float64) shape {
	return shape{title: title, isCurve: true, draw: func(d sampler) nn.Example {
		x := 0.95 * (2*(float64(d.k)+d.Float64())/float64(d.n) - 1)
		return nn.Example{X1: drawnReach * x, Y: height(x) + 0.6*d.noise*d.NormFloat64()}
	}}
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
