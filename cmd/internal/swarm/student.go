package swarm

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	largestMessage = 16 << 20
	meanRetry      = 300 * time.Millisecond
)

// student behaves as the browser client does: it resumes after a cut, and sends
// again what was not acknowledged.
type student struct {
	swarm    *Swarm
	token    string
	seat     atomic.Int64
	training atomic.Bool // in their own lab

	mu      sync.Mutex // guards the fields below
	conn    *websocket.Conn
	seq     uint64
	view    *protocol.View
	pending map[string]sentCommand
	added   []int
	refused int
	voted   int
	tried   int
	removed bool
	sawEnd  bool
}

type sentCommand struct {
	line   []byte
	isVote bool
}

func (s *student) join(ctx context.Context) error {
	body := bytes.NewReader(protocol.Line(map[string]any{"key": s.swarm.key, "simulated": true}))
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.swarm.api+"/join", body)
	if err != nil {
		return err
	}
	response, err := s.swarm.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct {
		room.Pass
		Error *refusal.Error `json:"error"`
	}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return fmt.Errorf("the server's answer (%s) is not Chalknet's", response.Status)
	}
	if answer.Error != nil {
		return answer.Error
	}
	s.token, s.pending = answer.Token, map[string]sentCommand{}
	return nil
}

// attend keeps a socket open until ctx ends.
func (s *student) attend(ctx context.Context) {
	for {
		conn, _, err := websocket.Dial(ctx, s.swarm.api+"/ws", &websocket.DialOptions{HTTPClient: s.swarm.client}) //nolint:bodyclose // Dial owns the body
		if err == nil {
			s.listen(ctx, conn)
		}
		if s.wasRemoved() {
			if s.swarm.sawEnd.Add(1) >= int64(len(s.swarm.students)) {
				s.swarm.stop(errEnded)
			}
			return
		}
		if !sleep(ctx, rand.N(2*meanRetry)) {
			return
		}
	}
}

func (s *student) wasRemoved() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.removed
}

func (s *student) listen(ctx context.Context, conn *websocket.Conn) {
	conn.SetReadLimit(largestMessage)
	defer context.AfterFunc(ctx, func() { _ = conn.CloseNow() })()
	defer func() {
		_ = conn.CloseNow()
		s.mu.Lock()
		s.conn = nil
		s.mu.Unlock()
	}()

	s.mu.Lock()
	s.conn = conn
	s.write(protocol.Line(map[string]any{"token": s.token, "since": s.seq}))
	for _, command := range s.pending {
		s.write(command.line)
	}
	s.mu.Unlock()

	var message bytes.Buffer
	for {
		_, reader, err := conn.Reader(context.Background())
		if err != nil {
			return
		}
		message.Reset()
		// The library can report a message that was cut off as whole.
		if _, err := message.ReadFrom(reader); err != nil || !bytes.HasSuffix(message.Bytes(), []byte("\n")) {
			return
		}
		for line := range bytes.Lines(message.Bytes()) {
			if err := s.receive(line); err != nil {
				s.swarm.stop(err)
			}
		}
	}
}

// write needs mu. A failure shows up in the reader, which then reconnects.
func (s *student) write(message []byte) {
	if s.conn != nil {
		_ = s.conn.Write(context.Background(), websocket.MessageText, message)
	}
}

func (s *student) receive(line []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if seq := protocol.SeqOf(line); seq > 0 {
		return s.applyUpdate(seq, line)
	}
	if bytes.HasPrefix(line, []byte(`{"own":`)) {
		if bytes.Contains(line, []byte(`"run":`)) {
			s.training.Store(bytes.Contains(line, []byte(`"running":true`)))
		}
		return nil
	}
	var answer struct {
		protocol.Answer
		You *protocol.Member `json:"you"`
	}
	if err := json.Unmarshal(line, &answer); err != nil {
		return err
	}
	if answer.You != nil {
		s.seat.Store(int64(answer.You.Seat))
	}
	command, awaited := s.pending[answer.Ack]
	delete(s.pending, answer.Ack)
	switch {
	case awaited && answer.Error == nil && command.isVote:
		s.voted++
	case awaited && answer.Error == nil && answer.Point == 0:
		s.tried++
	case awaited && answer.Error == nil:
		s.added = append(s.added, answer.Point)
	case awaited:
		s.refused++
	case answer.Error != nil && answer.Error.Code == refusal.Removed:
		s.removed = true
	case answer.Ack == "" && answer.Error != nil && answer.Error.Code != refusal.Unavailable && answer.Error.Code != refusal.TooFast:
		return answer.Error
	}
	return nil
}

func (s *student) applyUpdate(seq uint64, line []byte) error {
	if seq != s.seq+1 && !bytes.Contains(line, []byte(`"snapshot":true`)) {
		return fmt.Errorf("update %d followed update %d", seq, s.seq)
	}
	s.seq = seq
	if s.view != nil {
		update, err := s.swarm.decode(line)
		if err != nil {
			return err
		}
		s.view.Apply(update)
	}
	if !s.sawEnd && bytes.Contains(line, []byte(`"ended":true`)) {
		if s.sawEnd = true; s.swarm.sawEnd.Add(1) >= int64(len(s.swarm.students)) {
			return errEnded
		}
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) (awake bool) {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
