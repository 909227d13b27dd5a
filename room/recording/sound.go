package recording

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"

	"github.com/chalknet/chalknet/room/refusal"
)

// The limits of a recording's sound. In base64 a segment fits on a file's line, and all of them fit in a file.
const (
	MaxSegmentBytes  = 2 << 20
	MaxSegmentLength = 600_000 // milliseconds
	MaxSegments      = 10_000
	MaxSoundBytes    = 100 << 20
)

// The refusals of sound that is past a limit.
var (
	ErrSegmentTooLarge = refusal.New(refusal.TooLarge, "sound.segmentTooLarge", "megabytes", MaxSegmentBytes>>20)
	ErrTooMuchSound    = refusal.New(refusal.Full, "sound.full", "megabytes", MaxSoundBytes>>20, "segments", MaxSegments)
)

// Soundtrack is what a replay has beside its updates. Its times are the room's, in milliseconds.
type Soundtrack struct {
	Segments []Segment `json:"segments"`
	Cuts     []Span    `json:"cuts"`
	Captions []Caption `json:"captions"`
}

// Segment is a few seconds of sound, kept as a whole file so that a player can start at any of them.
type Segment struct {
	Name   string `json:"name"`
	Start  int64  `json:"t"`
	Length int64  `json:"length"`
}

// NewSegment checks a file of sound and names it. The name covers its time, so the same sound can come twice in a recording.
func NewSegment(start, length int64, data []byte) (Segment, error) {
	extension := extensionOf(data)
	segment := Segment{Start: start, Length: length}
	switch {
	case len(data) > MaxSegmentBytes:
		return segment, ErrSegmentTooLarge
	case length > MaxSegmentLength || !segment.Span().InRange():
		return segment, refusal.New(refusal.OutOfRange, "sound.badTime", "most", MaxSegmentLength)
	case extension == "":
		return segment, refusal.New(refusal.Malformed, "sound.unknownFormat")
	}
	hash := sha256.Sum256(append(fmt.Appendln(nil, start, length), data...))
	segment.Name = fmt.Sprintf("%x%s", hash[:16], extension)
	return segment, nil
}

// extensionOf knows the containers that browsers record in, by their first bytes.
func extensionOf(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\x1a\x45\xdf\xa3")):
		return ".webm"
	case bytes.HasPrefix(data, []byte("OggS")):
		return ".ogg"
	case len(data) >= 8 && string(data[4:8]) == "ftyp":
		return ".mp4"
	}
	return ""
}

// Span returns when it plays.
func (s Segment) Span() Span { return Span{s.Start, s.Start + s.Length} }

// MediaType returns the type that it is served as.
func (s Segment) MediaType() string { return "audio/" + path.Ext(s.Name)[1:] }
