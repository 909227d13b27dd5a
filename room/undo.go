package room

import (
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	mostUndos      = 200
	mostSceneUndos = 10 // each holds a whole lab
	// Edits of one point that follow this closely are one drag.
	dragGap = 700 * time.Millisecond
)

// reversal takes back one of the teacher's changes: to one point, or to the whole scene.
type reversal struct {
	id    int
	point *lab.Point // nil if there was none
	scene *lab.Keepsake
	// networkOnly keeps the points of the moment, which students may have added to since.
	networkOnly bool
	at          time.Time
}

// reversals live in memory only, so a restart forgets them.
type reversals struct{ undo, redo []reversal }

func (s *state) pointAsItIs(id int) reversal {
	if point, err := s.lab.Point(id); err == nil {
		return reversal{id: id, point: &point}
	}
	return reversal{id: id}
}

// remember notes how to take back a change that has just been made.
func (c *call) remember(r reversal) {
	if c.from.Role == Student {
		return
	}
	r.at, c.redo = time.Now(), nil
	if n := len(c.undo); n > 0 && r.point != nil && c.pointAsItIs(r.id).point != nil {
		if last := &c.undo[n-1]; last.id == r.id && last.point != nil && r.at.Sub(last.at) < dragGap {
			last.at = r.at
			return
		}
	}
	c.undo = append(c.undo, r)
	scenes := 0
	for i, each := range slices.Backward(c.undo) {
		if each.scene != nil {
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
		return refusal.New(refusal.NotFound, "There is nothing to %s.", verb)
	}
	r := (*from)[len(*from)-1]
	opposite := s.pointAsItIs(r.id)
	switch {
	case r.networkOnly:
		opposite.scene, opposite.networkOnly = s.lab.Keep(), true
		wanted := *r.scene
		wanted.Points = opposite.scene.Points
		s.resume(&wanted)
	case r.scene != nil:
		opposite.scene = s.putAside()
		s.resume(r.scene)
	case r.point == nil:
		s.lab.Remove(r.id)
	case s.erased.Holds(*r.point):
	case opposite.point == nil && s.lab.Count() >= demos.MaxPoints:
		return lab.ErrFull
	default:
		if err := s.lab.Put(*r.point); err != nil {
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
