package server

import (
	"bytes"
	"context"
	"sync"
	"time"

	qr "github.com/piglig/go-qr"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
)

const recountEvery = 2 * time.Second

// sendStaffStatus sends a screen its status, and again whenever it changes.
func (s *Server) sendStaffStatus(ctx context.Context, screen *room.Screen, r registry.Room, member protocol.Member) {
	var (
		sent     []byte
		status   protocol.PrivateLine
		recounts <-chan time.Time
	)
	choosesAddress := sync.OnceValue(func() bool { return member.IsOwner() && s.checkChoosesAddress(ctx, r) == nil })
	if member.Role == protocol.Teacher {
		recounts = time.Tick(recountEvery)
	}
	for {
		news := s.staffNews.Fired()
		notice, noticed := r.Status()
		s.updateStatus(&status, r, notice, member)
		if host := status.Host; host != nil && len(host.Addresses) > 1 && !choosesAddress() {
			host.Addresses = []string{host.Address}
		}
		if line := status.Line(); !bytes.Equal(line, sent) {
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

func (s *Server) updateStatus(status *protocol.PrivateLine, r registry.Room, notice room.Status, member protocol.Member) {
	network := s.network.status()
	if joinURL := JoinURL(network.Address, notice.Code, notice.JoinKey); status.Invite == nil || joinURL != status.Invite.JoinURL {
		status.Invite = &protocol.Invite{Code: notice.Code, Address: network.Address, JoinURL: joinURL, QR: qrRows(joinURL)}
	}
	if member.Role == protocol.Teacher {
		lagging, _ := r.Lagging(s.closing) // a room that has just stopped has nobody
		status.Host = &protocol.Host{
			Lagging: lagging,
			Network: network, Public: s.PublicURL != "",
			Simulated: notice.Rehearsal.Students, HasLMS: notice.HasLMS,
		}
		if member.IsOwner() {
			status.Host.Assistants = notice.Assistants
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
