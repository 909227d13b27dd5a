package relay

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
)

// handlers holds the owner's half of each call, by name.
var handlers = map[string]func(ctx context.Context, r *room.Room, argument []byte) (any, error){}

type none struct{}

// define registers a method of a room, and returns the follower's way to call it.
func define[A, R any](name string, method func(*room.Room, context.Context, A) (R, error)) func(context.Context, *Follower, A) (R, error) {
	handlers[name] = func(ctx context.Context, r *room.Room, encoded []byte) (any, error) {
		var argument A
		if err := json.Unmarshal(encoded, &argument); err != nil {
			return nil, err
		}
		return method(r, ctx, argument)
	}
	return func(ctx context.Context, f *Follower, argument A) (R, error) {
		return f.await[R](ctx, message{Kind: name, ID: f.lastID.Add(1), Body: protocol.Line(argument)})
	}
}

func noArgument[R any](method func(*room.Room, context.Context) (R, error)) func(*room.Room, context.Context, none) (R, error) {
	return func(r *room.Room, ctx context.Context, _ none) (R, error) { return method(r, ctx) }
}

func noResult[A any](method func(*room.Room, context.Context, A) error) func(*room.Room, context.Context, A) (none, error) {
	return func(r *room.Room, ctx context.Context, argument A) (none, error) {
		return none{}, method(r, ctx, argument)
	}
}

// rehearseWhileLinked ends a rehearsal with its link, since the follower runs the students.
func rehearseWhileLinked(linked context.Context, r *room.Room, rehearsal room.Rehearsal) error {
	context.AfterFunc(linked, func() {
		r.Update(func(n *room.Status) {
			if n.Rehearsal == rehearsal {
				n.Rehearsal = room.Rehearsal{}
			}
		})
	})
	return r.SetRehearsal(linked, rehearsal)
}

// sentLesson holds a lesson as its file, since decoding a Lesson would refuse one that fails today's checks.
type sentLesson struct {
	File   json.RawMessage
	ListID string
}

func lessonFile(r *room.Room, ctx context.Context) (sentLesson, error) { //nolint:revive // it has the shape of a method of Room
	lesson, err := r.Lesson(ctx)
	if err != nil {
		return sentLesson{}, err
	}
	return sentLesson{lesson.File, lesson.ListID}, nil
}

var (
	join          = define("join", (*room.Room).Join)
	addTeacher    = define("addTeacher", noArgument((*room.Room).AddTeacher))
	lagging       = define("lagging", noArgument((*room.Room).Lagging))
	hasEnded      = define("hasEnded", noArgument((*room.Room).HasEnded))
	lesson        = define("lesson", noArgument(lessonFile))
	authenticate  = define("authenticate", (*room.Room).Authenticate)
	query         = define("query", (*room.Room).Query)
	setJoinCodes  = define("setJoinCodes", noResult((*room.Room).SetJoinCodes))
	addAssistant  = define("addAssistant", (*room.Room).AddAssistant)
	revoke        = define("revoke", noResult((*room.Room).Revoke))
	beginStaffEra = define("beginStaffEra", noResult((*room.Room).BeginStaffEra))
	setHasLMS     = define("setHasLMS", noResult((*room.Room).SetHasLMS))
	setRehearsal  = define("setRehearsal", func(r *room.Room, linked context.Context, rehearsal room.Rehearsal) (none, error) {
		return none{}, rehearseWhileLinked(linked, r, rehearsal)
	})
	identify  = define("identify", func(r *room.Room, _ context.Context, _ none) (uuid.UUID, error) { return r.ID(), nil })
	closeRoom = define("close", func(r *room.Room, _ context.Context, _ none) (none, error) { r.Close(); return none{}, nil })
)

// Join is Room.Join.
func (f *Follower) Join(ctx context.Context, request room.Joining) (room.Pass, error) {
	return join(ctx, f, request)
}

// AddTeacher is Room.AddTeacher.
func (f *Follower) AddTeacher(ctx context.Context) (room.Pass, error) {
	return addTeacher(ctx, f, none{})
}

// AddAssistant is Room.AddAssistant.
func (f *Follower) AddAssistant(ctx context.Context, request room.NewAssistant) (room.Pass, error) {
	return addAssistant(ctx, f, request)
}

// Revoke is Room.Revoke.
func (f *Follower) Revoke(ctx context.Context, request room.Revocation) error {
	_, err := revoke(ctx, f, request)
	return err
}

// BeginStaffEra is Room.BeginStaffEra.
func (f *Follower) BeginStaffEra(ctx context.Context, era int) error {
	_, err := beginStaffEra(ctx, f, era)
	return err
}

// Lagging is Room.Lagging.
func (f *Follower) Lagging(ctx context.Context) (int, error) {
	return lagging(ctx, f, none{})
}

// HasEnded is Room.HasEnded.
func (f *Follower) HasEnded(ctx context.Context) (bool, error) { return hasEnded(ctx, f, none{}) }

// Lesson is Room.Lesson.
func (f *Follower) Lesson(ctx context.Context) (*demos.Lesson, error) {
	sent, err := lesson(ctx, f, none{})
	if err != nil {
		return nil, err
	}
	read := demos.StoredLesson(sent.File)
	read.ListID = sent.ListID
	return read, nil
}

// Authenticate is Room.Authenticate.
func (f *Follower) Authenticate(ctx context.Context, token string) (protocol.Member, error) {
	return authenticate(ctx, f, token)
}

// Query is Room.Query.
func (f *Follower) Query(ctx context.Context, q room.Query) (json.RawMessage, error) {
	return query(ctx, f, q)
}

// SetJoinCodes is Room.SetJoinCodes.
func (f *Follower) SetJoinCodes(ctx context.Context, codes room.JoinCodes) error {
	_, err := setJoinCodes(ctx, f, codes)
	return err
}

// SetHasLMS is Room.SetHasLMS.
func (f *Follower) SetHasLMS(ctx context.Context, hasLMS bool) error {
	_, err := setHasLMS(ctx, f, hasLMS)
	return err
}

// SetRehearsal is Room.SetRehearsal.
func (f *Follower) SetRehearsal(ctx context.Context, rehearsal room.Rehearsal) error {
	_, err := setRehearsal(ctx, f, rehearsal)
	return err
}

// CloseRoom returns once the room itself has stopped, or cannot be reached.
func (f *Follower) CloseRoom(ctx context.Context) {
	_, _ = closeRoom(ctx, f, none{}) // the link may close before the reply
}
