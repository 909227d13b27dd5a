package explore_test

import (
	"bytes"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

type lastLine struct{ atomic.Pointer[[]byte] }

func (l *lastLine) Send(_ uint64, line []byte) { l.Store(&line) }

func TestAnOwnLabThatNobodyAttendsPauses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scene, err := demos.BuiltIn("worked-example")
		if err != nil {
			t.Fatal(err)
		}
		const student = 3
		phone := &lastLine{}
		scheduler := explore.NewScheduler(explore.Room{Stopping: t.Context(), Post: func(func()) {}})
		go scheduler.Run()
		scheduler.Follow(explore.Orders{Exploration: explore.New(1, lab.New(scene), 0), IsOpen: true}, people.Erasures{})
		scheduler.Attach(student, phone)
		scheduler.Apply(student, protocol.Play{}, nil)
		for _, wait := range []struct {
			time.Duration
			hasPaused bool
		}{{29 * time.Minute, false}, {2 * time.Minute, true}} {
			time.Sleep(wait.Duration)
			if line := *phone.Load(); bytes.Contains(line, []byte("lab.unattended")) != wait.hasPaused {
				t.Errorf("after %v more, the phone has %s", wait.Duration, line)
			}
		}
	})
}
