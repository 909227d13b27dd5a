package recording

import (
	"bytes"
	"cmp"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// The limits of a recording's captions, which must fit on one line of its file.
const (
	MaxCaptions      = 8000
	MaxCaptionLength = 1000 // characters
	MaxCaptionsBytes = 2 << 20
)

var errTooManyCaptions = refusal.New(refusal.TooLarge, "captions.tooMany", "most", MaxCaptions, "megabytes", MaxCaptionsBytes>>20)

// Caption is plain text, to be shown for a while.
type Caption struct {
	Span
	Text string `json:"text"`
}

// CheckCaptions holds captions to their limits.
func CheckCaptions(captions []Caption) error {
	if len(captions) > MaxCaptions || len(protocol.Line(captions)) > MaxCaptionsBytes {
		return errTooManyCaptions
	}
	for k, each := range captions {
		if !each.InRange() || each.Text == "" || utf8.RuneCountInString(each.Text) > MaxCaptionLength {
			return refusal.New(refusal.OutOfRange, "captions.badCaption", "number", k+1, "most", MaxCaptionLength)
		}
	}
	return nil
}

const timestamp = `(?:(\d{1,4}):)?([0-5]?\d):([0-5]\d)(?:[.,](\d{1,3}))?`

var (
	lineEnd = regexp.MustCompile(`\r\n?|\n`)
	timings = regexp.MustCompile(`^` + timestamp + `\s*-->\s*` + timestamp + `(?:\s|$)`)
	// nearTimings finds two times with a damaged arrow between them, which would otherwise pass for a caption's text.
	nearTimings = regexp.MustCompile(`^\d[\d:]*:\d\d[.,]\d+\W+\d[\d:]*:\d\d`)
	// otherBlock starts a block that holds no caption.
	otherBlock = regexp.MustCompile(`^(WEBVTT|NOTE|STYLE|REGION)(\s|$)`)
	// markup is only what WebVTT and SubRip define, since people write "cost < 0.05" without an escape.
	markup = regexp.MustCompile(`(?i)</?(?:[biuc]|ruby|rt)(?:\.[^\s<>]*)?>|</?(?:v|lang|font)(?:[.\s][^<>]*)?>|<\d[\d:.]*:[\d.]+>|\{\\an?\d\}`)
)

// ReadCaptions reads a WebVTT or SubRip file, and keeps only its times and its text, in order of time.
// Unlike a browser, it refuses a cue that it cannot read, so that none goes missing unnoticed.
func ReadCaptions(file []byte) ([]Caption, error) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if bytes.IndexByte(text, 0) >= 0 || !bytes.Contains(text, []byte("-->")) {
		return nil, refusal.New(refusal.Malformed, "captions.notCaptions")
	}
	lines := lineEnd.Split(string(text), -1)
	for k, line := range lines {
		if lines[k] = strings.TrimSpace(line); !utf8.ValidString(line) {
			return nil, refusal.New(refusal.Malformed, "captions.notUTF8", "line", k+1)
		}
	}
	captions, err := readCues(lines)
	if err != nil {
		return nil, err
	}
	if len(captions) == 0 {
		return nil, refusal.New(refusal.Malformed, "captions.empty")
	}
	slices.SortStableFunc(captions, func(a, b Caption) int { return cmp.Compare(a.From, b.From) })
	return captions, CheckCaptions(captions)
}

func readCues(lines cueLines) (captions []Caption, _ error) {
	for at := 0; at < len(lines); at++ {
		switch {
		case lines.hasTimings(at):
			caption, end, err := lines.readCue(at)
			if err != nil {
				return nil, err
			}
			if at = end; caption.Text != "" && caption.To > caption.From {
				captions = append(captions, caption)
			}
		case lines[at] == "" || lines.hasTimings(at+1): // the line before the timings is a cue's name
		case otherBlock.MatchString(lines[at]):
			at = lines.endOfBlock(at)
		default:
			return nil, refusal.New(refusal.Malformed, "captions.strayText", "line", at+1, "text", i18n.Clip(lines[at]))
		}
	}
	return captions, nil
}

// cueLines is a file of captions, with each line trimmed.
type cueLines []string

// hasTimings is also true of a line that was only meant to have them.
func (l cueLines) hasTimings(at int) bool {
	if at >= len(l) {
		return false
	}
	before, _, hasArrow := strings.Cut(l[at], "-->")
	return hasArrow && strings.Trim(before, "0123456789:.,- \t") == "" || nearTimings.MatchString(l[at])
}

// endOfBlock returns the last line before a blank one or the next cue, which some files start without a blank line.
func (l cueLines) endOfBlock(at int) int {
	for ; at+1 < len(l) && l[at+1] != "" && !l.hasTimings(at+1); at++ {
		if _, notANumber := strconv.Atoi(l[at+1]); notANumber == nil && l.hasTimings(at+2) {
			break
		}
	}
	return at
}

// readCue reads the cue whose timings are on a line, and returns its last line too.
func (l cueLines) readCue(at int) (caption Caption, end int, _ error) {
	parts := timings.FindStringSubmatch(l[at])
	if parts == nil {
		return caption, 0, refusal.New(refusal.Malformed, "captions.badTimings", "line", at+1, "text", i18n.Clip(l[at]))
	}
	if caption.From, caption.To = milliseconds(parts[1:5]), milliseconds(parts[5:9]); caption.To < caption.From {
		return caption, 0, refusal.New(refusal.OutOfRange, "captions.backwards", "line", at+1)
	}
	start := at
	if at+2 < len(l) && l[at+1] == "" && !l.hasTimings(at+2) && !l.hasTimings(at+3) && !otherBlock.MatchString(l[at+2]) {
		start++ // automatic captions often have a line of one space before their text
	}
	end = l.endOfBlock(start)
	caption.Text = strings.TrimSpace(html.UnescapeString(markup.ReplaceAllString(strings.Join(l[start+1:end+1], "\n"), "")))
	if utf8.RuneCountInString(caption.Text) > MaxCaptionLength {
		return caption, 0, refusal.New(refusal.OutOfRange, "captions.tooLong", "line", at+1, "most", MaxCaptionLength)
	}
	return caption, end, nil
}

// milliseconds adds up the hours, minutes, seconds and fraction of a timestamp. The first and last may be empty.
func milliseconds(parts []string) (total int64) {
	parts[3] = (parts[3] + "000")[:3]
	for k, unit := range []int64{3_600_000, 60_000, 1000, 1} {
		number, _ := strconv.ParseInt(parts[k], 10, 64)
		total += number * unit
	}
	return total
}
