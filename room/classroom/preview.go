package classroom

import (
	"context"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// Preview plays one of a lesson's scenes, counted from 1, in a classroom with no students. It presses Next up to
// so many times, and never leaves the scene. A run is cut short once mayTrain reports false.
func Preview(l *demos.Lesson, number, presses int, mayTrain func() bool) (protocol.Preview, error) {
	empty, _ := demos.Resolve(nil)
	c := New(empty, l, "", time.Time{})
	if err := c.applyAlone(protocol.GoToScene{Scene: new(strictjson.Whole(number))}); err != nil {
		return protocol.Preview{}, err
	}
	for ; presses > 0 && !c.dueMove().IsLastInScene(); presses-- {
		if c.applyAlone(protocol.Next{}) != nil {
			_ = c.applyAlone(protocol.Next{}) // a move that needs a class is skipped by a second press
		}
		for c.lab.Running() && mayTrain() {
			c.lab.Tick(lab.FramesPerSecond)
			c.lab.Work(mayTrain)
		}
		c.lab.Pause()
		c.Settle()
	}
	c.lab.CatchUpSurface(context.Background()) // its grid is coarse where a fine one would take long
	var view protocol.View
	view.Apply(*c.TakeUpdate())
	preview := protocol.Preview{Snapshot: view.Snapshot()}
	if due := c.dueMove(); !due.IsLastInScene() {
		preview.NextLabel = due.Label
	}
	return preview, nil
}

// applyAlone carries out a teacher's command, with its heavy part, where no student has a lab.
func (c *Classroom) applyAlone(command protocol.Command) error {
	noLab := func(context.Context, protocol.ShowLab) (*lab.Saved, error) { return nil, explore.ErrNoLabs }
	result, err := c.Apply(Request{From: protocol.Member{Number: 1, Role: protocol.Teacher}, Command: command, PickLab: noLab})
	if result.Job != nil {
		return result.Job(context.Background())()
	}
	return err
}
