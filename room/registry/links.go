package registry

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/refusal"
)

// StudentKey returns the key that students are given in place of a replay key. It is derived
// one way, so it is withdrawn and renewed with that one, and does not lead to it.
func StudentKey(replayKey string) string {
	hash := sha256.Sum256([]byte("students " + replayKey))
	return base32.StdEncoding.EncodeToString(hash[:])[:26]
}

// ByReplayKey returns the listing that a replay link leads to. The teacher's link follows a live
// class. For the students' link, a class that has been reopened stands where it last ended.
func (g *Registry) ByReplayKey(ctx context.Context, key string) (Listing, error) {
	listing, err := g.store.ByReplayKey(ctx, key)
	if err == nil && key != listing.ReplayKey && !listing.Ended && !listing.isWholeUpload() {
		listing = listing.asEnded()
	}
	return listing, explainMissing(err, refusal.New(refusal.NotFound, "store.noRecordingAtLink"))
}

// isWholeUpload reports whether this is a recording that nobody can add to, and that has no earlier end to stop at.
func (l Listing) isWholeUpload() bool { return l.Code == "" && l.EndedSeq == 0 }

// asEnded returns the listing of a class that has been reopened, as it stood just before.
func (l Listing) asEnded() Listing {
	l.Seq, l.Ended, l.stopsAtEnd = l.EndedSeq, true, true
	return l
}

// ShareWithStudents makes the students' link to a recording work, and returns its key.
func (g *Registry) ShareWithStudents(ctx context.Context, listing Listing) (string, error) {
	key := StudentKey(listing.ReplayKey)
	_, err := g.store.ByReplayKey(ctx, key)
	if errors.Is(err, ErrNotFound) {
		err = g.store.AddStudentKey(ctx, listing.ID, listing.ReplayKey)
	}
	return key, err
}

// RenewLink makes a new replay link, and the old ones stop working.
func (g *Registry) RenewLink(ctx context.Context, id uuid.UUID) error {
	return g.store.SetReplayKey(ctx, id, rand.Text())
}

// WithdrawLink leaves a recording with no replay link.
func (g *Registry) WithdrawLink(ctx context.Context, id uuid.UUID) error {
	return g.store.SetReplayKey(ctx, id, "")
}
