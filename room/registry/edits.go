package registry

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"iter"
	mathrand "math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
)

// edits says what the teacher has done to a recording. It is one document, so an edit takes effect
// at once on every node. Deleting what the edit has hidden comes afterwards, and can be repeated.
type edits struct {
	Cuts []cut `json:"cuts,omitempty"` // in order, and apart
	// Stamp is drawn afresh at every change, and CutsStamp at every cut. Each node's caches are keyed by them.
	Stamp     int64 `json:"stamp"`
	CutsStamp int64 `json:"cutsStamp,omitempty"`
	// SilentUntil is when the sound was last dropped. No segment that starts before then is kept.
	SilentUntil int64 `json:"silentUntil,omitempty"`
	// SoundEnd is when the last segment ends, so that the teacher's list need not read them all.
	SoundEnd int64  `json:"soundEnd,omitempty"`
	Captions string `json:"captions,omitempty"` // the attachment that holds them
}

const editsName = "edits"

func editsOf(store Store, id uuid.UUID) document.Folder[edits] {
	return document.Folder[edits]{Store: store, Owner: id.String(), Kind: editsName}
}

func readEdits(ctx context.Context, store Store, id uuid.UUID) (edits, error) {
	made, err := editsOf(store, id).Get(ctx, editsName)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return made, err
}

// attachments lists those that the edits themselves need.
func (e edits) attachments() []string {
	names := []string{e.Captions}
	for _, each := range e.Cuts {
		names = append(names, each.Snapshot)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// editor is one change to a recording's edits.
type editor struct {
	edits
	store Store
	id    uuid.UUID
	// used lists the attachments that any try at the change has found or made.
	used []string
}

// attach stores data under a name of its own, so that another edit's release cannot take it away.
func (e *editor) attach(ctx context.Context, data []byte) (string, error) {
	name := rand.Text() + ".json"
	e.used = append(e.used, name)
	return name, e.store.PutAttachment(ctx, library.RoomUser(e.id), time.Time{}, name, data)
}

// edit changes a recording's edits, and releases the attachments that they no longer need. change may be called more than once.
func edit(ctx context.Context, store Store, id uuid.UUID, change func(*editor) error) (edits, error) {
	e := &editor{store: store, id: id}
	err := editsOf(store, id).Update(ctx, editsName, func(stored *edits) (*edits, error) {
		e.edits = protocol.ValueOr(stored, edits{})
		e.used = append(e.used, e.attachments()...)
		err := change(e)
		e.Stamp = mathrand.Int64()
		return &e.edits, err
	})
	if err != nil {
		return edits{}, err
	}
	needed := e.attachments()
	return e.edits, release(ctx, store, id, slices.DeleteFunc(e.used, func(name string) bool { return slices.Contains(needed, name) }))
}

func release(ctx context.Context, store Store, id uuid.UUID, names []string) error {
	if len(names) == 0 {
		return nil
	}
	return store.ReleaseNamed(ctx, library.RoomUser(id), names)
}

// edit leaves nothing behind if the recording has been deleted meanwhile.
func (g *Registry) edit(ctx context.Context, id uuid.UUID, change func(*editor) error) (edits, error) {
	made, err := edit(ctx, g.store, id, change)
	if _, gone := g.store.Edition(ctx, id); errors.Is(gone, ErrNotFound) {
		return made, errors.Join(ErrNoListing, g.store.DeleteDocuments(ctx, id.String()), g.store.Release(ctx, library.RoomUser(id)))
	}
	return made, err
}

// storeFirst stores the edits of a recording that is arriving, if it has any.
func (e edits) storeFirst(ctx context.Context, store Store, id uuid.UUID, captions []recording.Caption) error {
	if len(e.Cuts)+len(captions) == 0 && e.SoundEnd == 0 {
		return nil
	}
	_, err := edit(ctx, store, id, func(first *editor) error {
		first.edits = e
		return first.setCaptions(ctx, captions)
	})
	return err
}

// Contents is what the teacher's list says of a recording beside its listing.
type Contents struct {
	Length          int64 // milliseconds, with the sound and without the cuts
	Sound, Captions bool
}

// Contents reads one small document.
func (g *Registry) Contents(ctx context.Context, listing Listing) (Contents, error) {
	made, err := readEdits(ctx, g.store, listing.ID)
	end := max(listing.Length, made.SoundEnd)
	has := Contents{end, made.SoundEnd > 0, made.Captions != ""}
	for _, each := range made.Cuts {
		has.Length -= min(each.To, end) - min(each.From, end)
	}
	return has, err
}

// present returns the latest time that a recording can have anything at: a room's time now, or else the end of an upload.
func (g *Registry) present(ctx context.Context, listing Listing, made edits) (int64, error) {
	var clock struct {
		Now int64 `json:"now"`
	}
	if listing.Code == "" {
		last, err := made.lastTime(ctx, g.store, listing)
		return max(last, made.SoundEnd), err
	}
	r, err := g.load(listing.ID, g.open)
	if err != nil {
		return 0, err
	}
	answer, err := r.Query(ctx, room.Query{About: room.AboutTime})
	if err == nil {
		err = json.Unmarshal(answer, &clock)
	}
	return max(clock.Now, made.SoundEnd), err
}

// lastTime returns the time of a listing's last update.
func (e edits) lastTime(ctx context.Context, store Store, listing Listing) (int64, error) {
	return timeOfLast(e.updates(ctx, store, listing.ID, listing.Seq-1, listing.Seq))
}

// timeOfLast returns the time of the last of some lines, or 0.
func timeOfLast(lines iter.Seq2[[]byte, error]) (int64, error) {
	var last struct {
		Time int64 `json:"t"`
	}
	for line, err := range lines {
		if err == nil {
			err = json.Unmarshal(line, &last)
		}
		if err != nil {
			return 0, err
		}
	}
	return last.Time, nil
}
