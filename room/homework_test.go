package room_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/share"
)

// practice is an assignment with no lesson, whose row holds only a room's size.
type practice struct{ isFull atomic.Bool }

var sizeKey = document.Key{Owner: "practice", Kind: "size"}

func (*practice) Lesson() *demos.Lesson { return nil }
func (*practice) Terms() protocol.Terms { return protocol.Terms{} }

func (p *practice) CheckSpace(int) error {
	if p.isFull.Load() {
		return refusal.New(refusal.Full, "assignment.noSpace")
	}
	return nil
}

func (*practice) Row(standing room.Standing) (document.Document, error) {
	return document.Document{Key: sizeKey, Data: protocol.Line(standing.Bytes)}, nil
}

// ownRoom is a student's practice lab.
type ownRoom struct {
	*room.Room
	t *testing.T
}

func openOwnRoom(t *testing.T, store registry.Store, assignment *practice, staffSince time.Time) ownRoom {
	t.Helper()
	listing := registry.Listing{ID: uuid.New(), Code: "OWN", Created: time.Now(), StaffSince: staffSince, Assignment: uuid.New()}
	class := classroom.NewPractice(must(demos.BuiltIn("xor")), classroom.Newcomer{Token: "token", Seat: 1, Now: listing.Created})
	must(0, store.Create(t.Context(), listing, must(room.BeginOwn(class, assignment))))
	shares := room.Shares{Time: share.New(share.Limit{}), Jobs: share.New(share.Limit{}), Weigh: func(int) {}}
	r := must(room.OpenOwn(t.Context(), listing.Identity, store.Journal(listing.ID), assignment, shares, slog.New(slog.DiscardHandler)))
	t.Cleanup(r.Close)
	return ownRoom{r, t}
}

// send returns the code of the command's refusal, if any.
func (r ownRoom) send(fields string) refusal.Code {
	student := must(r.Authenticate(r.t.Context(), "token"))
	answer := must(r.Do(r.t.Context(), student, fmt.Appendf(nil, `{"id":%q,%s}`, uuid.New(), fields)))
	return protocol.ValueOr(answer.Error, refusal.Error{}).Code
}

func TestAStudentKeepsTheirOwnRoomWhenTheHostKeyIsReplaced(t *testing.T) {
	r := openOwnRoom(t, openStore(t, t.TempDir()), &practice{}, time.Now().Add(time.Hour))
	if _, err := r.Authenticate(t.Context(), "token"); err != nil {
		t.Error(err)
	}
}

func TestAStudentsOwnRoomStaysWithinTheSizeThatItReports(t *testing.T) {
	ctx, store, assignment := t.Context(), openStore(t, t.TempDir()), &practice{}
	r := openOwnRoom(t, store, assignment, time.Time{})

	const largestEntry = 40 << 10 // which may end past the size that makes a checkpoint due
	written := 0
	for seed := range 40 {
		if refused := r.send(fmt.Sprintf(`"type":"generate","count":500,"seed":%d`, seed)); refused != "" {
			t.Fatal(refused)
		}
		var reported, held int
		must(0, json.Unmarshal(must(store.Document(ctx, sizeKey)), &reported))
		for _, entry := range must(store.Journal(r.ID()).Load(ctx)) {
			held += len(entry.Updates) + len(entry.Private)
		}
		if written += len(protocol.Line(r.State().Points)); held > reported+2*largestEntry {
			t.Fatalf("the journal holds %d bytes, and its row says %d", held, reported)
		}
	}
	if written < 10*largestEntry {
		t.Fatalf("only %d bytes were written, which needs no checkpoint", written)
	}

	assignment.isFull.Store(true)
	if got := [...]refusal.Code{r.send(`"type":"load","scene":"xor"`), r.send(`"type":"step"`), r.send(`"type":"clearPoints"`)}; got != [...]refusal.Code{refusal.Full, "", ""} {
		t.Errorf("with no space left, adding, training and clearing gave %q", got)
	}
}
