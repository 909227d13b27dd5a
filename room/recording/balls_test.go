package recording

import (
	"testing"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

func TestARemovedStudentsBallLeavesTheRecording(t *testing.T) {
	lecture := func(ids ...int) (lines []byte) {
		starts, roll := protocol.BallStarts{}, protocol.Roll{Epochs: 1, Valleys: []protocol.Valley{{}}}
		for _, id := range ids {
			starts[id], roll.Paths = [2]float64{1, 2}, append(roll.Paths, protocol.BallPath{ID: id, Corners: []protocol.Corner{{}}})
		}
		for k, change := range []protocol.BallsChange{{Dropped: starts}, {Balls: starts}, {Roll: roll.Counted()}} {
			lines = append(lines, protocol.Line(protocol.Update{Seq: uint64(k + 1), BallsChange: change})...)
		}
		return lines
	}
	got, err := (&page{lines: lecture(-1, 2, 3)}).without(people.Erasures{Authors: []int{2}}, false)
	if want := lecture(-1, 3); err != nil || string(got.lines) != string(want) {
		t.Errorf("got %s (%v), want %s", got.lines, err, want)
	}
}
