package server

import (
	"bytes"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func isAnswer(l line) bool { return l.Ack != "" || l.Error != nil }

func TestASnapshotComesFirstAndEachAckFollowsItsUpdate(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	c := h.connectAs(made.Code, made.TeacherToken)
	const burst = 64
	for id := range burst {
		c.send(fmt.Sprintf(`{"type":"addPoint","id":"%d","x1":1,"x2":-1,"y":0}`, id))
	}
	var view protocol.View
	for acks := 0; acks < burst; {
		switch l := c.next(); {
		case view.Seq == 0 && !l.Snapshot:
			t.Fatalf("the first line is %+v", l)
		case isAnswer(l):
			if l.Error != nil || l.Seq > view.Seq || l.Ack != fmt.Sprint(acks) {
				t.Fatalf("at update %d, answer %d is %+v", view.Seq, acks, l)
			}
			acks++
		case l.Seq > 0:
			view.Apply(l.Update)
		}
	}
	if len(view.Points) != 24+burst {
		t.Errorf("the screen has %d points", len(view.Points))
	}
}

func TestSinceResumesWithWhatWasMissed(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	seen := h.command(made.Code, made.TeacherToken, `{"type":"reset","id":"1"}`).Seq
	h.command(made.Code, made.TeacherToken, `{"type":"step","id":"2"}`)
	if first := h.connect(made.Code, fmt.Sprintf(`{"token":%q,"since":%d}`, made.TeacherToken, seen)).next(); first.Seq != seen+1 || first.Snapshot {
		t.Errorf("got %+v", first)
	}
}

func TestABadGreetingGetsOneErrorAndAClose(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	for _, each := range [][2]string{{made.Code, `{"token":"wrong"}`}, {made.Code, `hello`}, {made.Code, `{}`}, {"XXXXXX", `{"token":"a"}`}} {
		c := h.connect(each[0], each[1])
		first := c.next()
		// A read also fails at its deadline, so only the status shows that the server closed the socket.
		if _, _, err := c.Read(c.ctx); first.Error == nil || websocket.CloseStatus(err) != websocket.StatusPolicyViolation || len(c.unread) > 0 {
			t.Errorf("%v got %s and then %v", each, c.all, err)
		}
	}
}

func TestABadMessageIsRefusedAndTheSocketGoesOn(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	c := h.connectAs(made.Code, h.join(made.Code))
	for text, code := range map[string]refusal.Code{"not json": refusal.Malformed, strings.Repeat("x", 1<<20): refusal.TooLarge} {
		c.send(text)
		if answer := c.until(isAnswer); answer.Error == nil || answer.Error.Code != code {
			t.Errorf("got %+v, want %s", answer, code)
		}
	}
	c.send(`{"type":"addPoint","id":"1","x1":0,"x2":0,"y":1}`)
	if answer := c.until(isAnswer); answer.Error != nil {
		t.Error(answer.Error)
	}
}

func TestEachScreenIsSentOnlyWhatItMayShow(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	projectorToken, replayKey := people.ProjectorToken(made.TeacherToken), made.ReplayKey
	student, projector := h.connectAs(made.Code, h.join(made.Code)), h.connectAs(made.Code, projectorToken)
	projector.until(func(l line) bool { return l.Invite != nil })
	student.until(func(l line) bool { return l.Class != nil && l.Class.Heads == 1 })
	for _, secret := range []string{made.TeacherToken, projectorToken, replayKey} {
		if bytes.Contains(append(student.all, projector.all...), []byte(secret)) {
			t.Errorf("%s reached a student or the projector", secret)
		}
	}
	if bytes.Contains(student.all, []byte(made.JoinURL)) {
		t.Error("a student was sent the invitation")
	}
}

func TestTheQRCodeFollowsTheComputersAddress(t *testing.T) {
	var addresses atomic.Pointer[[]string]
	addresses.Store(&[]string{"http://127.0.0.2:1"})
	h := newHost(t, func(c *Config) { c.Addresses = func() []string { return *addresses.Load() } })
	made := h.room("")
	if !strings.HasPrefix(made.TeacherURL, h.URL) || !strings.HasPrefix(made.ProjectorURL, h.URL) {
		t.Errorf("the teacher's own links left the address they came by: %+v", made)
	}
	projector := h.connectAs(made.Code, people.ProjectorToken(made.TeacherToken))
	var lastQR []string
	expect := func(address string) {
		t.Helper()
		got := projector.until(func(l line) bool { return l.Invite != nil }).Invite
		if !strings.HasPrefix(got.JoinURL, address+"/join#"+made.Code) || slices.Equal(got.QR, lastQR) {
			t.Errorf("got %s, want a new QR code for %s", got.JoinURL, address)
		}
		lastQR = got.QR
	}
	expect("http://127.0.0.2:1")
	addresses.Store(&[]string{"http://127.0.0.3:1", "http://127.0.0.4:1"})
	expect("http://127.0.0.3:1")
	h.call("PUT /api/rooms/"+made.Code+"/address", made.TeacherToken, `{"address":"http://127.0.0.4:1"}`)
	expect("http://127.0.0.4:1")
}

func TestTheHallsNetworkRanksAboveVPNsAndContainers(t *testing.T) {
	const up = net.FlagUp | net.FlagRunning
	adapters := []adapter{
		{"lo", up | net.FlagLoopback, netip.MustParseAddr("127.0.0.1")},
		{"docker0", up, netip.MustParseAddr("172.17.0.1")},
		{"utun3", up | net.FlagPointToPoint, netip.MustParseAddr("10.8.0.2")},
		{"eth0", net.FlagUp, netip.MustParseAddr("192.168.9.9")},
		{"wlan0", up, netip.MustParseAddr("fe80::1")},
		{"wlan0", up, netip.MustParseAddr("192.168.1.7")},
	}
	for _, each := range []struct {
		listener string
		adapters []adapter
		want     []string
	}{
		{"[::]:80", adapters, []string{"http://192.168.1.7:80", "http://172.17.0.1:80", "http://10.8.0.2:80"}},
		{"[::]:80", adapters[:1], []string{"http://127.0.0.1:80"}},
		{"127.0.0.1:80", adapters, []string{"http://127.0.0.1:80"}},
	} {
		if got := rankAddresses("http", netip.MustParseAddrPort(each.listener), slices.Clone(each.adapters)); !slices.Equal(got, each.want) {
			t.Errorf("%s got %v, want %v", each.listener, got, each.want)
		}
	}
}
