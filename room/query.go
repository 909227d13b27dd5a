package room

import (
	"context"
	"encoding/json"
	"time"

	"github.com/chalknet/chalknet/room/classroom"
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
	AboutTakingPart    = "takingPart"
	AboutAttendance    = "attendance"
)

// Query returns its answer as a line of JSON. It waits for a turn of its sender's share.
func (r *Room) Query(ctx context.Context, q Query) (line json.RawMessage, _ error) {
	inTurn, answer := r.allowance.forAskingQuery, r.askClassroom
	switch q.About {
	case AboutTime: // waiting for a turn would blur the answer
		return protocol.Line(map[string]int64{"now": r.now()}), nil
	case AboutAttendance: // the server asks this for itself, so there is no sender to charge
		attendance, err := r.attendance(ctx)
		return protocol.Line(attendance), err
	case AboutSurface:
		return r.grid(ctx, q)
	case AboutState, AboutTrace:
		inTurn, answer = r.allowance.forQuery, r.readShown
	}
	err := inTurn(ctx, q.From, func() error {
		value, err := answer(ctx, q)
		line = protocol.Line(value)
		return err
	})
	return line, err
}

// readShown answers without the room's goroutine.
func (r *Room) readShown(_ context.Context, q Query) (any, error) {
	if q.About == AboutTrace {
		return r.Follow(q.From, q.Number)
	}
	state := r.State()
	if q.From.Role != protocol.Teacher && q.From.Role != protocol.Learner {
		state.Lesson = nil
	}
	return state, nil
}

// askClassroom waits for the room's goroutine.
func (r *Room) askClassroom(ctx context.Context, q Query) (any, error) {
	switch q.About {
	case AboutStudents:
		return r.Students(ctx)
	case AboutWall:
		return r.Wall(ctx, q.Number)
	case AboutScene:
		return r.ask(ctx, func(reply func(protocol.Preview, error)) { reply(r.class.SnapshotOf(q.Number)) })
	case AboutReport:
		return r.ask(ctx, func(reply func(protocol.RoomReport, error)) { reply(r.class.Report(time.Now()), nil) })
	case AboutTakingPart:
		return r.ask(ctx, func(reply func(classroom.TakingPart, error)) { reply(r.class.TakingPart(time.Now()), nil) })
	case AboutParticipation:
		if q.From.Role != protocol.Student {
			return nil, refusal.New(refusal.Forbidden, "recap.studentsOnly")
		}
		return r.ask(ctx, func(reply func(protocol.Participation, error)) { reply(r.class.Participation(q.From, time.Now()), nil) })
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
