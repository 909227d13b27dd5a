package room

import (
	"slices"
	"testing"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/protocol"
)

type alwaysOpen struct{ Assignment }

func (alwaysOpen) Terms() protocol.Terms { return protocol.Terms{} }

// It sets the clock by hand, since in simulated time no run of fixed length falls behind.
func TestARunThatNoScreenShowsPausesInAStudentsOwnRoom(t *testing.T) {
	scene, _ := demos.BuiltIn("xor")
	r := &Room{homework: &homework{Assignment: alwaysOpen{}}, class: classroom.NewPractice(scene, classroom.Newcomer{Seat: 1})}
	goesOn := func(start func(int) error, idle time.Duration) bool {
		if err := start(1); err != nil {
			t.Fatal(err)
		}
		r.lastCommand.Store(new(time.Now().Add(-idle)))
		r.followAssignment()
		return r.class.Lab().Running()
	}
	play, train := r.class.Lab().Play, r.class.Lab().Train
	got := []bool{goesOn(play, 0), goesOn(play, time.Minute), goesOn(train, time.Minute), goesOn(train, time.Hour)}
	r.presence.screens = map[int]map[*visit]bool{1: {}}
	if got = append(got, goesOn(play, time.Minute)); !slices.Equal(got, []bool{true, false, true, false, true}) {
		t.Errorf("whether each run goes on is %v", got)
	}
}
