// Package jetstream keeps rooms in NATS JetStream, so that several nodes can serve them.
//
// One stream holds all that is stored but the bytes of attachments, which are in an object store.
// A bucket holds the nodes' heartbeats, and nodes reach each other by plain NATS messages.
package jetstream

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"

	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	streamName    = "CHALKNET"
	bucketName    = "CHALKNET_LEASES"
	formatKey     = "chalknet.format"
	formatVersion = "3"
)

// All that these stored is read as it is. The first had no attachments, and gave a lesson
// a new id at each edit. The second had no documents or owners, and so would ignore cuts and mix teachers' work.
var earlierFormats = []string{"1", "2"}

var errUnreachable = refusal.New(refusal.Unavailable, "store.unreachable")

// Options say how to reach NATS.
type Options struct {
	URL         string // several may be given, with commas between
	Credentials string // a .creds file
	CA          string // PEM files, for TLS
	Cert, Key   string
	Log         *slog.Logger
}

// Store implements registry.Cluster, and is safe for concurrent use.
type Store struct {
	conn         *nats.Conn
	js           jetstream.JetStream
	stream       jetstream.Stream
	heartbeats   jetstream.KeyValue
	objects      jetstream.ObjectStore
	objectStream jetstream.Stream
	// leader reads what a stream's leader holds. The newer API would take any replica's word.
	leader nats.JetStreamContext
	log    *slog.Logger
	node   *node

	recentLogs *lru.Cache[uuid.UUID, logAsOf]
	pageMarks  *lru.Cache[uuid.UUID, []pageMark]

	chores            sync.WaitGroup
	complaints        rate.Sometimes
	isOpen, isHurried atomic.Bool
	failingSince      atomic.Pointer[time.Time] // nil unless the last try of anything failed
}

// Open connects, and makes the stream, the object store and the bucket if they are not there. The caller must Close the store.
func Open(ctx context.Context, options Options) (*Store, error) {
	conn, err := nats.Connect(options.URL, options.forClient()...)
	if _, quotesURL := errors.AsType[*url.Error](err); quotesURL {
		return nil, errors.New("the NATS URL cannot be read; write any / , @ or % in its password as %2F %2C %40 or %25")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w", options.URL[strings.LastIndex(options.URL, "@")+1:], err)
	}
	s := &Store{conn: conn, log: options.Log, complaints: rate.Sometimes{Interval: patience}}
	s.recentLogs, s.pageMarks = lru.New[uuid.UUID, logAsOf](16<<20), lru.New[uuid.UUID, []pageMark](1<<20)
	s.js, _ = jetstream.New(conn) // these fail only for bad options
	s.leader, _ = conn.JetStream()
	if err = s.prepare(ctx); err == nil {
		err = s.removeUnfinished(ctx)
	}
	if err == nil {
		err = s.startNode()
	}
	if err != nil {
		conn.Close()
		if errors.Is(err, errUnreachable) {
			err = errors.New("too few NATS servers are running")
		}
		return nil, err
	}
	s.isOpen.Store(true)
	return s, nil
}

func (o Options) forClient() []nats.Option {
	all := []nats.Option{
		nats.Name("chalknet"), nats.MaxReconnects(-1), nats.ReconnectWait(200 * time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(2 * time.Second), nats.NoCallbacksAfterClientClose(),
		nats.ReconnectBufSize(-1), // what could not be sent must not turn up later
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { o.Log.Warn("lost a NATS server", "error", err) }),
		nats.ReconnectHandler(func(conn *nats.Conn) { o.Log.Info("reached a NATS server", "address", conn.ConnectedAddr()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { o.Log.Warn("NATS reports an error", "error", err) }),
	}
	if o.Credentials != "" {
		all = append(all, nats.UserCredentials(o.Credentials))
	}
	if o.CA != "" {
		all = append(all, nats.RootCAs(o.CA))
	}
	if o.Cert != "" || o.Key != "" {
		all = append(all, nats.ClientCert(o.Cert, o.Key))
	}
	return all
}

func (s *Store) prepare(ctx context.Context) error {
	if s.conn.MaxPayload() < 2*partBytes {
		return fmt.Errorf("NATS takes messages of %d bytes, and Chalknet needs a max_payload of %d", s.conn.MaxPayload(), 2*partBytes)
	}
	replicas := 3
	if s.conn.ConnectedClusterName() == "" {
		replicas = 1
	}
	var cause error
	if s.retry(ctx, func(ctx context.Context) error {
		if cause = s.prepareStream(ctx, replicas); cause == nil {
			cause = s.prepareBucket(ctx, replicas)
		}
		if cause == nil && s.format() == formatVersion {
			cause = s.prepareObjects(ctx)
		}
		return cause
	}) != nil {
		return fmt.Errorf("NATS needs JetStream to be on, and three servers if it is a cluster: %w", cause)
	}
	if found := s.format(); found != formatVersion {
		return fmt.Errorf("the stream %s is in format %q, from a newer Chalknet or another program; this one reads format %s", streamName, found, formatVersion)
	}
	return nil
}

func (s *Store) prepareStream(ctx context.Context, replicas int) (err error) {
	if s.stream, err = s.js.Stream(ctx, streamName); errors.Is(err, jetstream.ErrStreamNotFound) {
		s.stream, err = s.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{stored + ">"}, Replicas: replicas,
			AllowRollup: true, AllowDirect: true, Metadata: map[string]string{formatKey: formatVersion},
		})
	}
	if err == nil && slices.Contains(earlierFormats, s.format()) { // so that an older Chalknet refuses what it would misread
		config := s.stream.CachedInfo().Config
		config.Metadata[formatKey] = formatVersion
		s.stream, err = s.js.UpdateStream(ctx, config)
	}
	return err
}

func (s *Store) format() string { return s.stream.CachedInfo().Config.Metadata[formatKey] }

func (s *Store) prepareBucket(ctx context.Context, replicas int) (err error) {
	if s.heartbeats, err = s.js.KeyValue(ctx, bucketName); errors.Is(err, jetstream.ErrBucketNotFound) {
		s.heartbeats, err = s.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: bucketName, TTL: heartbeatLife, Replicas: replicas})
	}
	return err
}

// Hurry gives every call one more try at most, for a node that must stop soon.
func (s *Store) Hurry() { s.isHurried.Store(true) }

// Copies returns how many NATS servers hold each room.
func (s *Store) Copies() int { return s.stream.CachedInfo().Config.Replicas }

// Health returns an error while this node is cut off from NATS.
func (s *Store) Health() error {
	if !s.conn.IsConnected() {
		return errUnreachable
	}
	return nil
}

// Close sends what is waiting. No call may follow it.
func (s *Store) Close() error {
	s.node.stop()
	s.chores.Wait()
	_ = s.conn.FlushTimeout(time.Second) // other nodes' links fall silent if their last messages are lost
	s.conn.Close()
	return nil
}
