package room

import (
	"context"
	"encoding/json"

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
	AboutState    = "state"
	AboutTrace    = "trace"
	AboutWall     = "wall"
	AboutStudents = "students"
)

// Query returns its answer as a line of JSON. It waits for a turn of its sender's share.
func (r *Room) Query(ctx context.Context, q Query) (line json.RawMessage, _ error) {
	err := r.allowance.forQuery(ctx, q.From, func() (err error) {
		line, err = r.answerQuery(ctx, q)
		return err
	})
	return line, err
}

func (r *Room) answerQuery(ctx context.Context, q Query) (json.RawMessage, error) {
	switch q.About {
	case AboutState:
		return Line(r.State()), nil
	case AboutTrace:
		row, err := r.Follow(q.From, q.Number)
		return Line(row), err
	case AboutStudents:
		list, err := r.Students(ctx)
		return Line(list), err
	case AboutWall:
		wall, err := r.Wall(ctx, q.Number)
		return Line(wall), err
	}
	return nil, refusal.Newf(refusal.NotFound, "A room cannot be asked about %q.", q.About)
}
