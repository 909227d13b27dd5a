package room_test

import (
	"bytes"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/sqlite"
)

// resume connects after an update, and returns the first message.
func (c *class) resume(member protocol.Member, since room.Since) (message []byte, isSnapshot bool) {
	synctest.Wait() // a command is answered just before its update is published
	screen := must(c.Connect(member, since))
	defer screen.Disconnect()
	message = must(screen.Next())
	return message, bytes.Contains(message, []byte(`"snapshot":true`))
}

// visit connects for long enough to see the room as it is.
func (c *class) visit(member protocol.Member) room.Since {
	screen := c.watch(member).untilSeq(c.State().Seq)
	screen.leave()
	return room.Since{Seq: screen.Seq, History: screen.History}
}

func TestResumingNeverShowsWhatIsGoneOrCameEarlier(t *testing.T) {
	const add, mark = `"type":"addPoint","x1":0.123456,"x2":0,"y":1`, "0.123456"
	for _, wipe := range []string{`"type":"deletePoint","point":25`, `"type":"load","scene":"circle"`, `"type":"clearPoints"`, `"type":"undo"`} {
		synctest.Test(t, func(t *testing.T) {
			c := newClass(t, `"xor"`)
			absent := c.student()
			left := c.visit(absent)
			c.accept(c.teacher, add)
			if message, isSnapshot := c.resume(absent, left); isSnapshot || !bytes.Contains(message, []byte(mark)) {
				t.Fatalf("an ordinary gap was filled with %s", message)
			}
			if _, isSnapshot := c.resume(c.student(), room.Since{Seq: 1}); !isSnapshot {
				t.Error("a newcomer was sent the past")
			}
			c.accept(c.teacher, "%s", wipe)
			if message, isSnapshot := c.resume(absent, left); !isSnapshot || bytes.Contains(message, []byte(mark)) {
				t.Errorf("after %s, got %s", wipe, message)
			}
		})
	}
}

func TestASeqFromBeforeARestoredBackupGetsASnapshot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder, backup := t.TempDir(), t.TempDir()
		c := newClassIn(t, openStore(t, folder), `"xor"`)
		tokens := []string{must(c.Join(t.Context(), room.Joining{})).Token, must(c.Join(t.Context(), room.Joining{})).Token}
		must(0, sqlite.Backup(t.Context(), filepath.Join(folder, "rooms.db"), filepath.Join(backup, "rooms.db")))
		c.accept(c.teacher, `"type":"load","scene":"spiral"`)
		c.accept(c.teacher, `"type":"step"`)
		lost := c.visit(c.member(tokens[0]))
		c.Close()

		c.journal = &fickleJournal{Journal: openStore(t, backup).Journal(c.identity.ID)}
		c.open()
		twoTabs := c.member(tokens[0])
		c.visit(twoTabs)
		for c.State().Seq <= lost.Seq {
			c.accept(c.teacher, `"type":"step"`)
		}
		if _, isSnapshot := c.resume(twoTabs, lost); !isSnapshot {
			t.Error("a second tab resumed another history")
		}
		if _, isSnapshot := c.resume(c.member(tokens[1]), room.Since{Seq: lost.Seq}); !isSnapshot {
			t.Error("a script that names no history resumed another")
		}
	})
}
