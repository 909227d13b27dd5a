// Package recording reads and writes a room's recording: a header, and then the
// updates that its screens were sent, with the pictures that they showed and the sound, as JSON Lines.
package recording

import (
	"bytes"
	"io"
	"iter"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

const (
	format = "chalknet-recording"
	// VersionWithSlides adds slides, ink, pictures and more kinds of question to the first.
	VersionWithSlides = 2
	// VersionWithSound adds sound and captions, and is the newest.
	VersionWithSound = 3
)

// Header is a recording's first line.
type Header struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Title   string    `json:"title"`
	Started time.Time `json:"started"`
	// LastSeq lets a reader tell a whole file from one cut at the end of a line.
	LastSeq uint64 `json:"lastSeq"`
	// Live says that the room was still open, so there may be more.
	Live bool `json:"live,omitempty"`
	// CutShort says that the end was already missing when the recording was uploaded.
	CutShort bool `json:"cutShort,omitempty"`
	// Cuts are the stretches that the teacher has taken out.
	Cuts []Span `json:"cuts,omitempty"`
}

// Write streams a recording. It fills in the header's format, and the first version if it gives none.
func Write(w io.Writer, header Header, updates iter.Seq2[[]byte, error]) error {
	header.Format, header.Version, header.Started = format, max(header.Version, 1), header.Started.UTC()
	if _, err := w.Write(protocol.Line(header)); err != nil {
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

// Lines splits runs of lines into single ones.
func Lines(runs iter.Seq2[[]byte, error]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for run, err := range runs {
			if err != nil {
				yield(nil, err)
				return
			}
			for line := range bytes.Lines(run) {
				if !yield(line, nil) {
					return
				}
			}
		}
	}
}
