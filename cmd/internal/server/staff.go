package server

import (
	"bytes"
	"context"
	"sync"
	"time"

	qr "github.com/piglig/go-qr"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/registry"
)

const recountEvery = 2 * time.Second

// signal wakes everyone who waits on it.
type signal struct {
	mu   sync.Mutex
	next chan struct{}
}

func (s *signal) fired() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

func (s *signal) fire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}

// staffStatus is the unnumbered line that consoles and projectors get.
type staffStatus struct {
	Invite invite      `json:"invite"`
	Host   *hostStatus `json:"host,omitempty"` // consoles only
}

type invite struct {
	Code    string   `json:"code"`
	Address string   `json:"address"`
	JoinURL string   `json:"joinUrl"`
	QR      []string `json:"qr"` // rows of 0 for light and 1 for dark
}

type hostStatus struct {
	networkStatus
	Public    bool `json:"public"`
	Simulated int  `json:"simulated"`
	Lagging   int  `json:"lagging"`
}

// informStaff sends a screen its status, and again whenever it changes.
func (s *Server) informStaff(ctx context.Context, screen *room.Screen, r registry.Room, role room.Role) {
	var (
		sent     []byte
		recounts <-chan time.Time
	)
	if role == room.Teacher {
		recounts = time.Tick(recountEvery)
	}
	for {
		news := s.staffNews.fired()
		notice, noticed := r.Notice()
		if line := room.Line(s.staffStatus(r, notice, role)); !bytes.Equal(line, sent) {
			screen.Send(0, line)
			sent = line
		}
		select {
		case <-news:
		case <-noticed:
		case <-recounts:
		case <-ctx.Done():
			return
		}
	}
}

func (s *Server) staffStatus(r registry.Room, notice room.Notice, role room.Role) staffStatus {
	network, door := s.network.status(), notice.Door
	joinURL := JoinURL(network.Address, door.Code, door.JoinKey)
	status := staffStatus{Invite: invite{Code: door.Code, Address: network.Address, JoinURL: joinURL, QR: qrRows(joinURL)}}
	if role == room.Teacher {
		count, _ := r.Attendance(s.closing) // a room that has just stopped has nobody
		status.Host = &hostStatus{
			Lagging:       count.Lagging,
			networkStatus: network, Public: s.PublicURL != "",
			Simulated: notice.Rehearsal.Students,
		}
	}
	return status
}

// qrRows uses the lowest error correction, whose larger squares scan from furthest away.
func qrRows(text string) []string {
	code, err := qr.EncodeText(text, qr.Low)
	if err != nil {
		return []string{} // too long to encode; the typed code still works
	}
	rows := make([]string, code.Size())
	for y := range rows {
		row := bytes.Repeat([]byte("0"), code.Size())
		for x := range row {
			if code.Module(x, y) {
				row[x] = '1'
			}
		}
		rows[y] = string(row)
	}
	return rows
}
