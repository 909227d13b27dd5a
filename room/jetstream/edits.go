package jetstream

import (
	"encoding/json"

	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
)

const editsSubject = "chalknet.edits"

// AnnounceEdit implements registry.Cluster.
func (s *Store) AnnounceEdit(edit library.Edit) {
	if err := s.conn.Publish(editsSubject, protocol.Line(edit)); err != nil {
		s.log.Warn("the other nodes could not be told of an edit of a lesson", "error", err)
	}
}

// WatchEdits implements registry.Cluster.
func (s *Store) WatchEdits(follow func(library.Edit)) (stop func(), err error) {
	edits, err := s.conn.Subscribe(editsSubject, func(news *nats.Msg) {
		var edit library.Edit
		if json.Unmarshal(news.Data, &edit) == nil {
			follow(edit)
		}
	})
	logReconnect := s.conn.ReconnectHandler()
	s.conn.SetReconnectHandler(func(conn *nats.Conn) {
		logReconnect(conn)
		follow(library.Edit{}) // NATS keeps nothing for a node that was away
	})
	return func() {
		_ = edits.Unsubscribe() // it fails only once the connection has closed
		s.conn.SetReconnectHandler(logReconnect)
	}, err
}
