package swarm

import (
	"context"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lab"
)

// A plot with fewer of the teacher's points than this shows no pattern to follow.
const fewestToFollow = 4

func (s *student) contribute(ctx context.Context) {
	options := s.swarm.options
	for sent := 0; sent < options.Points; {
		if !sleep(ctx, time.Millisecond+time.Duration(2*s.random.Float64()*float64(options.Pause))) {
			return
		}
		point, ok := s.swarm.students[0].suggest(s.random)
		if !ok {
			continue
		}
		sent++
		id := strconv.Itoa(sent)
		command := room.Line(map[string]any{"type": "addPoint", "id": id, "x1": point.X1, "x2": point.X2, "y": point.Y})
		s.mu.Lock()
		s.pending[id] = command
		s.write(command)
		s.mu.Unlock()
	}
}

// suggest returns a point that fits the student's view, once it has one.
func (s *student) suggest(random *rand.Rand) (nn.Example, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seq == 0 {
		return nn.Example{}, false
	}
	return sensiblePoint(&s.view.View, random), true
}

// sensiblePoint lands near one of the teacher's points and takes the label of the
// nearest. On a bare plot it draws XOR.
func sensiblePoint(view *lab.View, random *rand.Rand) nn.Example {
	low, high := view.Setup.Range[0], view.Setup.Range[1]
	var pattern []nn.Example
	for _, point := range view.Points {
		if point.Author == 0 {
			pattern = append(pattern, point.Example)
		}
	}
	spread := 0.04 * (high - low)
	if len(pattern) < fewestToFollow {
		a, b := low+(high-low)/4, high-(high-low)/4
		pattern, spread = []nn.Example{{X1: a, X2: a, Y: 1}, {X1: b, X2: b, Y: 1}, {X1: a, X2: b}, {X1: b, X2: a}}, 2*spread
	}
	near := func(x float64) float64 {
		return min(max(math.Round((x+spread*random.NormFloat64())*1000)/1000, low), high)
	}
	model := pattern[random.IntN(len(pattern))]
	point, nearest := nn.Example{X1: near(model.X1), X2: near(model.X2)}, math.Inf(1)
	for _, other := range pattern {
		if distance := math.Hypot(other.X1-point.X1, other.X2-point.X2); distance < nearest {
			point.Y, nearest = other.Y, distance
		}
	}
	return point
}
