package explore

import (
	"reflect"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/workspace"
)

// Each lab holds its own copy of the points, at up to 1 KB each in the largest network.
const maxPointsInAllLabs = 1_000_000

// ownLab is one student's copy of the lab. It belongs to the scheduler's goroutine.
type ownLab struct {
	*workspace.Workspace
	student     int
	variant     *lab.Variant // as it was last journalled
	frame       lab.Frame
	paidUntil   time.Time
	lastTurn    time.Duration
	lastCommand time.Time
	surfaceDue  time.Time // when it may have its next cost surface
	hasMetGoal  bool
}

func (o *ownLab) hasTrained() bool { return o.Epoch() != o.variant.State.Epoch }

func (s *Scheduler) takeVariant(own *ownLab) *lab.Variant {
	own.variant = own.VariantOf(s.Exploration.Base)
	s.Exploration.latest[own.student] = own.variant
	return own.variant
}

// openLabs replaces the live labs with those of the exploration that is now on show.
func (s *Scheduler) openLabs(stored map[int]*lab.Variant) {
	s.labs, s.untouched, s.pristine = map[int]*ownLab{}, nil, nil
	if s.Exploration == nil {
		return
	}
	if s.Exploration.latest == nil {
		s.Exploration.latest = stored
	}
	for student, variant := range s.Exploration.latest {
		s.addLab(s.copyFor(student, variant))
	}
}

// copyFor returns a student's lab as a variant has it, or with nil as it starts. It is not yet one of the live labs.
func (s *Scheduler) copyFor(student int, variant *lab.Variant) *ownLab {
	start := s.Exploration.Start
	own := &ownLab{Workspace: workspace.WithoutUndo(start.Base.Copy(variant)), student: student, lastCommand: time.Now()}
	own.AfterEachEpoch(func() { s.checkLastEpoch(own) })
	s.leaveOutErased(own)
	if start.Epochs > 0 && variant == nil && student > 0 {
		own.Reseed(int64(1000*start.ID + student))
		_ = own.Train(start.Epochs) // it fails only if every point has been erased
	}
	own.variant = own.VariantOf(start.Base)
	s.takeLine(own, false) // its screens get a snapshot instead
	return own
}

// addLab makes a lab live and returns it, or returns nil if its student has been removed or there is no room.
func (s *Scheduler) addLab(own *ownLab) *ownLab {
	if !s.hasRoomFor(own.student) {
		return nil
	}
	s.labs[own.student] = own
	return own
}

func (s *Scheduler) hasRoomFor(student int) bool {
	return !s.erased.HoldsAuthor(student) && (len(s.labs)+1)*(s.Exploration.maxGenerated()+demos.MaxQuota) <= maxPointsInAllLabs
}

func (s *Scheduler) leaveOutErased(own *ownLab) {
	// Later ids are the lab's own, and mean other points in the shared one.
	for _, point := range own.Where(func(p lab.Point) bool { return p.ID <= s.Exploration.Base.LastID && s.erased.Holds(p) }) {
		own.Remove(point.ID)
		own.EndWalk()
	}
}

// applyErasures brings the labs up to date with what the teacher has erased or taken back.
func (s *Scheduler) applyErasures(before people.Erasures) {
	base := s.Exploration.Base
	s.untouched, s.pristine = nil, nil
	for student, variant := range s.Exploration.latest {
		if before.HoldsAuthor(student) {
			s.addLab(s.copyFor(student, variant))
		}
	}
	returned := base.Where(func(p lab.Point) bool { return before.Holds(p) && !s.erased.Holds(p) })
	for student, own := range s.labs {
		if s.erased.HoldsAuthor(student) {
			delete(s.labs, student)
			continue
		}
		if reflect.DeepEqual(own.Setup().Recipe, base.Setup.Recipe) { // or else the student has made other points
			for _, point := range returned {
				_ = own.Put(point) // one that no longer fits stays out
			}
		}
		s.leaveOutErased(own)
		if len(returned) > 0 || own.hasTrained() {
			s.save(own)
		} else {
			own.variant = own.VariantOf(base)
		}
		if s.IsOpen { // or else the next greeting holds it
			s.sendChange(own)
		}
	}
	for student := range s.screens {
		if s.labs[student] == nil {
			s.greet(student)
		}
	}
}

// Result is what became of a command to an own lab.
type Result struct {
	Point   int
	Variant *lab.Variant
	Err     error
}

// Apply runs a student's command on their lab, and then done on the room's goroutine.
func (s *Scheduler) Apply(student int, command protocol.Command, done func(Result)) {
	s.post(func() {
		result := s.apply(student, command)
		s.room.Post(func() { done(result) })
	})
}

func (s *Scheduler) apply(student int, command protocol.Command) (result Result) {
	own := s.labs[student]
	switch {
	case own == nil && !s.hasRoomFor(student):
		return Result{Err: refusal.New(refusal.Full, "explore.tooManyLabs")}
	case own == nil:
		own = s.copyFor(student, nil)
	case time.Until(own.paidUntil) > longestDebt:
		return Result{Err: protocol.ErrTooFast}
	}
	s.charge(own, onACore(func(time.Time) {
		var outcome workspace.Outcome
		if result.Err = s.checkLimits(own, command); result.Err == nil {
			outcome, result.Err = own.Apply(command, student)
		}
		if result.Err == nil { // only now, since a refusal must not put the student on the wall
			s.labs[student], own.lastCommand, s.hasMoved = own, time.Now(), true
			result.Point, result.Variant = outcome.Point, s.takeVariant(own)
			s.sendChange(own)
		}
	}))
	if own.Running() {
		s.running = max(s.running, 1)
	}
	return result
}

func (s *Scheduler) checkLimits(own *ownLab, command protocol.Command) error {
	switch command := command.(type) {
	case protocol.AddPoint:
		if own.CountBy(own.student) >= demos.MaxQuota {
			return refusal.New(refusal.OverQuota, "class.quotaUsed", "count", demos.MaxQuota)
		}
	case protocol.Generate:
		most := s.Exploration.maxGenerated()
		if scene, err := own.Dataset(command); err == nil && (scene.Recipe.Count > most || command.Range != nil) {
			return refusal.New(refusal.OutOfRange, "explore.datasetTooLarge", "most", most)
		}
	}
	return nil
}
