package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
)

func TestAnOlderClassThatWasMadeEarlyAndReopenedHasTwoSittings(t *testing.T) {
	const minute, day = 60_000, 24 * 60
	script := []struct {
		minutes int
		fields  string
	}{
		{0, `"class":{"heads":0},"setup":{"title":"One"}`},
		{day, `"class":{"heads":40}`}, {day + 5, `"setup":{"title":"Two"}`}, {day + 20, `"setup":{"title":"Three"}`}, {day + 40, `"class":{"heads":40,"ended":true}`},
		{3 * day, `"class":{"heads":1,"ended":true}`},
		{8 * day, `"class":{"heads":1}`}, {8*day + 1, `"class":{"heads":55}`}, {8*day + 9, `"setup":{"title":"Three"}`}, {8*day + 12, `"class":{"heads":0}`},
		{9 * day, `"class":{"heads":1}`}, // a phone wakes
	}
	outline, err := recording.ReadOutline(func(yield func([]byte, error) bool) {
		for k, step := range script {
			yield(fmt.Appendf(nil, `{"seq":%d,"t":%d,%s}`, k+1, step.minutes*minute, step.fields), nil)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	var private protocol.RoomReport
	for _, press := range [][3]int{{2, 280, 1}, {3, 310, 6}, {3, 360, 5}, {4, 1300, 4}, {4, 2000, 2}} { // seq, seconds and students
		private.Lost = append(private.Lost, protocol.LostCount{Seq: uint64(press[0]), Time: int64(day*minute + 1000*press[1]), Count: press[2]})
	}
	report := ForTeacher(outline, private, &demos.Lesson{Parts: []demos.Part{{Title: "One"}, {Title: "Two"}}})
	var got strings.Builder
	for _, s := range report.Sittings {
		fmt.Fprintf(&got, "%d to %d; ", s.From/minute-day, s.To/minute-day)
	}
	for _, m := range report.MostLost {
		fmt.Fprintf(&got, "%d of %d in %d %s at %d; ", m.Count, m.Heads, m.Scene, m.Title, m.Seq)
	}
	if want := "0 to 40; 10080 to 10092; 12 of 40 in 2 Two at 3; 4 of 40 in 0 Three at 4; "; got.String() != want || report.MostHeads != 55 {
		t.Errorf("got %q and %d", got.String(), report.MostHeads)
	}
}
