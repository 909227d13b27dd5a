package classroom

import (
	"github.com/chalknet/chalknet/room/protocol"
)

// SnapshotOf returns one of the lesson's scenes as the student left it, or with 0 the scene on show. It changes nothing.
func (c *Classroom) SnapshotOf(number int) (protocol.Preview, error) {
	return Preview(c.assigned, number, 0, func() bool { return false })
}
