package jetstream

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/synadia-io/orbit.go/jetstreamext"
)

// Every stored subject is this, a kind, and a room's id or the hash of some text.
const stored = "chalknet.store."

const (
	// A record that is larger is cut into parts, and counts only once all are stored.
	partBytes  = 256 << 10
	partHeader = "Chalknet-Part" // the record's random name, the part's place, and their count

	batchMessages = 1000
	batchBytes    = 2 << 20
)

var errConflict = errors.New("another node wrote first")

// fence lets a write through only while a subject's last message is the one numbered seq, or 0 for none.
type fence struct {
	subject string
	seq     uint64
}

// write stores a record. It moves a fence that is on the record's own subject. Without
// one, a part may be stored twice. header may give each part more headers.
func (s *Store) write(ctx context.Context, subject string, record []byte, guard *fence, header func(isLast bool) nats.Header) error {
	name, count := rand.Text()[:12], max((len(record)+partBytes-1)/partBytes, 1)
	for place := range count {
		part := &nats.Msg{Subject: subject, Data: record[place*partBytes : min((place+1)*partBytes, len(record))], Header: nats.Header{}}
		if header != nil {
			part.Header = header(place == count-1)
		}
		part.Header.Set(partHeader, fmt.Sprint(name, " ", place, " ", count))
		if err := s.retry(ctx, func(ctx context.Context) error { return s.publish(ctx, part, guard) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) publish(ctx context.Context, part *nats.Msg, guard *fence) error {
	if guard == nil {
		_, err := s.js.PublishMsg(ctx, part)
		return err
	}
	ack, err := s.js.PublishMsg(ctx, part, jetstream.WithExpectLastSequenceForSubject(guard.seq, guard.subject))
	if err == nil && guard.subject == part.Subject {
		guard.seq = ack.Sequence
	}
	if !isWrongSequence(err) {
		return err
	}
	// An earlier try may have been stored though it timed out, or may still be on its way.
	switch last, readErr := s.readLast(ctx, streamName, guard.subject); {
	case readErr != nil || last.Sequence == guard.seq:
		return err
	case last.Header.Get(partHeader) == part.Header.Get(partHeader):
		guard.seq = last.Sequence
		return nil
	}
	return permanentError{errConflict}
}

func isWrongSequence(err error) bool {
	return hasCode(err, jetstream.JSErrCodeStreamWrongLastSequence, jetstream.JSErrCodeStreamWrongLastSequenceConstant)
}

// readLast makes one try, and returns an empty message for a subject that has none.
func (s *Store) readLast(ctx context.Context, stream, subject string) (*nats.RawStreamMsg, error) {
	last, err := s.leader.GetLastMsg(stream, subject, nats.Context(ctx))
	if errors.Is(err, nats.ErrMsgNotFound) {
		return &nats.RawStreamMsg{}, nil
	}
	return last, err
}

func (s *Store) last(ctx context.Context, subject string) (last *nats.RawStreamMsg, err error) {
	err = s.retry(ctx, func(ctx context.Context) (err error) {
		last, err = s.readLast(ctx, streamName, subject)
		return err
	})
	return last, err
}

type record struct {
	subject string
	data    []byte
	next    uint64 // the stream's number from which to read on
}

// records yields the whole records on the subjects that match, oldest first.
func (s *Store) records(ctx context.Context, subjects string) iter.Seq2[record, error] {
	return s.recordsFrom(ctx, subjects, 1)
}

// recordsFrom skips those that begin before one of the stream's numbers.
func (s *Store) recordsFrom(ctx context.Context, subjects string, from uint64) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		begun := map[string][][]byte{}
		for next := from; ; {
			var batch []*jetstream.RawStreamMsg
			err := s.retry(ctx, func(ctx context.Context) (err error) {
				batch, err = s.readBatch(ctx, subjects, next)
				return err
			})
			if err != nil {
				yield(record{}, err)
			}
			if len(batch) == 0 {
				return
			}
			for _, part := range batch {
				next = part.Sequence + 1
				if data, isWhole := assemble(begun, part); isWhole && !yield(record{part.Subject, data, next}, nil) {
					return
				}
			}
		}
	}
}

func assemble(begun map[string][][]byte, part *jetstream.RawStreamMsg) (data []byte, isWhole bool) {
	var (
		name         string
		place, count int
	)
	if _, err := fmt.Sscan(part.Header.Get(partHeader), &name, &place, &count); err != nil || place != len(begun[name]) {
		return nil, false // it was stored twice, or its start has been purged
	}
	if begun[name] = append(begun[name], part.Data); place < count-1 {
		return nil, false
	}
	defer delete(begun, name)
	return bytes.Join(begun[name], nil), true
}

// readBatch returns nothing only at the end. Any replica may answer, and be behind, so the leader says where that is.
func (s *Store) readBatch(ctx context.Context, subjects string, from uint64) (batch []*jetstream.RawStreamMsg, _ error) {
	if last, err := s.readLast(ctx, streamName, subjects); err != nil || last.Sequence < from {
		return nil, err
	}
	parts, err := jetstreamext.GetBatch(ctx, s.js, streamName, batchMessages,
		jetstreamext.GetBatchSubject(subjects), jetstreamext.GetBatchSeq(from), jetstreamext.GetBatchMaxBytes(batchBytes))
	if err != nil {
		return nil, err
	}
	previous := "0"
	for part, err := range parts {
		if err != nil || part.Header.Get(jetstream.LastSequenceHeader) != previous {
			break // the rest is asked for again
		}
		batch, previous = append(batch, part), strconv.FormatUint(part.Sequence, 10)
	}
	if len(batch) == 0 {
		return nil, errors.New("a replica is behind")
	}
	return batch, nil
}

// purge removes a subject's messages before a number, or all of them for 0.
func (s *Store) purge(ctx context.Context, subject string, before uint64) error {
	return s.retry(ctx, func(ctx context.Context) error {
		return s.stream.Purge(ctx, jetstream.WithPurgeSubject(subject), jetstream.WithPurgeSequence(before))
	})
}

// purgeAll empties the subjects in order.
func (s *Store) purgeAll(ctx context.Context, subjects []string) error {
	for _, subject := range subjects {
		if err := s.purge(ctx, subject, 0); err != nil {
			return err
		}
	}
	return nil
}

// purgeInSteps empties a subject that may be large. The stream takes no write during a purge, so each is kept short.
func (s *Store) purgeInSteps(ctx context.Context, subject string) error {
	const messagesPerStep = 16
	var left int
	err := s.retry(ctx, func(ctx context.Context) error {
		info, err := s.leader.StreamInfo(streamName, &nats.StreamInfoRequest{SubjectsFilter: subject}, nats.Context(ctx))
		if err == nil {
			left = int(info.State.Subjects[subject])
		}
		return err
	})
	for err == nil && left > messagesPerStep {
		left -= messagesPerStep
		err = s.retry(ctx, func(ctx context.Context) error {
			return s.stream.Purge(ctx, jetstream.WithPurgeSubject(subject), jetstream.WithPurgeKeep(uint64(left)))
		})
	}
	if err != nil {
		return err
	}
	return s.purge(ctx, subject, 0)
}
