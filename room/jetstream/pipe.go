package jetstream

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room/registry"
)

const (
	linkPrefix = "chalknet.link."
	dialWithin = time.Second
	// longestSilence is several of a link's heartbeats, and less than a dead node's rooms wait.
	longestSilence = 2500 * time.Millisecond
)

var errLost = errors.New("a message between nodes was lost")

// pipe is a stream of bytes over two NATS subjects. NATS keeps messages in order but may
// drop them, so each starts with its number. One with nothing more ends the stream.
type pipe struct {
	conn           *nats.Conn
	in             *nats.Subscription
	out            string
	sent, received uint64
	unread         []byte
}

func (s *Store) newPipe() (*pipe, error) {
	in, err := s.conn.SubscribeSync(s.conn.NewInbox())
	return &pipe{conn: s.conn, in: in}, err
}

// Listen implements registry.Cluster.
func (s *Store) Listen(address string, accept func(io.ReadWriteCloser)) (stop func(), err error) {
	var (
		accepting sync.Mutex
		stopped   bool
	)
	dials, err := s.conn.Subscribe(linkPrefix+address, func(dial *nats.Msg) {
		accepting.Lock()
		defer accepting.Unlock()
		if stopped {
			return
		}
		if p, err := s.newPipe(); err == nil {
			p.out = string(dial.Data)
			_ = dial.Respond([]byte(p.in.Subject)) // if this is lost, the pipe falls silent
			accept(p)
		}
	})
	return func() {
		_ = dials.Unsubscribe() // it fails only once the connection has closed
		accepting.Lock()
		defer accepting.Unlock()
		stopped = true
	}, err
}

// Dial implements registry.Cluster.
func (s *Store) Dial(ctx context.Context, address string) (io.ReadWriteCloser, error) {
	p, err := s.newPipe()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialWithin)
	defer cancel()
	answer, err := s.conn.RequestWithContext(ctx, linkPrefix+address, []byte(p.in.Subject))
	if errors.Is(err, nats.ErrNoResponders) {
		err = registry.ErrNotFound
	}
	if err != nil {
		return nil, errors.Join(err, p.in.Unsubscribe())
	}
	p.out = string(answer.Data)
	return p, nil
}

func (p *pipe) Read(into []byte) (int, error) {
	if len(p.unread) == 0 {
		next, err := p.in.NextMsg(longestSilence)
		if errors.Is(err, nats.ErrTimeout) {
			next, err = p.in.NextMsg(longestSilence / 10) // it may be this process that was held up
		}
		if err != nil {
			return 0, err
		}
		if p.received++; len(next.Data) < 8 || binary.BigEndian.Uint64(next.Data) != p.received {
			return 0, errLost
		}
		if p.unread = next.Data[8:]; len(p.unread) == 0 {
			return 0, io.EOF
		}
	}
	n := copy(into, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

func (p *pipe) Write(data []byte) (int, error) {
	for part := range slices.Chunk(data, partBytes) {
		if err := p.send(part); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func (p *pipe) send(data []byte) error {
	p.sent++
	return p.conn.Publish(p.out, append(binary.BigEndian.AppendUint64(nil, p.sent), data...))
}

// Close interrupts Read. It must not run beside Write.
func (p *pipe) Close() error { return errors.Join(p.send(nil), p.in.Unsubscribe()) }
