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
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// The limits of a file, after any decompression.
const (
	MaxBytes    = 200 << 20
	longestLine = 4 << 20
	maxObjects  = 20_000 // on a line
)

// ErrTooLarge refuses a file past MaxBytes.
var ErrTooLarge = refusal.New(refusal.TooLarge, "recordingFile.tooLarge", "megabytes", MaxBytes>>20)

var errNoRecording = refusal.New(refusal.BadRecording, "recordingFile.noHeader")

// Reader checks a recording that may have come from anywhere, a line at a time.
type Reader struct {
	// Header's CutShort, Summary and Captions are complete once Updates has ended.
	Header   Header
	Summary  room.Summary
	Captions []Caption
	// KeepPicture, if it is set, gets each picture before any update that names it.
	KeepPicture func(picture.Picture) error
	// KeepSound, if it is set, gets each segment with its file.
	KeepSound func(Segment, []byte) error

	lines   *bufio.Scanner
	counted *io.LimitedReader
	number  int // of the line last read
	view    protocol.View
	shown   Shown
	renamed map[string]string // from each picture's name in the file
	sound   soundCount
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
	r := &Reader{counted: &io.LimitedReader{R: file, N: MaxBytes + 1}, shown: Shown{}, renamed: map[string]string{}}
	r.lines = bufio.NewScanner(transform.NewReader(r.counted, unicode.BOMOverride(transform.Nop)))
	r.lines.Buffer(make([]byte, 64<<10), longestLine)

	line, err := r.nextLine()
	if errors.Is(err, ErrTooLarge) {
		return nil, err
	}
	if bytes.HasPrefix(line, []byte("<!doctype html>")) {
		return nil, refusal.New(refusal.BadRecording, "recordingFile.webPage")
	}
	// The version comes first, since a newer header may differ in any other way.
	var kind struct {
		Format  string  `json:"format"`
		Version float64 `json:"version"`
	}
	if err != nil || strictjson.DecodeKnown(line, &kind) != nil || kind.Format != format || kind.Version < 1 {
		return nil, errNoRecording
	}
	if kind.Version > VersionWithSound {
		return nil, refusal.New(refusal.BadRecording, "recordingFile.newerVersion", "version", kind.Version, "known", VersionWithSound)
	}
	if err := strictjson.DecodeKnown(line, &r.Header); err != nil {
		return nil, r.fault(err)
	}
	if year := r.Header.Started.UTC().Year(); year < 1 || year > 9999 {
		return nil, r.fault(i18n.New("recordingFile.badStart"))
	}
	if err := demos.CheckTitle(r.Header.Title); err != nil {
		return nil, r.fault(err)
	}
	if !areCuts(r.Header.Cuts) {
		return nil, r.fault(i18n.New("recordingFile.badCuts"))
	}
	return r, nil
}

// Updates yields each update once it is known to be one that a live room could
// have sent. A file that is cut short ends at its last whole line.
func (r *Reader) Updates() iter.Seq2[protocol.Update, error] {
	return func(yield func(protocol.Update, error) bool) {
		for {
			update, err := r.next()
			if errors.Is(err, io.EOF) && r.Summary.Seq > 0 {
				r.Header.CutShort = r.Header.CutShort || r.Summary.Seq < r.Header.LastSeq || r.sound.read < r.sound.listed
				return
			}
			if errors.Is(err, io.EOF) {
				err = refusal.New(refusal.BadRecording, "recordingFile.empty")
			}
			if !yield(update, err) || err != nil {
				return
			}
		}
	}
}

// next takes in any pictures and sound on the way to the next update.
func (r *Reader) next() (protocol.Update, error) {
	for {
		line, err := r.nextLine()
		if err != nil {
			return protocol.Update{}, err
		}
		update, err := r.decode(line)
		if err != nil {
			return update, err
		}
		switch isUpdate := update.Seq > 0; {
		case !isUpdate && mentions(line, "picture"):
			err = r.readPicture(line)
		case !isUpdate && mentions(line, "sound"):
			err = r.readSegment(line)
		case !isUpdate && mentions(line, "segments", "captions"):
			err = r.readSoundtrack(line)
		default:
			return r.accept(update, line)
		}
		if err != nil {
			return update, err
		}
	}
}

func (r *Reader) decode(line []byte) (update protocol.Update, _ error) {
	// An empty object takes two bytes to write, and hundreds to decode into.
	if bytes.Count(line, []byte("{")) > maxObjects && countObjects(line) > maxObjects {
		return update, r.fault(i18n.New("recordingFile.tooManyObjects"))
	}
	if err := strictjson.DecodeKnown(line, &update); err != nil {
		stopsEarly := errors.Is(err, io.ErrUnexpectedEOF)
		if _, isBroken := errors.AsType[*strictjson.SyntaxError](err); isBroken {
			err = i18n.New("recordingFile.notJSON") // Its own wording counts lines from this one.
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
	return update, nil
}

// countObjects passes over the braces in strings, of which TeX has many.
func countObjects(line []byte) (count int) {
	isInString := false
	for at := 0; at < len(line); at++ {
		switch {
		case line[at] == '"':
			isInString = !isInString
		case line[at] == '\\' && isInString:
			at++
		case line[at] == '{' && !isInString:
			count++
		}
	}
	return count
}

// accept checks that an update follows from those before it.
func (r *Reader) accept(update protocol.Update, line []byte) (_ protocol.Update, err error) {
	if renamed, hasChanged := r.renamePictures(line); hasChanged {
		if update, err = r.decode(renamed); err != nil {
			return update, err
		}
	}
	if update.Seq == 0 && mentions(line, "format") {
		return update, r.fault(i18n.New("recordingFile.secondHeader"))
	}
	if err := r.view.ApplyChecked(update); err != nil {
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
		return nil, refusal.New(refusal.TooLarge, "recordingFile.lineTooLong", "line", r.number+1, "megabytes", longestLine>>20)
	default:
		return nil, refusal.New(refusal.BadRecording, "recordingFile.unreadable", "line", r.number, "cause", err)
	}
}

func (r *Reader) fault(err error) error {
	return refusal.New(refusal.BadRecording, "recordingFile.badLine", "line", r.number, "cause", err)
}
