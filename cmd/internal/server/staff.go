package server

import (
	"bytes"
	"context"
	"time"

	qr "github.com/piglig/go-qr"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/registry"
)

const recountEvery = 2 * time.Second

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

// sendStaffStatus sends a screen its status, and again whenever it changes.
func (s *Server) sendStaffStatus(ctx context.Context, screen *room.Screen, r registry.Room, role room.Role) {
	var (
		sent     []byte
		status   staffStatus
		recounts <-chan time.Time
	)
	if role == room.Teacher {
		recounts = time.Tick(recountEvery)
	}
	for {
		news := s.staffNews.Fired()
		notice, noticed := r.Notice()
		s.updateStatus(&status, r, notice, role)
		if line := room.Line(status); !bytes.Equal(line, sent) {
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

func (s *Server) updateStatus(status *staffStatus, r registry.Room, notice room.Notice, role room.Role) {
	network := s.network.status()
	if joinURL := JoinURL(network.Address, notice.Code, notice.JoinKey); joinURL != status.Invite.JoinURL {
		status.Invite = invite{Code: notice.Code, Address: network.Address, JoinURL: joinURL, QR: qrRows(joinURL)}
	}
	if role == room.Teacher {
		lagging, _ := r.Lagging(s.closing) // a room that has just stopped has nobody
		status.Host = &hostStatus{
			Lagging:       lagging,
			networkStatus: network, Public: s.PublicURL != "",
			Simulated: notice.Rehearsal.Students,
		}
	}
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
