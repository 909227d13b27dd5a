package explore

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lru"
)

// surfaces computes the cost surfaces of students' labs, one at a time, beside the scheduler's goroutine.
type surfaces struct {
	// known lets every lab that wants the same surface share it.
	known   *lru.Cache[lab.SurfaceKey, *lab.Surface]
	isBusy  bool
	waiting map[*ownLab]bool
	resting <-chan time.Time // set while the labs that want one have all had theirs too lately
}

// shareSurface gives a lab at rest the surface that it wants, if that is known.
func (s *Scheduler) shareSurface(own *ownLab) {
	if !own.WantsSurface() {
		return
	}
	if !own.Running() {
		job := own.SurfaceJob()
		if surface, found := s.surfaces.known.Get(job.Key); found {
			own.ShowSurface(job, surface)
			return
		}
	}
	s.surfaces.waiting[own] = true
}

// startSurface serves the lab that has waited longest.
func (s *Scheduler) startSurface() {
	for len(s.surfaces.waiting) > 0 && !s.surfaces.isBusy {
		own := slices.MinFunc(slices.Collect(maps.Keys(s.surfaces.waiting)), func(a, b *ownLab) int { return a.surfaceDue.Compare(b.surfaceDue) })
		if wait := time.Until(own.surfaceDue); wait > 0 {
			s.surfaces.resting = time.After(wait)
			return
		}
		delete(s.surfaces.waiting, own)
		isSeen := own == s.untouched || own == s.labs[own.student] && len(s.screens[own.student]) > 0
		if !s.IsOpen || !isSeen || !own.WantsSurface() {
			continue
		}
		job := own.SurfaceJob()
		if surface, found := s.surfaces.known.Get(job.Key); found {
			s.showSurface(own, job, surface, 0)
			continue
		}
		s.surfaces.isBusy = true
		s.room.Go(func() {
			surface, spent, err := runInTurns(s.room.Stopping, job)
			s.post(func() {
				if s.surfaces.isBusy = false; err == nil {
					s.surfaces.known.Put(job.Key, surface, len(surface.Heights))
					s.showSurface(own, job, surface, spent)
				}
			})
		})
	}
}

func (s *Scheduler) showSurface(own *ownLab, job *lab.SurfaceJob, surface *lab.Surface, spent time.Duration) {
	own.ShowSurface(job, surface)
	own.surfaceDue = time.Now().Add(lab.RestAfterSurface(spent))
	s.charge(own, spent)
	switch {
	case own == s.untouched:
		s.pristine = nil
		for student := range s.screens {
			if s.labs[student] == nil {
				s.greet(student)
			}
		}
	case own == s.labs[own.student] && s.IsOpen:
		s.sendChange(own)
	}
}

// runInTurns gives the core up every millisecond, so that no lab's training waits for a whole surface.
func runInTurns(ctx context.Context, job *lab.SurfaceJob) (*lab.Surface, time.Duration, error) {
	cores <- struct{}{}
	defer func() { <-cores }()
	turns := &yielding{Context: ctx, since: time.Now()}
	surface, err := job.Run(turns)
	return surface, turns.spent + time.Since(turns.since), err
}

type yielding struct {
	context.Context
	since time.Time
	spent time.Duration
}

func (y *yielding) Err() error {
	if turn := time.Since(y.since); turn >= time.Millisecond {
		<-cores
		cores <- struct{}{}
		y.since, y.spent = time.Now(), y.spent+turn
	}
	return y.Context.Err()
}
