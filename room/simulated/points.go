package simulated

import (
	"math"
	"math/rand/v2"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/protocol"
)

// A plot with fewer of the teacher's points than this shows no pattern to follow.
const fewestToFollow = 4

// Point returns one that the student might add, in their colour if they have been given one.
func (s *Student) Point(view *protocol.View) nn.Example {
	const tries = 20
	point, classes := plausiblePoint(view, s.random), view.Setup.Network.Classes()
	for try := 0; view.Class.Colours && classes > 0 && point.Y != float64(s.Seat%classes); try++ {
		if point = plausiblePoint(view, s.random); try == tries { // the pattern has little or none of this student's colour
			point.Y = float64(s.Seat % classes)
		}
	}
	return point
}

func addPoint(point nn.Example) Command {
	return Command{"type": "addPoint", "x1": point.X1, "x2": point.X2, "y": point.Y}
}

// pointOnCurve lands near the teacher's pattern. Without one it follows the teacher's points, or else a line.
func pointOnCurve(view *protocol.View, given []nn.Example, random *rand.Rand) nn.Example {
	low, high := view.Setup.Range[0], view.Setup.Range[1]
	along := 1.9*random.Float64() - 0.95
	point := nn.Example{X1: low + (high-low)*(along+1)/2, X2: min(max(0, low), high), Y: 0.6*along + 0.15}
	if view.Class.Pattern == "wave" {
		point.Y = 0.6 * math.Sin(1.5*math.Pi*along)
	}
	point.Y = low + (high-low)*(point.Y+1)/2
	if view.Class.Pattern == "" && len(given) >= fewestToFollow {
		point = given[random.IntN(len(given))]
		point.X1 = min(max(point.X1+0.01*(high-low)*random.NormFloat64(), low), high)
	}
	point.X1, point.Y = min(max(rounded(point.X1, 3), low), high), rounded(point.Y+0.035*(high-low)*random.NormFloat64(), 3)
	return point
}

// plausiblePoint lands near one of the teacher's points and takes the label of the
// nearest. On a bare plot it fills in the teacher's pattern, or else XOR.
func plausiblePoint(view *protocol.View, random *rand.Rand) nn.Example {
	low, high := view.Setup.Range[0], view.Setup.Range[1]
	var pattern []nn.Example
	for _, point := range view.Points {
		if point.Author == 0 {
			pattern = append(pattern, point.Example)
		}
	}
	if view.Setup.IsCurve() {
		return pointOnCurve(view, pattern, random)
	}
	spread := 0.04 * (high - low)
	if len(pattern) < fewestToFollow || view.Class.Pattern != "" && view.Class.Task == demos.TestPointsTask {
		pattern, spread = patternOf(view.Class.Pattern), 1.5*spread
		for k, p := range pattern {
			pattern[k].X1, pattern[k].X2 = low+(high-low)*(p.X1+1)/2, low+(high-low)*(p.X2+1)/2
		}
	}
	near := func(x float64) float64 {
		return min(max(math.Round((x+spread*random.NormFloat64())*1000)/1000, low), high)
	}
	model := placeToFill(pattern, view, random)
	point, nearest := nn.Example{X1: near(model.X1), X2: near(model.X2)}, math.Inf(1)
	for _, other := range pattern {
		if distance := math.Hypot(other.X1-point.X1, other.X2-point.X2); distance < nearest {
			point.Y, nearest = other.Y, distance
		}
	}
	return point
}

// placeToFill picks a place in a pattern. While the plot is sparse it looks for a gap in one colour, as a student would.
func placeToFill(pattern []nn.Example, view *protocol.View, random *rand.Rand) nn.Example {
	const sparse, looks = 100, 16
	// The nearest point alone would not do: a full blob may happen to have a hole in its middle.
	reach := 0.1 * (view.Setup.Range[1] - view.Setup.Range[0])
	crowding := func(at nn.Example) (sum float64) {
		for _, other := range view.Points {
			distance := math.Hypot(other.X1-at.X1, other.X2-at.X2) / reach
			sum += math.Exp(-distance * distance / 2)
		}
		return sum
	}
	place := pattern[random.IntN(len(pattern))]
	for look := 0; look < looks && len(view.Points) < sparse; look++ {
		if other := pattern[random.IntN(len(pattern))]; other.Y == place.Y && crowding(other) < crowding(place) {
			place = other
		}
	}
	return place
}

// patternOf returns a few points of a pattern, on a plot from -1 to 1.
func patternOf(name string) (points []nn.Example) {
	polar := func(radius, angle, y float64) nn.Example {
		return nn.Example{X1: radius * math.Cos(angle), X2: radius * math.Sin(angle), Y: y}
	}
	for t := 0.0; t < 1; t += 1.0 / 16 {
		switch name {
		case "blobs":
			points = append(points, polar(0.6, 0.73, 1), polar(-0.6, 0.73, 0))
		case "ring":
			points = append(points, polar(0.12, 2*math.Pi*t, 1), polar(0.77, 2*math.Pi*t, 0))
		case "spiral":
			points = append(points, polar(0.12+0.73*t, 7*t, 1), polar(0.12+0.73*t, 7*t+math.Pi, 0))
		default:
			points = append(points, polar(0.7, math.Pi*(0.25+16*t), 1), polar(0.7, math.Pi*(0.75+16*t), 0))
		}
	}
	return points
}
