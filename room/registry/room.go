package registry

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
)

// Room is a room.Room, or a relay.Follower of one that runs on another node.
type Room interface {
	ID() uuid.UUID
	Door() room.Door
	Notice() (room.Notice, <-chan struct{})
	SetDoor(ctx context.Context, door room.Door) error
	SetRehearsal(ctx context.Context, rehearsal room.Rehearsal) error

	Join(ctx context.Context, request room.Joining) (room.Pass, error)
	AddTeacher(ctx context.Context) (room.Pass, error)
	Authenticate(ctx context.Context, token string) (room.Member, error)
	Connect(member room.Member, since room.Since) (*room.Screen, error)
	Submit(from room.Member, command []byte, reply func(room.Answer))
	Do(ctx context.Context, from room.Member, command []byte) (room.Answer, error)

	Query(ctx context.Context, query room.Query) (json.RawMessage, error)
	Lesson(ctx context.Context) (*demos.Lesson, error)
	Lagging(ctx context.Context) (int, error)
	HasEnded(ctx context.Context) (bool, error)

	IsBusy() bool
	HasStopped() bool
	Stopped() <-chan struct{}
	Close()
}
