package swarm

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/simulated"
)

// contribute sends whatever the student decides to do, with a pause before each command.
func (s *student) contribute(ctx context.Context, random *rand.Rand) {
	options := s.swarm.options
	decider, commands := simulated.NewStudent(random, options.Points), 0
	for sleep(ctx, time.Millisecond+time.Duration(2*random.Float64()*float64(cmp.Or(options.Pause, time.Second)))) {
		var command simulated.Command
		decider.Seat, decider.IsTraining = int(s.seat.Load()), s.training.Load()
		s.swarm.students[0].withView(func(view *protocol.View) { command = decider.Next(view) })
		if command == nil {
			continue
		}
		commands++
		id := strconv.Itoa(commands)
		command["id"] = id
		s.mu.Lock()
		s.pending[id] = sentCommand{protocol.Line(command), command["type"] == "vote"}
		s.write(s.pending[id].line)
		s.mu.Unlock()
	}
}

// withView calls see with the student's view under its lock, unless no view has arrived yet.
func (s *student) withView(see func(*protocol.View)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seq > 0 {
		see(s.view)
	}
}
