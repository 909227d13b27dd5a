package room

import (
	"context"
	"encoding/json"
	"time"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// Query is a question about a room that takes some work to answer.
type Query struct {
	About   string
	From    protocol.Member
	Number  int    // of the point to follow, of the lesson's scene, or the rank that the wall starts at
	Weights [2]int // that a surface is over
}

// What a query can be about.
const (
	AboutState    = "state"
	AboutTrace    = "trace"
	AboutSurface  = "surface"
	AboutWall     = "wall"
	AboutStudents = "students"
	AboutTime     = "time"
	AboutScene    = "scene"

	AboutReport        = "report"
	AboutParticipation = "participation"
)

// Query returns its answer as a line of JSON. It waits for a turn of its sender's share.
func (r *Room) Query(ctx context.Context, q Query) (line json.RawMessage, _ error) {
	if q.About == AboutTime { // waiting for a turn would blur the answer
		return protocol.Line(map[string]int64{"now": r.now()}), nil
	}
	// In a private room the query would hold the only turn, and wait for ever for the room to answer.
	if q.About == AboutParticipation && q.From.Role != protocol.Student {
		return nil, refusal.New(refusal.Forbidden, "recap.studentsOnly")
	}
	if q.About == AboutSurface {
		return r.grid(ctx, q)
	}
	if q.About == AboutScene {
		// A student's own room needs its one turn to answer, so the query must not be holding that.
		scene, err := r.ask(ctx, func(reply func(protocol.Preview, error)) { reply(r.class.SnapshotOf(q.Number)) })
		return protocol.Line(scene), err
	}
	err := r.allowance.forQuery(ctx, q.From, func() (err error) {
		line, err = r.answerQuery(ctx, q)
		return err
	})
	return line, err
}

func (r *Room) answerQuery(ctx context.Context, q Query) (json.RawMessage, error) {
	switch q.About {
	case AboutState:
		state := r.State()
		if q.From.Role != protocol.Teacher && q.From.Role != protocol.Learner {
			state.Lesson = nil
		}
		return protocol.Line(state), nil
	case AboutTrace:
		row, err := r.Follow(q.From, q.Number)
		return protocol.Line(row), err
	case AboutStudents:
		list, err := r.Students(ctx)
		return protocol.Line(list), err
	case AboutReport:
		report, err := r.ask(ctx, func(reply func(protocol.RoomReport, error)) { reply(r.class.Report(time.Now()), nil) })
		return protocol.Line(report), err
	case AboutParticipation:
		own, err := r.ask(ctx, func(reply func(protocol.Participation, error)) { reply(r.class.Participation(q.From, time.Now()), nil) })
		return protocol.Line(own), err
	case AboutWall:
		wall, err := r.Wall(ctx, q.Number)
		return protocol.Line(wall), err
	}
	return nil, refusal.New(refusal.NotFound, "room.unknownQuery", "about", q.About)
}

// Students lists everyone who has joined.
func (r *Room) Students(ctx context.Context) (protocol.StudentList, error) {
	list, err := r.ask(ctx, func(reply func(protocol.StudentList, error)) {
		list := r.class.Students(time.Now())
		for k, row := range list.Students {
			list.Students[k].Connected = len(r.presence.screens[row.Author]) > 0
		}
		reply(list, nil)
	})
	for k, row := range list.Students {
		list.Students[k].Alias = people.Alias(r.id, protocol.Member{Number: row.Author, Role: protocol.Student})
	}
	return list, err
}
