package jetstream

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

// A room's log holds its entries from the last checkpoint on, and an empty record for each
// claim. Before a checkpoint, the log's updates are copied to the room's pages, which stay.
func logOf(id uuid.UUID) string   { return stored + "log." + id.String() }
func pagesOf(id uuid.UUID) string { return stored + "pages." + id.String() }

// Every message in a log has this header, so the last one alone says how the room stands.
const standingHeader = "Chalknet-Standing"

type standing struct {
	Owner    string  `json:"owner"`
	Position uint64  `json:"position"` // of the last whole entry
	Summary  summary `json:"summary"`
	EndedSeq uint64  `json:"endedSeq,omitempty"`
}

type summary struct {
	Seq    uint64 `json:"seq"`
	Length int64  `json:"length"`
	Heads  int    `json:"heads"`
	Ended  bool   `json:"ended"`
	Scene  string `json:"scene"`

	IsVersion2 bool `json:"version2,omitempty"`
}

func (s standing) header() nats.Header {
	return nats.Header{standingHeader: {base64.StdEncoding.EncodeToString(protocol.Line(s))}}
}

func standingOf(last *nats.RawStreamMsg) (found standing, _ error) {
	text, err := base64.StdEncoding.DecodeString(last.Header.Get(standingHeader))
	if err == nil {
		err = json.Unmarshal(text, &found)
	}
	return found, err
}

// entryHead is the first line of an entry's record. Its updates follow, and then its private part.
type entryHead struct {
	Position    uint64          `json:"position"`
	Checkpoint  bool            `json:"checkpoint,omitempty"`
	UpdateBytes int             `json:"updateBytes"`
	Erased      people.Erasures `json:"erased,omitzero"` // in a checkpoint, all so far
}

// log is a room's entries from the last checkpoint on.
type log struct {
	entries []room.Entry
	erased  people.Erasures
}

// recentLog is readLog for downloads, which ask again and again. The log must not be changed.
func (s *Store) recentLog(ctx context.Context, id uuid.UUID) (log, error) {
	last, err := s.last(ctx, logOf(id))
	if err != nil {
		return log{}, err
	}
	if known, found := s.recentLogs.Get(id); found && known.last == last.Sequence {
		return known.log, nil
	}
	read, err := s.readLogUpTo(ctx, id, last)
	if err == nil {
		size := 0
		for _, entry := range read.entries {
			size += len(entry.Updates) + len(entry.Private)
		}
		s.recentLogs.Put(id, logAsOf{read, last.Sequence}, size)
	}
	return read, err
}

// logAsOf is a log as it stood at one of the stream's numbers.
type logAsOf struct {
	log
	last uint64
}

// readLog reads as far as the log went when it began, since a busy one never ends.
func (s *Store) readLog(ctx context.Context, id uuid.UUID) (log, error) {
	last, err := s.last(ctx, logOf(id))
	if err != nil {
		return log{}, err
	}
	return s.readLogUpTo(ctx, id, last)
}

func (s *Store) readLogUpTo(ctx context.Context, id uuid.UUID, last *nats.RawStreamMsg) (found log, _ error) {
	if last.Sequence == 0 {
		return found, nil
	}
	goal, err := standingOf(last)
	if err != nil {
		return found, err
	}
	for each, err := range s.records(ctx, logOf(id)) {
		if err != nil {
			return found, err
		}
		if len(each.data) == 0 {
			continue
		}
		var head entryHead
		line, rest, _ := bytes.Cut(each.data, []byte("\n"))
		if err := json.Unmarshal(line, &head); err != nil || head.UpdateBytes > len(rest) {
			return found, fmt.Errorf("the log of room %s is damaged", id)
		}
		if head.Checkpoint {
			found = log{} // the entries before it may not have been purged yet, and must not bring an erasure back
		}
		found.erased = found.erased.With(head.Erased)
		found.entries = append(found.entries, room.Entry{
			Position: head.Position, Checkpoint: head.Checkpoint, Updates: rest[:head.UpdateBytes], Private: rest[head.UpdateBytes:],
		})
		if head.Position >= goal.Position {
			break
		}
	}
	for k, entry := range found.entries {
		if first := found.entries[0]; !first.Checkpoint || entry.Position != first.Position+uint64(k) {
			return found, fmt.Errorf("the log of room %s has a gap before entry %d", id, entry.Position)
		}
	}
	return found, nil
}

func (l log) updates() (lines []byte) {
	for _, entry := range l.entries {
		lines = append(lines, entry.Updates...)
	}
	return lines
}
