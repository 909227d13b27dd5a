package lab

import (
	"encoding/json"

	"github.com/chalknet/chalknet/demos"
)

// These are in bytes of the recording.
const (
	// The surface may take one byte for so many others. It hardly compresses, and must stay under a tenth when they have.
	bytesPerSurfaceByte = 22
	mostCredit          = 64 << 10
	// A passing picture leaves this much for the one that the run will end on.
	restingReserve = 1000
	// Pictures at rest may borrow: far for the one that a run or a jump ends on, and a little for one after an edit.
	landmarkDebt, editDebt = 8 << 10, 1 << 10
)

// SurfaceBudget decides which pictures of the surface are recorded. Live screens get several a
// second, which would outweigh the frames. Its zero value has recorded nothing.
type SurfaceBudget struct {
	live, kept SurfaceNews
	credit     int
	isRunning  bool
	isOwed     bool // a run has started or stopped, and no picture of that moment is recorded yet
}

// NewSurfaceBudget returns the budget of a room whose screens have a view.
func NewSurfaceBudget(view *View) SurfaceBudget {
	return SurfaceBudget{live: view.SurfaceNews, isRunning: view.Run.Running}
}

// Earn counts bytes that have been recorded.
func (b *SurfaceBudget) Earn(bytes int) {
	b.credit = min(b.credit+bytes/bytesPerSurfaceByte, mostCredit)
}

// Keep is given every change in turn, and returns the news of the surface that the recording gets in place of its own.
func (b *SurfaceBudget) Keep(change Change) SurfaceNews {
	if run := change.Run; run != nil {
		b.isOwed, b.isRunning = b.isOwed || !run.Running || !b.isRunning, run.Running
	}
	if change.Focus != nil && change.Focus.View != demos.SurfaceView {
		b.live, b.kept = SurfaceNews{}, SurfaceNews{}
	}
	if b.live = b.live.after(change.SurfaceNews); b.live.Surface == nil {
		return SurfaceNews{}
	}
	news := b.live.since(b.kept)
	isOtherPicture := news.Surface != nil
	switch {
	case b.live.isBlank() || b.canAfford(news):
		b.isOwed = b.isOwed && (b.live.isBlank() || b.live.isBehind())
	case b.kept.Surface == nil || isOtherPicture && change.Setup != nil && change.Surface != nil:
		// The picture that the recording has may be of another network.
		news = SurfaceNews{Surface: &Surface{Window: b.live.Surface.Window}}
	case !b.kept.isBehind() && (isOtherPicture || b.live.isBehind()):
		news = SurfaceNews{Behind: new(true)}
	default:
		news = SurfaceNews{}
	}
	// A checkpoint holds what live screens had, so the journal must always hear that this is out of date.
	if change.isBehind() || change.Surface != nil && isOtherPicture && news.Surface == nil {
		news.Behind = new(true)
	}
	b.kept, b.credit = b.kept.after(news), b.credit-news.bytes()
	return news
}

func (b *SurfaceBudget) canAfford(news SurfaceNews) bool {
	switch {
	case b.kept.isBlank(), b.isOwed && !b.live.isBehind():
		return b.credit > -landmarkDebt
	case b.isRunning || b.live.isBehind():
		return b.credit > restingReserve && b.credit > restingReserve+news.bytes()
	}
	return b.credit > -editDebt
}

func (n SurfaceNews) bytes() int {
	encoded, _ := json.Marshal(n) // its numbers are finite
	return len(encoded) - len("{}")
}
