package registry

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
)

// Room is a room.Room, or a relay.Follower of one that runs on another node.
type Room interface {
	ID() uuid.UUID
	JoinCodes() room.JoinCodes
	Status() (room.Status, <-chan struct{})
	SetJoinCodes(ctx context.Context, codes room.JoinCodes) error
	SetHasLMS(ctx context.Context, hasLMS bool) error
	SetRehearsal(ctx context.Context, rehearsal room.Rehearsal) error

	Join(ctx context.Context, request room.Joining) (room.Pass, error)
	AddTeacher(ctx context.Context) (room.Pass, error)
	AddAssistant(ctx context.Context, request room.NewAssistant) (room.Pass, error)
	Revoke(ctx context.Context, request room.Revocation) error
	BeginStaffEra(ctx context.Context, era int) error
	Authenticate(ctx context.Context, token string) (protocol.Member, error)
	Connect(member protocol.Member, since room.Since) (*room.Screen, error)
	Submit(from protocol.Member, command []byte, reply func(protocol.Answer))
	Do(ctx context.Context, from protocol.Member, command []byte) (protocol.Answer, error)

	Query(ctx context.Context, query room.Query) (json.RawMessage, error)
	Lesson(ctx context.Context) (*demos.Lesson, error)
	Lagging(ctx context.Context) (int, error)
	HasEnded(ctx context.Context) (bool, error)

	IsBusy() bool
	HasStopped() bool
	Stopped() <-chan struct{}
	Close()
}
