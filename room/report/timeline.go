package report

import (
	"slices"
	"sort"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
)

const (
	// margin is how many milliseconds students may arrive before anything happens, or stay after it, within a sitting.
	margin = 15 * 60_000
	// attendanceSteps is about as many head counts as a chart can show.
	attendanceSteps = 500
	lostMoments     = 3
)

// lastUpTo returns the place of the last item that is not after a time, or 0.
func lastUpTo[T any](items []T, time int64, timeOf func(T) int64) int {
	return max(sort.Search(len(items), func(k int) bool { return timeOf(items[k]) > time })-1, 0)
}

func timeOfCount(count protocol.HeadCount) int64 { return count.Time }

// sittingsOf returns the busy stretches that had students in them, from the first to come to the last to go. If none had, it returns them all.
func sittingsOf(outline *recording.Outline, lost []protocol.LostCount) []protocol.Sitting {
	var sittings []protocol.Sitting
	for _, busy := range outline.Busy {
		from, to := busy.From-margin, busy.To+margin
		counts := outline.Heads[lastUpTo(outline.Heads, from, timeOfCount):min(lastUpTo(outline.Heads, to, timeOfCount)+1, len(outline.Heads))]
		first := slices.IndexFunc(counts, func(count protocol.HeadCount) bool { return count.Heads > 0 })
		if first < 0 {
			continue
		}
		last := counts[len(counts)-1]
		sitting := protocol.Sitting{From: counts[first].Time, To: last.Time}
		if sitting.From < from {
			sitting.From = busy.From
		}
		if last.Heads > 0 {
			sitting.To = max(last.Time, busy.To)
		}
		if sitting.To >= sitting.From {
			sittings = append(sittings, sitting)
		}
	}
	if sittings == nil {
		sittings = append([]protocol.Sitting{}, outline.Busy...)
	}
	stretchOver(sittings, lost)
	return sittings
}

// stretchOver lengthens sittings to hold every count, since students can be lost while nothing changes on the screens.
func stretchOver(sittings []protocol.Sitting, lost []protocol.LostCount) {
	if len(sittings) == 0 {
		return
	}
	for _, count := range lost {
		s := &sittings[lastUpTo(sittings, count.Time, func(s protocol.Sitting) int64 { return s.From })]
		if count.Time > s.From-2*margin && count.Time < s.To+2*margin {
			s.From, s.To = min(s.From, count.Time), max(s.To, count.Time)
		}
	}
}

// attendanceIn thins the head counts to the last in each short step. Each sitting has one at its start.
func attendanceIn(sittings []protocol.Sitting, all []protocol.HeadCount) (kept []protocol.HeadCount, most int) {
	kept = []protocol.HeadCount{}
	if len(all) == 0 {
		return kept, 0
	}
	var length int64
	for _, s := range sittings {
		length += s.To - s.From
	}
	step := length/attendanceSteps + 1
	for _, s := range sittings {
		counts := all[lastUpTo(all, s.From, timeOfCount) : lastUpTo(all, s.To, timeOfCount)+1]
		for k, count := range counts {
			count.Time, most = max(count.Time, s.From), max(most, count.Heads)
			if k == 0 || k == len(counts)-1 || count.Time/step != counts[k+1].Time/step {
				kept = append(kept, count)
			}
		}
	}
	return kept, most
}

// mostLost returns the few stretches of LostSeconds in which most students were lost, worst first. No two overlap.
func mostLost(counts []protocol.LostCount, scenes []protocol.SceneVisit, heads []protocol.HeadCount) []protocol.LostMoment {
	worst := []protocol.LostMoment{}
	if len(scenes) == 0 || len(heads) == 0 {
		return worst
	}
	visitAt := func(time int64) protocol.SceneVisit {
		return scenes[lastUpTo(scenes, time, func(visit protocol.SceneVisit) int64 { return visit.Time })]
	}
	for counts = slices.Clone(counts); len(counts) > 0 && len(worst) < lostMoments; {
		from, to, total := fullestWindow(counts)
		window := counts[from:to]
		peak := middleOf(window, total) // the window may begin with a straggler from the scene before
		visit := visitAt(peak.Time)
		first := window[max(slices.IndexFunc(window, func(count protocol.LostCount) bool { return count.Time >= visit.Time }), 0)]
		moment := protocol.LostMoment{LostCount: first, SceneName: visit.SceneName, Heads: heads[lastUpTo(heads, peak.Time, timeOfCount)].Heads}
		if moment.Count = total; len(worst) > 0 && 5*total < worst[0].Count {
			break // the rest are only the background
		}
		worst, counts = append(worst, moment), slices.Delete(counts, from, to)
	}
	return worst
}

// middleOf returns the count that holds the middle one of so many students.
func middleOf(counts []protocol.LostCount, total int) (middle protocol.LostCount) {
	for passed := 0; 2*passed < total; passed += middle.Count {
		middle, counts = counts[0], counts[1:]
	}
	return middle
}

func fullestWindow(counts []protocol.LostCount) (from, to, total int) {
	start, sum := 0, 0
	for end, count := range counts {
		for sum += count.Count; count.Time-counts[start].Time >= 1000*protocol.LostSeconds; start++ {
			sum -= counts[start].Count
		}
		if sum > total {
			from, to, total = start, end+1, sum
		}
	}
	return from, to, total
}
