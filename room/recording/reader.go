package recording

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

// The limits of a file, after any decompression.
const (
	MaxBytes    = 200 << 20
	longestLine = 4 << 20
	mostObjects = 20_000 // on a line
)

// ErrTooLarge refuses a file past MaxBytes.
var ErrTooLarge = refusal.Newf(refusal.TooLarge, "That recording is too large: the limit is %d MB, uncompressed.", MaxBytes>>20)

var errNoRecording = refusal.Newf(refusal.BadRecording, "That is not a Chalknet recording: its first line is not a recording's header.")

// Reader checks a recording that may have come from anywhere, a line at a time.
type Reader struct {
	// Header's CutShort, and Summary, are complete once Updates has ended.
	Header  Header
	Summary room.Summary

	lines   *bufio.Scanner
	counted *io.LimitedReader
	number  int // of the line last read
	view    room.View
}

// NewReader reads the header of a file, which may be gzipped.
func NewReader(file io.Reader) (*Reader, error) {
	buffered := bufio.NewReader(file)
	file = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, errNoRecording
		}
		file = unzipped
	}
	r := &Reader{counted: &io.LimitedReader{R: file, N: MaxBytes + 1}}
	r.lines = bufio.NewScanner(transform.NewReader(r.counted, unicode.BOMOverride(transform.Nop)))
	r.lines.Buffer(make([]byte, 64<<10), longestLine)

	line, err := r.nextLine()
	if errors.Is(err, ErrTooLarge) {
		return nil, err
	}
	if bytes.HasPrefix(line, []byte("<!doctype html>")) {
		return nil, refusal.Newf(refusal.BadRecording, "That is a web page, and not a recording's file. A replay saved as a web page plays when opened in a browser.")
	}
	// The version comes first, since a newer header may differ in any other way.
	var kind struct {
		Format  string  `json:"format"`
		Version float64 `json:"version"`
	}
	if err != nil || strictjson.DecodeKnown(line, &kind) != nil || kind.Format != format || kind.Version < 1 {
		return nil, errNoRecording
	}
	if kind.Version > version {
		return nil, refusal.Newf(refusal.BadRecording,
			"That recording is of version %g, from a newer Chalknet. This one reads up to version %d.", kind.Version, version)
	}
	if err := strictjson.DecodeKnown(line, &r.Header); err != nil {
		return nil, r.fault(err)
	}
	if year := r.Header.Started.UTC().Year(); year < 1 || year > 9999 {
		return nil, r.fault(errors.New("its start is no possible date"))
	}
	if err := demos.CheckTitle(r.Header.Title); err != nil {
		return nil, r.fault(err)
	}
	return r, nil
}

// Updates yields each update once it is known to be one that a live room could
// have sent. A file that is cut short ends at its last whole line.
func (r *Reader) Updates() iter.Seq2[room.Update, error] {
	return func(yield func(room.Update, error) bool) {
		for {
			update, err := r.next()
			if errors.Is(err, io.EOF) && r.Summary.Seq > 0 {
				r.Header.CutShort = r.Header.CutShort || r.Summary.Seq < r.Header.LastSeq
				return
			}
			if errors.Is(err, io.EOF) {
				err = refusal.Newf(refusal.BadRecording, "That recording ends before its first picture.")
			}
			if !yield(update, err) || err != nil {
				return
			}
		}
	}
}

func (r *Reader) next() (room.Update, error) {
	var update room.Update
	line, err := r.nextLine()
	if err != nil {
		return update, err
	}
	// An empty object takes two bytes to write, and hundreds to decode into.
	if bytes.Count(line, []byte("{")) > mostObjects {
		return update, r.fault(errors.New("it holds far more objects than an update can"))
	}
	if err := strictjson.DecodeKnown(line, &update); err != nil {
		stopsEarly := errors.Is(err, io.ErrUnexpectedEOF)
		if _, isBroken := errors.AsType[*strictjson.SyntaxError](err); isBroken {
			err = errors.New("it is not valid JSON") // Its own wording counts lines from this one.
		}
		fault := r.fault(err)
		if _, err := r.nextLine(); errors.Is(err, ErrTooLarge) {
			return update, err
		} else if stopsEarly && errors.Is(err, io.EOF) {
			r.Header.CutShort = true
			return update, io.EOF
		}
		return update, fault
	}
	if update.Seq == 0 && mentions(line, "format") {
		return update, r.fault(errors.New("a second recording starts there"))
	}
	if err := r.view.Admit(update); err != nil {
		return update, r.fault(err)
	}
	r.Summary.Include(update)
	return update, nil
}

// nextLine skips blank lines, and returns io.EOF after the last.
func (r *Reader) nextLine() ([]byte, error) {
	for r.lines.Scan() && r.counted.N > 0 {
		r.number++
		if line := bytes.TrimSpace(r.lines.Bytes()); len(line) > 0 {
			return line, nil
		}
	}
	switch err := r.lines.Err(); {
	case r.counted.N <= 0:
		return nil, ErrTooLarge
	case err == nil:
		return nil, io.EOF
	case errors.Is(err, io.ErrUnexpectedEOF): // of the gzip stream
		r.Header.CutShort = true
		return nil, io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return nil, refusal.Newf(refusal.TooLarge, "Line %d of that recording is longer than %d MB.", r.number+1, longestLine>>20)
	default:
		return nil, refusal.Newf(refusal.BadRecording, "That recording could not be read past line %d: %v.", r.number, err)
	}
}

func (r *Reader) fault(err error) error {
	return refusal.Newf(refusal.BadRecording, "Line %d of that recording cannot be used: %v.", r.number, err)
}
