// Package workspace is one lab with its commands and their undo. The class's lab, a
// student's own and a fork are each a workspace. Who may send what is for its owner to check.
package workspace

import (
	"fmt"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// Workspace is not safe for concurrent use.
type Workspace struct {
	*lab.Lab
	erasures lab.Erasures // nil in a workspace that has no undo and no rewind
}

// New returns a workspace whose commands can be taken back.
func New(l *lab.Lab, erasures lab.Erasures) *Workspace { return &Workspace{l, erasures} }

// WithoutUndo returns a workspace that spends nothing on taking commands back.
func WithoutUndo(l *lab.Lab) *Workspace { return &Workspace{Lab: l} }

// Outcome is what a command leaves for the workspace's owner.
type Outcome struct {
	Point int     // the id of the point that it added
	Job   lab.Job // the rest of a command that is too heavy to finish at once
	Undo  *Undo   // nil if there is nothing to take back
	// WantsScreen says that the sender means the lab to be seen now.
	WantsScreen bool
}

// call is one command under way.
type call struct {
	*Workspace
	author  int
	outcome Outcome
}

type handler = protocol.Handler[*call]

var handlers = protocol.Collect(pointHandlers, networkHandlers, runHandlers, focusHandlers, pinHandlers)

// Apply carries out one of the lab's commands. A point that it adds gets that author.
func (w *Workspace) Apply(command protocol.Command, author int) (Outcome, error) {
	c := &call{Workspace: w, author: author}
	handle := handlers.For(command)
	if handle == nil {
		return Outcome{}, fmt.Errorf("no handler takes a %T", command)
	}
	if err := handle(c, command); err != nil {
		return Outcome{}, err
	}
	return c.outcome, nil
}
