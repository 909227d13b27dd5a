package room

import (
	"maps"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	mostUndos      = 200
	mostSceneUndos = 10 // each holds a whole lab
	// Changes that follow this closely are one drag, or one stroke of the brush.
	dragGap = 700 * time.Millisecond
)

// pointsAsTheyWere holds nil for a point that was not there.
type pointsAsTheyWere map[int]*lab.Point

// reversal takes back one of the teacher's changes: to some points, or to the whole scene.
type reversal struct {
	points           pointsAsTheyWere
	isDrag, isStroke bool
	isErasure        bool // of a student's point, from the recording too
	scene            *lab.Keepsake
	// networkOnly keeps the settings and points of the moment, which students may have added to since.
	networkOnly bool
	isByHand    bool // only the network's weights were changed
	at          time.Time
}

// reversals live in memory only, so a restart forgets them.
type reversals struct{ undo, redo []reversal }

// absorbs makes a later change part of this one, if they are one gesture.
func (r *reversal) absorbs(later reversal) bool {
	sameDrag := r.isDrag && later.isDrag && maps.EqualFunc(r.points, later.points, func(_, _ *lab.Point) bool { return true })
	switch {
	case later.at.Sub(r.at) >= dragGap:
		return false
	case r.isByHand && later.isByHand:
		r.at = later.at
	case sameDrag || r.isStroke && later.isStroke:
		maps.Copy(later.points, r.points)
		*r = later
	default:
		return false
	}
	return true
}

// restore puts points back as they were, and returns them as they are.
func (s *state) restore(points pointsAsTheyWere, isErasure bool) (pointsAsTheyWere, error) {
	now, count := pointsAsTheyWere{}, s.lab.Count()
	for id, point := range points {
		if now[id] = nil; point != nil && s.lab.Setup().CheckPoint(point.Example) != nil {
			return nil, refusal.Newf(refusal.OutOfRange, "That point no longer fits the plot.")
		}
		if found, err := s.lab.Point(id); err == nil {
			now[id] = &found
		} else if point != nil {
			count++
		}
	}
	if count > demos.MaxPoints {
		return nil, lab.ErrFull
	}
	for id, point := range points {
		switch {
		case isErasure && point == nil:
			s.erase(Erasures{OneByOne: []int{id}})
		case isErasure:
			s.erase(Erasures{RestoredOneByOne: []int{id}})
		case point == nil:
			s.lab.Remove(id)
		case !s.erased.Holds(*point):
			_ = s.lab.Put(*point) // it has been checked
		}
	}
	return now, nil
}

// networkAsItIs returns the reversal of a change that is about to be made to the network or its run.
func (s *state) networkAsItIs(isByHand bool) reversal {
	kept := s.lab.Keep()
	kept.Points, kept.Withheld = nil, nil
	return reversal{scene: kept, networkOnly: true, isByHand: isByHand}
}

// changeNetwork makes a change that Undo can take back, unless it leaves the weights as they were.
func (c *call) changeNetwork(isByHand bool, change func() error) error {
	before := c.networkAsItIs(isByHand)
	err := change()
	if err != nil || isByHand && c.cancelHandEdits() {
		return err
	}
	if !c.lab.IsAtWeightsOf(before.scene) {
		c.remember(before)
	}
	return nil
}

// cancelHandEdits forgets the last hand edits if the weights are back where those began, as
// they are after Esc. A screen knows them only as float32, so this also restores them in full.
func (s *state) cancelHandEdits() bool {
	for i, each := range slices.Backward(s.undo) {
		if !each.isByHand {
			break
		}
		if s.lab.IsAtWeightsOf(each.scene) && s.lab.TakeWeights(each.scene) {
			s.undo = s.undo[:i]
			return true
		}
	}
	return false
}

// remember notes how to take back a change that has just been made.
func (c *call) remember(r reversal) {
	if c.from.Role == Student {
		return
	}
	r.at, c.redo = time.Now(), nil
	if n := len(c.undo); n > 0 && c.undo[n-1].absorbs(r) {
		return
	}
	c.undo = append(c.undo, r)
	scenes := 0
	for i, each := range slices.Backward(c.undo) {
		if each.scene != nil && !each.networkOnly {
			scenes++
		}
		if scenes > mostSceneUndos || len(c.undo)-i > mostUndos {
			c.undo = slices.Delete(c.undo, 0, i+1)
			return
		}
	}
}

// reverse applies the last reversal of one stack, and puts its opposite on the other.
func (s *state) reverse(from, to *[]reversal, verb string) error {
	if len(*from) == 0 {
		return refusal.Newf(refusal.NotFound, "There is nothing to %s.", verb)
	}
	r := (*from)[len(*from)-1]
	opposite := reversal{isErasure: r.isErasure}
	switch {
	case r.networkOnly:
		opposite = s.networkAsItIs(r.isByHand)
		if !r.isByHand || !s.lab.TakeWeights(r.scene) {
			s.resume(s.lab.Keep().WithNetworkOf(r.scene))
		}
	case r.scene != nil:
		opposite.scene = s.putAside()
		s.resume(r.scene)
	default:
		var err error
		if opposite.points, err = s.restore(r.points, r.isErasure); err != nil {
			return err
		}
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, opposite)
	return nil
}

type undo struct{ envelope }

func (undo) apply(c *call) error { return c.reverse(&c.undo, &c.redo, "undo") }

type redo struct{ envelope }

func (redo) apply(c *call) error { return c.reverse(&c.redo, &c.undo, "redo") }
