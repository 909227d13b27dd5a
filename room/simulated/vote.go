package simulated

import (
	"math"
	"math/rand/v2"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
)

// plausibleVote answers the open question from what a student can see. The second round is surer than the first.
func plausibleVote(view *protocol.View, random *rand.Rand) Command {
	q := view.Question
	vote := Command{"type": "vote", "question": q.ID, "round": q.Round}
	switch doubt := random.NormFloat64() / float64(q.Round); q.Kind {
	case demos.NumberQuestion:
		vote["value"] = plausibleNumber(view, doubt, random)
	case demos.SpotQuestion:
		vote["spot"] = plausibleSpot(view, random)
	default:
		vote["choice"] = random.IntN(len(q.Options))
	}
	return vote
}

// plausibleNumber is a round number that misses a fair guess by doubt, a draw from a bell curve. Now and then it is a joke.
func plausibleNumber(view *protocol.View, doubt float64, random *rand.Rand) float64 {
	const oneJokeIn = 60
	q, guess := view.Question, 0.0
	switch total := float64(view.Frame.Total); {
	case random.IntN(oneJokeIn) == 0:
		return 9000
	case q.Measure == demos.CorrectMeasure:
		return max(math.Round(total*(1-0.2*math.Abs(doubt))), 0)
	case q.Measure == demos.CostMeasure:
		guess = float64(view.Frame.Cost) / 5 * math.Exp(0.7*doubt)
	case q.Measure == demos.OutputMeasure && view.Setup.Network.Classes() > 0:
		guess = math.Abs(labelNear(view, q.Spot) - min(0.3*math.Abs(doubt), 1))
	case q.Measure == demos.OutputMeasure:
		guess = labelNear(view, q.Spot) + 0.3*doubt
	default:
		return math.Round(10 + 3*doubt) // it cannot read the teacher's own question
	}
	return min(max(rounded(guess, 2), -demos.MaxValue), demos.MaxValue)
}

// labelNear returns the label of the point that is nearest to a spot.
func labelNear(view *protocol.View, spot []float64) (label float64) {
	nearest := math.Inf(1)
	for _, point := range view.Points {
		if distance := math.Hypot(point.X1-spot[0], point.X2-spot[1]); distance < nearest {
			label, nearest = point.Y, distance
		}
	}
	return label
}

// plausibleSpot lands near a point of the colour that is asked for, or for the boundary between two near points of different colours.
func plausibleSpot(view *protocol.View, random *rand.Rand) [2]float64 {
	const looks = 12
	q, points := view.Question, view.Points
	low, high := q.Range[0], q.Range[1]
	aim, spread := [2]float64{(low + high) / 2, (low + high) / 2}, 0.2*(high-low)
	if len(points) > 0 {
		first, nearest := points[random.IntN(len(points))], math.Inf(1)
		aim, spread = [2]float64{first.X1, first.X2}, 0.06*(high-low)
		if view.Setup.IsCurve() {
			aim[1] = first.Y
		}
		for range looks {
			other := points[random.IntN(len(points))]
			switch distance := math.Hypot(other.X1-first.X1, other.X2-first.X2); {
			case q.Target == demos.ColourTarget && other.Y == float64(q.Class):
				aim, spread = [2]float64{other.X1, other.X2}, 0.12*(high-low)
			case q.Target == demos.BoundaryTarget && other.Y != first.Y && distance < nearest:
				aim, nearest = [2]float64{(first.X1 + other.X1) / 2, (first.X2 + other.X2) / 2}, distance
			}
		}
	}
	for k := range aim {
		aim[k] = min(max(aim[k]+spread*random.NormFloat64(), low), high)
	}
	return aim
}
