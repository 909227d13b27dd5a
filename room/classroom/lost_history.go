package classroom

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

const (
	// lostStep is the most milliseconds that one count covers.
	lostStep      = 1000
	maxLostCounts = 5000
)

// lostHistory keeps how many students said that they were lost, and when. The journal gets the counts alone.
type lostHistory struct {
	counts []protocol.LostCount
	// countedAt is when each student was last counted, so that pressing again and again makes no peak.
	countedAt map[int]time.Time
	unplaced  int // presses that wait for their place in the recording
	unsaved   []protocol.LostCount
}

func (h *lostHistory) add(student int, now time.Time) {
	if last, wasCounted := h.countedAt[student]; wasCounted && now.Sub(last) < protocol.LostSeconds*time.Second {
		return
	}
	if h.countedAt == nil {
		h.countedAt = map[int]time.Time{}
	}
	h.countedAt[student] = now
	h.unplaced++
}

// PlaceLost says where the recording stands. The owner calls it before each batch, since the classroom knows neither seq nor the room's time.
func (c *Classroom) PlaceLost(now protocol.RecordedMoment) {
	if h := &c.lost.history; h.unplaced > 0 {
		count := protocol.LostCount{RecordedMoment: now, Count: h.unplaced}
		h.unsaved, h.unplaced = append(h.unsaved, count), 0
		h.merge(count)
	}
}

func (h *lostHistory) merge(count protocol.LostCount) {
	if last := len(h.counts) - 1; last >= 0 && count.Time-h.counts[last].Time < lostStep {
		h.counts[last].Count += count.Count
		return
	}
	h.counts = append(h.counts[max(len(h.counts)+1-maxLostCounts, 0):], count)
}

func (h *lostHistory) Save(whole bool) any {
	news := h.unsaved
	if h.unsaved = nil; whole {
		news = slices.Clone(h.counts)
	}
	if len(news) == 0 {
		return nil
	}
	return news
}

func (h *lostHistory) Restore(data []byte) error {
	var news []protocol.LostCount
	err := json.Unmarshal(data, &news)
	for _, count := range news {
		h.merge(count)
	}
	return err
}
