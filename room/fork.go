package room

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"time"

	"github.com/chalknet/chalknet/room/classroom"
)

// OpenFork starts a room that holds one guest, stores nothing, and lives within
// shares. It returns the guest's token. The caller must Close the room.
func OpenFork(ctx context.Context, identity Identity, fork classroom.Fork, shares Shares, log *slog.Logger) (*Room, string, error) {
	token := rand.Text()
	class, err := classroom.NewFork(fork, token, time.Now())
	if err != nil {
		return nil, "", err
	}
	r, err := open(ctx, identity, forgetful{firstEntry(class)}, newSharedAllowance(shares), nil, log)
	return r, token, err
}

// forgetful is a journal that keeps only its first entry. Its appends never fail,
// so it is never read again.
type forgetful struct{ first Entry }

func (forgetful) Append(context.Context, Entry) error           { return nil }
func (forgetful) SetJoinCodes(context.Context, JoinCodes) error { return errors.ErrUnsupported }
func (f forgetful) Load(context.Context) ([]Entry, error)       { return []Entry{f.first}, nil }

// Idle returns the time since the room was opened or last accepted a command.
func (r *Room) Idle() time.Duration { return time.Since(*r.lastCommand.Load()) }
