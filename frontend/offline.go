package frontend

import (
	"bytes"
	"html/template"
	"io"
)

// recordingPlace stands in the rendered page where the recording goes.
const recordingPlace = "THE-RECORDING"

// offlinePage is the replay page with everything inside it, on either side of its recording.
type offlinePage struct{ before, after []byte }

func (c catalogue) buildOffline() (offlinePage, error) {
	code, err := c.bundlePage(page{name: "replay"}, false)
	if err != nil {
		return offlinePage{}, err
	}
	script := string(code.files[code.entry])
	html, err := c.render("replay", map[string]any{
		"Style": template.CSS(code.style), "Code": template.JS(script), "Recording": template.JS(recordingPlace),
		"Policy": basePolicy(code.style) + "; script-src " + hashSource(script),
	})
	before, after, _ := bytes.Cut(html, []byte(recordingPlace))
	return offlinePage{before, after}, err
}

// WriteOffline streams one HTML file that plays a recording with no server.
func (s Site) WriteOffline(w io.Writer, writeRecording func(io.Writer) error) error {
	page, err := s.offline()
	if err != nil {
		return err
	}
	if _, err := w.Write(page.before); err != nil {
		return err
	}
	if err := writeRecording(&partSplitter{page: w}); err != nil {
		return err
	}
	_, err = w.Write(page.after)
	return err
}

// partBytes is about how much of a recording goes in one element. The player reads each
// as soon as the browser has parsed it, so a long lecture starts at once.
const partBytes = 128 << 10

const nextPart = `</script><script type="application/json" class="recording">`

// partSplitter starts a new element at the first line's end after each partBytes.
type partSplitter struct {
	page    io.Writer
	written int
}

func (s *partSplitter) Write(lines []byte) (int, error) {
	for line := range bytes.Lines(lines) {
		if _, err := (scriptEscaper{s.page}).Write(line); err != nil {
			return 0, err
		}
		s.written += len(line)
		if s.written < partBytes || line[len(line)-1] != '\n' {
			continue
		}
		s.written = 0
		if _, err := io.WriteString(s.page, nextPart); err != nil {
			return 0, err
		}
	}
	return len(lines), nil
}

// scriptEscaper keeps a title such as "</script>" from ending the element that holds the recording.
// In JSON a "<" can only be inside a string, where its escape means the same.
type scriptEscaper struct{ page io.Writer }

func (e scriptEscaper) Write(lines []byte) (int, error) {
	escaped := lines
	if bytes.Contains(lines, []byte("<")) { // or a whole class's downloads would each hold a copy
		escaped = bytes.ReplaceAll(lines, []byte("<"), []byte(`\u003c`))
	}
	if _, err := e.page.Write(escaped); err != nil {
		return 0, err
	}
	return len(lines), nil
}
