package room

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

// Fork is where a private lab starts: one moment of a recording.
type Fork struct {
	Scene demos.Scene
	Epoch int
	Ghost lab.Curve // the class's own cost curve, for comparison
}

// OpenFork starts a room that holds one guest, stores nothing, and lives within
// shares. It returns the guest's token. The caller must Close the room.
func OpenFork(ctx context.Context, identity Identity, fork Fork, shares ForkShares, log *slog.Logger) (*Room, string, error) {
	experiment, people, token := lab.New(fork.Scene), newRoster(), rand.Text()
	if err := experiment.StartAt(fork.Epoch); err != nil {
		return nil, "", err
	}
	if err := fork.Ghost.Check(); err != nil {
		return nil, "", refusal.Newf(refusal.OutOfRange, "The ghost cannot be drawn: %v.", err)
	}
	ghost, _ := fork.Ghost.MarshalText() // it never fails
	people.add(Guest, token, time.Now())
	r, err := open(ctx, identity, forgetful{firstEntry(experiment, private{People: people.all}, Class{}, Display{Ghost: string(ghost)})}, newForkAllowance(shares), log)
	return r, token, err
}

// restingBytes is about how much memory a fork holds between its turns.
func (s *state) restingBytes() int {
	const (
		// The lab, its screens' view, the snapshot, the first entry and a walk each hold every point.
		bytesPerPoint, copiesOfPoints = 64, 5
		otherBytes                    = 256 << 10
	)
	points := s.lab.Count() * copiesOfPoints
	for _, each := range slices.Concat(s.undo, s.redo) {
		if points += len(each.points); each.scene != nil {
			points += len(each.scene.Points)
		}
	}
	return s.lab.RestingBytes() + points*bytesPerPoint + otherBytes
}

// forgetful is a journal that keeps only its first entry. Its appends never fail,
// so it is never read again.
type forgetful struct{ first Entry }

func (forgetful) Append(context.Context, Entry) error     { return nil }
func (forgetful) SetDoor(context.Context, Door) error     { return errors.ErrUnsupported }
func (f forgetful) Load(context.Context) ([]Entry, error) { return []Entry{f.first}, nil }

// Idle returns the time since the room was opened or last accepted a command.
func (r *Room) Idle() time.Duration { return time.Since(*r.lastCommand.Load()) }
