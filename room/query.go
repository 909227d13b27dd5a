package room

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/chalknet/chalknet/room/refusal"
)

// Query is a question about a room that takes some work to answer.
type Query struct {
	About  string
	From   Member
	Number int // of the point to follow, or the rank that the wall starts at
}

// What a query can be about.
const (
	AboutState = "state"
	AboutTrace = "trace"
	AboutWall  = "wall"
)

// studentQueries gives all students' queries one core between them.
var studentQueries sync.Mutex

// Query returns its answer as a line of JSON.
func (r *Room) Query(ctx context.Context, q Query) (json.RawMessage, error) {
	if q.From.Role == Student {
		studentQueries.Lock()
		defer studentQueries.Unlock()
	}
	switch q.About {
	case AboutState:
		return Line(r.State()), nil
	case AboutTrace:
		row, err := r.Follow(q.From, q.Number)
		return Line(row), err
	case AboutWall:
		wall, err := r.Wall(ctx, q.Number)
		return Line(wall), err
	}
	return nil, refusal.New(refusal.NotFound, "A room cannot be asked about %q.", q.About)
}
