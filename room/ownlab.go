package room

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	// Each lab holds its own copy of the points, at up to 1 KB each in the largest network.
	mostOwnPoints = 1_000_000
	// A lab this far behind on paying for its work takes no commands.
	longestDebt = 2 * time.Second
)

var (
	errNoLab       = refusal.Newf(refusal.NotFound, "No such student has changed their lab yet.")
	errTooManyLabs = refusal.Newf(refusal.Full, "The server has no room for another lab with this many points.")
)

// ownLab is one student's copy of the lab. It belongs to the workshop's goroutine.
type ownLab struct {
	number int
	// state holds only the lab and a quota, so that the room's own commands work on it.
	*state
	variant     *lab.Variant // as it was last journalled
	frame       lab.Frame
	paidUntil   time.Time
	lastTurn    time.Duration
	lastCommand time.Time
}

// ownUpdate is the unnumbered line that carries a change in a student's own lab.
type ownUpdate struct {
	Exploration int  `json:"exploration"`
	Snapshot    bool `json:"snapshot,omitempty"`
	lab.Change
}

func (o *ownLab) vary(of *exploration) *lab.Variant {
	o.variant = o.lab.VariantOf(of.Base)
	return o.variant
}

func (o *ownLab) hasTrained() bool { return o.lab.Epoch() != o.variant.State.Epoch }

func (w *workshop) newLab(number int, variant *lab.Variant) *ownLab {
	own := &ownLab{number: number, state: &state{lab: w.exploration.Base.Copy(variant), class: mirror(Class{Quota: demos.MaxQuota})}}
	own.mostPoints, own.lastCommand = w.exploration.mostPoints(), time.Now()
	w.leaveOutErased(own)
	own.vary(w.exploration)
	return own
}

// makeLab gives a student a lab, unless they have been removed or there is no room.
func (w *workshop) makeLab(number int, variant *lab.Variant) *ownLab {
	if w.erased.holdsAuthor(number) || (len(w.labs)+1)*(w.exploration.mostPoints()+demos.MaxQuota) > mostOwnPoints {
		return nil
	}
	own := w.newLab(number, variant)
	if epochs := w.exploration.Epochs; epochs > 0 && variant == nil {
		own.lab.Reseed(int64(1000*w.exploration.ID + number))
		_ = own.lab.Train(epochs) // it fails only if every point has been erased
		own.vary(w.exploration)
	}
	w.labs[number] = own
	w.takeLine(own, false)
	return own
}

func (w *workshop) leaveOutErased(own *ownLab) {
	// Later ids are the lab's own, and mean other points in the shared one.
	for _, point := range own.lab.Where(func(p lab.Point) bool { return p.ID <= w.exploration.Base.LastID && w.erased.Holds(p) }) {
		own.lab.Remove(point.ID)
		own.lab.EndWalk()
	}
}

// applyErasures brings the labs up to date with what the teacher has erased or taken back. variants has those of readmitted students.
func (w *workshop) applyErasures(before Erasures, variants map[int]*lab.Variant) {
	w.pristine = nil
	for number, variant := range variants {
		if before.holdsAuthor(number) {
			w.makeLab(number, variant)
		}
	}
	returned := slices.DeleteFunc(slices.Clone(w.exploration.Base.Points), func(p lab.Point) bool { return !before.Holds(p) || w.erased.Holds(p) })
	for number, own := range w.labs {
		if w.erased.holdsAuthor(number) {
			delete(w.labs, number)
			continue
		}
		if reflect.DeepEqual(own.lab.Setup().Recipe, w.exploration.Base.Setup.Recipe) { // or else the student has made other points
			for _, point := range returned {
				_ = own.lab.Put(point) // one that no longer fits stays out
			}
		}
		w.leaveOutErased(own)
		if len(returned) > 0 || own.hasTrained() {
			w.save(own)
		} else {
			own.vary(w.exploration)
		}
		if w.open { // or else the next greeting holds it
			w.send(number, w.takeLine(own, false))
		}
	}
	for number := range w.screens {
		if w.labs[number] == nil {
			w.greet(number)
		}
	}
}

// greet sends a student's screens the whole of their lab.
func (w *workshop) greet(number int) {
	if !w.open {
		return
	}
	own := w.labs[number]
	if own == nil && w.exploration.Epochs > 0 {
		own = w.makeLab(number, nil)
	}
	if own != nil {
		w.running++
		w.send(number, w.takeLine(own, true))
		return
	}
	if w.pristine == nil {
		w.pristine = w.takeLine(w.newLab(0, nil), true)
	}
	w.send(number, w.pristine)
}

// takeLine returns what a lab's screens have yet to see.
func (w *workshop) takeLine(own *ownLab, whole bool) []byte {
	if whole {
		own.lab.Resend()
	}
	change := own.lab.TakeChange()
	for _, frame := range change.Frames {
		if len(frame.Weights) == 0 {
			frame.Weights = own.frame.Weights
		}
		own.frame, w.moved = frame, true
	}
	return Line(struct {
		Own ownUpdate `json:"own"`
	}{ownUpdate{w.exploration.ID, whole, change}})
}

// apply runs a student's command on their lab, and then done on the room's goroutine.
func (w *workshop) apply(from Member, request command, done func(point int, variant *lab.Variant, err error)) {
	w.post(func() {
		c, own := &call{from: from}, w.labs[from.Number]
		if own == nil {
			own = w.makeLab(from.Number, nil)
		}
		var (
			variant *lab.Variant
			err     error
		)
		switch {
		case own == nil:
			err = errTooManyLabs
		case time.Until(own.paidUntil) > longestDebt:
			err = errTooFast
		default:
			own.lastCommand = time.Now()
			w.charge(own, w.atBench(own, func(time.Time) {
				c.state = own.state
				err, variant = request.apply(c), own.vary(w.exploration)
			}))
			if own.lab.Running() {
				w.running = max(w.running, 1)
			}
		}
		w.room.post(func() { done(c.answer.Point, variant, err) })
	})
}

// keep returns a student's lab for the shared one to take up. With number 0, it is the best.
func (w *workshop) keep(ctx context.Context, number, mostEpochs int) (*lab.Keepsake, error) {
	return w.ask(ctx, func() (*lab.Keepsake, error) {
		own := w.labs[number]
		if number == 0 {
			own = w.best(mostEpochs)
		}
		if own == nil {
			return nil, errNoLab
		}
		kept := own.lab.KeepFor(w.exploration.Base, own.number)
		kept.Setup.Name, kept.Setup.Title, kept.Setup.Notes = "", w.aliasOf(own)+"'s lab", ""
		return kept, nil
	})
}

func (w *workshop) aliasOf(own *ownLab) string {
	return Alias(w.room.id, Member{Number: own.number, Role: Student})
}

func (o *ownLab) shape() nn.Shape { return o.lab.Setup().Network }
