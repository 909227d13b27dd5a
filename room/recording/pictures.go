package recording

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// Shown is the set of pictures that a recording's updates have named so far.
type Shown map[string]bool

// Add notes the pictures that some lines name, and returns those that are new.
func (s Shown) Add(lines []byte) (added []string) {
	for _, name := range picturesIn(lines) {
		if !s[name] {
			s[name], added = true, append(added, name)
		}
	}
	return added
}

// picturesIn spares most lines, which are frames, the slow search for names.
func picturesIn(lines []byte) []string {
	if !mayNamePictures(lines) {
		return nil
	}
	return demos.PicturesIn(lines)
}

func mayNamePictures(lines []byte) bool {
	return bytes.Contains(lines, []byte(".png")) || bytes.Contains(lines, []byte(".jpg"))
}

// WithPictures puts a line for each picture before the first update that names it. Those that were never shown are
// thus never sent. load returns nil for a picture that is missing. A picture's line comes in pieces of about a page.
func WithPictures(runs iter.Seq2[[]byte, error], load func(name string) ([]byte, error)) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		shown := Shown{}
		for run, err := range runs {
			if err != nil || !mayNamePictures(run) {
				if !yield(run, err) {
					return
				}
				continue
			}
			sent, at := 0, 0
			for line := range bytes.Lines(run) {
				for _, name := range shown.Add(line) {
					data, err := load(name)
					if !yield(run[sent:at], err) || data != nil && !yieldFile(yield, fmt.Appendf(nil, `{"picture":%q`, name), data) {
						return
					}
					sent = at
				}
				at += len(line)
			}
			if !yield(run[sent:], nil) {
				return
			}
		}
	}
}

// yieldFile yields a line that begins with start, and ends with a file in base64.
func yieldFile(yield func([]byte, error) bool, start, data []byte) bool {
	if !yield(append(start, `,"data":"`...), nil) {
		return false
	}
	for piece := range slices.Chunk(data, pageBytes/4*3) { // a multiple of three, so that only the last is padded
		if !yield(base64.StdEncoding.AppendEncode(nil, piece), nil) {
			return false
		}
	}
	return yield([]byte("\"}\n"), nil)
}

// readPicture takes in a picture's line. Its pixels are encoded afresh, which may give it another name.
func (r *Reader) readPicture(line []byte) error {
	var written struct {
		Picture string `json:"picture"`
		Data    []byte `json:"data"`
	}
	if strictjson.DecodeKnown(line, &written) != nil || !demos.IsPictureName(written.Picture) {
		return r.fault(i18n.New("recordingFile.badPicture"))
	}
	if r.renamed[written.Picture] != "" {
		return nil
	}
	if r.shown[written.Picture] {
		return r.fault(i18n.New("recordingFile.latePicture"))
	}
	read, err := picture.Read(bytes.NewReader(written.Data))
	if err != nil {
		return r.fault(i18n.New("recordingFile.damagedPicture"))
	}
	r.renamed[written.Picture] = read.Name
	if r.KeepPicture == nil {
		return nil
	}
	return r.KeepPicture(read)
}

// renamePictures gives an update's pictures the names under which they were kept.
func (r *Reader) renamePictures(line []byte) (_ []byte, hasChanged bool) {
	var pairs []string
	for _, name := range picturesIn(line) {
		r.shown[name] = true
		if kept := r.renamed[name]; kept != "" && kept != name {
			pairs = append(pairs, name, kept)
		}
	}
	if pairs == nil {
		return line, false
	}
	return []byte(strings.NewReplacer(pairs...).Replace(string(line))), true
}
