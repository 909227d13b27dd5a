package classroom

import (
	"fmt"
	"testing"

	"github.com/chalknet/chalknet/room/refusal"
)

func TestTheSignOfTheVoiceFollowsTheConsoleThatRecords(t *testing.T) {
	c := newLecture(t, `"xor"`, "")
	say := func(state, recorder, replaces string) string {
		return fmt.Sprintf(`"type":"voice","voice":%q,"recorder":%q,"replaces":%q`, state, recorder, replaces)
	}
	expectAt := func(now int64, want string) {
		t.Helper()
		if due := c.KeepTime(now); due != 0 && due <= now {
			c.TimeOut(now)
		}
		c.commit(false)
		if got := c.view.Display.Voice + c.view.Display.Recorder; got != want {
			t.Fatalf("at %d ms the sign is %q, not %q", now, got, want)
		}
	}

	c.refuse(refusal.OutOfRange, c.teacher, say("loud", "A", ""))
	c.teach(load("xor"), say("on", "A", ""), `"type":"undo"`, load("spiral"))
	expectAt(1000, "onA")
	c.refuse(refusal.Stale, c.teacher, say("on", "B", ""))
	c.teach(say("muted", "B", "A"))
	c.refuse(refusal.Stale, c.teacher, say("off", "A", ""))
	expectAt(20_000, "mutedB")
	expectAt(49_999, "mutedB")
	expectAt(50_000, "")

	c.teach(say("on", "B", ""))
	c.restart()
	expectAt(60_000, "onB")
	expectAt(70_000, "")

	c.teach(say("on", "B", ""), `"type":"end"`, `"type":"reopen"`)
	expectAt(71_000, "")
}
