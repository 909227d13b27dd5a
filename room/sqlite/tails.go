package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"sync"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
)

// tails holds the tail of each room that has been written to lately. A reader takes a tail before it
// reads the room's own rows, so that what is filed in between is found twice rather than never.
type tails struct {
	insert *sql.Stmt
	// staged holds what the transaction under way has changed, with nil for a tail that it has removed.
	// It belongs to the writer's goroutine.
	staged map[uuid.UUID]*tail
	// damaged holds the rooms whose tails the sweeper could not file, and now leaves alone. It belongs there too.
	damaged map[uuid.UUID]bool
	// changed has a value once a transaction has changed any.
	changed chan struct{}

	mu        sync.Mutex
	committed map[uuid.UUID]*tail
}

// loadTails writes nothing, so that it works on a full disk.
func loadTails(ctx context.Context, db *sql.DB) (*tails, error) {
	type row struct {
		id           uuid.UUID
		room, number int64
		filed        uint64
		entry        room.Entry
	}
	rows, err := query(ctx, db, func(rows *sql.Rows, r *row) error {
		return rows.Scan(&r.id, &r.room, &r.filed, &r.number, &r.entry.Position, &r.entry.Summary.Seq, &r.entry.Summary.Length, &r.entry.Updates, &r.entry.Private)
	}, `
		SELECT id, room, rooms.position, recent.number, recent.position, recent.seq, recent.length, updates, private
		FROM recent JOIN rooms ON room = rooms.number WHERE recent.position > rooms.position AND NOT unfinished ORDER BY recent.number`)
	if err != nil {
		return nil, err
	}
	t := &tails{staged: map[uuid.UUID]*tail{}, damaged: map[uuid.UUID]bool{}, changed: make(chan struct{}, 1), committed: map[uuid.UUID]*tail{}}
	for _, r := range rows {
		t.committed[r.id] = cmp.Or(t.committed[r.id], emptyTail(r.room, r.filed)).with(r.entry, r.number)
	}
	t.changed <- struct{}{}
	t.insert, err = db.PrepareContext(ctx, `INSERT INTO recent VALUES (NULL, ?, ?, ?, ?, ?, ?)`) //nolint:sqlclosecheck // it closes with the database
	return t, err
}

// of returns a room's tail as it is on disk, or nil.
func (t *tails) of(id uuid.UUID) *tail {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.committed[id]
}

func (t *tails) all() map[uuid.UUID]*tail {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.committed)
}

// latest is of, as the transaction under way has left it.
func (t *tails) latest(id uuid.UUID) *tail {
	if end, isStaged := t.staged[id]; isStaged {
		return end
	}
	return t.of(id)
}

// endTransaction shows readers what it has changed, or forgets that.
func (t *tails) endTransaction(isCommitted bool) {
	defer clear(t.staged)
	if !isCommitted || len(t.staged) == 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, end := range t.staged {
		delete(t.damaged, id)
		if t.committed[id] = end; end == nil {
			delete(t.committed, id)
		}
	}
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// append adds an entry to a room's tail if it can. Otherwise it files the tail, and then the entry.
func (t *tails) append(ctx context.Context, tx *sql.Tx, id uuid.UUID, entry room.Entry) error {
	end := t.latest(id)
	if end != nil && entry.Position != end.position+1 {
		return notNext(entry)
	}
	if end != nil && (end.isDue() || !fitsInTail(entry)) {
		if err := t.file(ctx, tx, id, end); err != nil {
			return err
		}
		end = emptyTail(end.room, end.position)
	}
	if end == nil || !fitsInTail(entry) {
		number, err := fileEntry(ctx, tx, id, entry.Position-1, entry)
		// An ended class has no tail, since the entry that reopens it must change its listing.
		if err == nil && !entry.Summary.Ended {
			t.staged[id] = emptyTail(number, entry.Position)
		}
		return err
	}
	result, err := tx.StmtContext(ctx, t.insert).ExecContext(ctx, //nolint:sqlclosecheck // it closes with the transaction
		end.room, int64(entry.Position), int64(entry.Summary.Seq), entry.Summary.Length, entry.Updates, entry.Private)
	if err != nil {
		return err
	}
	row, err := result.LastInsertId()
	t.staged[id] = end.with(entry, row)
	return err
}

// file moves a tail into its room's own rows. Its rows in recent stay until the sweeper comes.
func (t *tails) file(ctx context.Context, tx *sql.Tx, id uuid.UUID, end *tail) error {
	if !end.isEmpty() {
		if _, err := fileEntry(ctx, tx, id, end.filed, end.joined()); err != nil {
			return err
		}
	}
	t.staged[id] = nil
	return nil
}
