package room

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"sync"

	"github.com/chalknet/chalknet/hub"
	"github.com/chalknet/chalknet/room/protocol"
)

// Since is the last update that a screen has seen. Its zero value asks for a snapshot.
type Since struct {
	Seq uint64
	// History, if given, is that of the Screen that sent the update. After a backup is restored, one seq names two updates.
	History string
}

// feed sends a room's updates to this node's screens, and decides which of them may be sent what they missed.
type feed struct {
	*hub.Hub
	history string

	mu       sync.Mutex // guards the fields below
	latest   uint64
	wipedAt  uint64         // the last update that took points away, or ended the class
	earliest map[int]uint64 // for each member, the first update that they can have heard of from this feed
}

func newFeed(seq uint64, snapshot hub.Snapshot) *feed {
	return &feed{Hub: hub.New(seq, snapshot), history: rand.Text()[:12], latest: seq, earliest: map[int]uint64{}}
}

// A user's text cannot pass for one of these, since its quotation marks are escaped.
var wipes = [][]byte{[]byte(`"removed":`), []byte(`"points":`), []byte(`"ended":true`)}

// publish lets the lines give way to other rooms' unless somebody awaits them.
func (f *feed) publish(lines []byte, isAwaited bool) {
	f.mu.Lock()
	for line := range bytes.Lines(lines) {
		f.latest = protocol.SeqOf(line)
		for _, wipe := range wipes {
			if bytes.Contains(line, wipe) {
				f.wipedAt = f.latest
			}
		}
	}
	f.mu.Unlock()
	if isAwaited {
		f.Publish(protocol.SeqOf(lines), lines)
	} else {
		f.PublishWhenFree(protocol.SeqOf(lines), lines)
	}
}

// meet notes a member's request, whose answer may tell them of any later update.
func (f *feed) meet(member protocol.Member) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.earliest[member.Number] = cmp.Or(f.earliest[member.Number], f.latest+1)
}

// subscribe resumes only where that shows nothing that is gone, or that came before the member did.
// Any other screen starts from a snapshot.
func (f *feed) subscribe(member protocol.Member, since Since) *hub.Subscriber {
	f.mu.Lock()
	defer f.mu.Unlock()
	earliest := cmp.Or(f.earliest[member.Number], f.latest+1)
	if since.Seq < max(earliest, f.wipedAt) || since.History != "" && since.History != f.history {
		since.Seq = 0
	}
	f.earliest[member.Number] = min(earliest, f.latest)
	return f.Subscribe(hub.Options{Since: since.Seq, Staff: member.Role != protocol.Student})
}
