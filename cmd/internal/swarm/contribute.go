package swarm

import (
	"cmp"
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

// contribute votes on each question, and adds the student's points when it may.
func (s *student) contribute(ctx context.Context) {
	options := s.swarm.options
	points, commands, votedIn := 0, 0, [2]int{}
	for sleep(ctx, time.Millisecond+time.Duration(2*s.random.Float64()*float64(cmp.Or(options.Pause, time.Second)))) {
		var command map[string]any
		s.swarm.students[0].look(func(view *room.View) {
			if q := view.Question; q.Open && votedIn != [2]int{q.ID, q.Round} {
				votedIn = [2]int{q.ID, q.Round}
				command = map[string]any{"type": "vote", "question": q.ID, "choice": s.random.IntN(len(q.Options))}
			} else if points < options.Points && !view.Class.Watching {
				command = s.nextPoint(view)
				points++
			}
		})
		if command == nil {
			continue
		}
		commands++
		id := strconv.Itoa(commands)
		command["id"] = id
		s.mu.Lock()
		s.pending[id] = room.Line(command)
		s.write(s.pending[id])
		s.mu.Unlock()
	}
}

// look lends the student's view, once it has one.
func (s *student) look(see func(*room.View)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seq > 0 {
		see(s.view)
	}
}

func (s *student) nextPoint(view *room.View) map[string]any {
	const tries = 20
	point, classes := sensiblePoint(&view.View, s.random), int64(view.Setup.Network.Classes())
	for try := 0; try < tries && view.Class.Colours && classes > 0 && point.Y != float64(s.seat.Load()%classes); try++ {
		point = sensiblePoint(&view.View, s.random)
	}
	return map[string]any{"type": "addPoint", "x1": point.X1, "x2": point.X2, "y": point.Y}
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
