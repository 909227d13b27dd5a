// Package recording writes a room's recording: a header, and then the updates
// that its screens were sent, as JSON Lines.
package recording

import (
	"io"
	"iter"
	"time"

	"github.com/chalknet/chalknet/room"
)

const (
	format  = "chalknet-recording"
	version = 1
)

type header struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Started time.Time `json:"started"`
}

// Write streams the recording of a room that started at the given time.
func Write(w io.Writer, started time.Time, updates iter.Seq2[[]byte, error]) error {
	if _, err := w.Write(room.Line(header{Format: format, Version: version, Started: started.UTC()})); err != nil {
		return err
	}
	for line, err := range updates {
		if err != nil {
			return err
		}
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}
