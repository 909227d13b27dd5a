package room

import (
	"context"
	"errors"
	"time"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// surfaceWork computes the cost surface beside the room's goroutine, one at a time.
type surfaceWork struct {
	job    *lab.SurfaceJob // nil when none is under way
	cancel context.CancelFunc
	// resting is set between two jobs.
	resting <-chan time.Time
	budget  lab.SurfaceBudget
}

// followSurface starts the next surface when one is wanted, and abandons one that can no longer be shown.
func (r *Room) followSurface() {
	work, experiment := &r.surface, r.class.Lab()
	if work.job != nil && !experiment.CanShow(work.job) {
		work.cancel()
	}
	if work.job != nil || work.resting != nil || r.class.HasEnded() || !experiment.WantsSurface() {
		return
	}
	ctx, cancel := context.WithCancel(r.stopping)
	job, started := experiment.SurfaceJob(), time.Now()
	work.job, work.cancel = job, cancel
	r.goHelper(func() {
		defer cancel()
		var surface *lab.Surface
		err := r.allowance.forJob(ctx, func(ctx context.Context) (err error) {
			surface, err = job.Run(ctx)
			return err
		})
		r.post(func() {
			work.job = nil
			if err == nil && experiment == r.class.Lab() && !r.class.HasEnded() {
				experiment.ShowSurface(job, surface)
			}
			if !errors.Is(err, context.Canceled) {
				work.resting = time.After(lab.RestAfterSurface(time.Since(started)))
			}
		})
	})
}

// recordedLine returns an update as the journal gets it, which may be without a passing picture of the surface.
func (w *surfaceWork) recordedLine(update protocol.Update, live []byte) []byte {
	line := live
	if kept := w.budget.Keep(update.Change); kept != update.SurfaceNews {
		update.SurfaceNews = kept
		line = protocol.Line(update)
	}
	w.budget.Earn(len(line))
	return line
}
