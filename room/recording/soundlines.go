package recording

import (
	"fmt"
	"iter"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/protocol"
)

// leadingSegments come before the updates, so that a saved page can start to play before it has all been read.
const leadingSegments = 2

// WithSound puts a line that lists the soundtrack before a recording's lines, and adds a line for each of its segments.
func WithSound(runs iter.Seq2[[]byte, error], track Soundtrack, load func(name string) ([]byte, error)) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		split := min(leadingSegments, len(track.Segments))
		if !yield(protocol.Line(track), nil) || !yieldSegments(yield, track.Segments[:split], load) {
			return
		}
		for run, err := range runs {
			if !yield(run, err) {
				return
			}
		}
		yieldSegments(yield, track.Segments[split:], load)
	}
}

func yieldSegments(yield func([]byte, error) bool, segments []Segment, load func(name string) ([]byte, error)) bool {
	for _, each := range segments {
		data, err := load(each.Name)
		if err != nil {
			yield(nil, err)
			return false
		}
		if !yieldFile(yield, fmt.Appendf(nil, `{"sound":%q,"t":%d,"length":%d`, each.Name, each.Start, each.Length), data) {
			return false
		}
	}
	return true
}

// soundCount holds a file's sound to the limits, and shows whether its end is missing.
type soundCount struct{ listed, read, bytes int }

// readSoundtrack takes in the line that lists the sound and holds the captions.
func (r *Reader) readSoundtrack(line []byte) error {
	var track Soundtrack
	err := strictjson.DecodeKnown(line, &track)
	if err == nil {
		err = CheckCaptions(track.Captions)
	}
	if err != nil {
		return r.fault(i18n.New("recordingFile.badSoundtrack"))
	}
	r.Captions, r.sound.listed = track.Captions, len(track.Segments)
	return nil
}

// readSegment takes in a segment's line. It is named afresh, whatever the file calls it.
func (r *Reader) readSegment(line []byte) error {
	var written struct {
		Segment
		Data []byte `json:"data"`
	}
	unreadable := strictjson.DecodeKnown(line, &written)
	segment, err := NewSegment(written.Start, written.Length, written.Data)
	if unreadable != nil || err != nil {
		return r.fault(i18n.New("recordingFile.badSound", "megabytes", MaxSegmentBytes>>20))
	}
	r.sound.read, r.sound.bytes = r.sound.read+1, r.sound.bytes+len(written.Data)
	if r.sound.read > MaxSegments || r.sound.bytes > MaxSoundBytes {
		return r.fault(i18n.New("recordingFile.tooMuchSound", "megabytes", MaxSoundBytes>>20, "segments", MaxSegments))
	}
	if r.KeepSound == nil {
		return nil
	}
	return r.KeepSound(segment, written.Data)
}
