// Package score sends learners' scores to their LMS, by LTI's Assignment and Grade Services.
package score

import (
	"log/slog"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/registry"
)

// Queue is safe for concurrent use.
type Queue struct {
	rooms *registry.Registry
	store document.Store
	tool  *lti.Tool
	log   *slog.Logger
}

// NewQueue returns the queue of a registry's courses.
func NewQueue(rooms *registry.Registry, tool *lti.Tool, log *slog.Logger) *Queue {
	return &Queue{rooms: rooms, store: rooms.Documents(), tool: tool, log: log}
}
