package recording

import (
	"bytes"
	"slices"
	"sync"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

// page is a run of a recording's lines as they are stored, which never change. What is erased does
// change, so the page checks its own points each time, and is scrubbed again only if they are affected.
type page struct {
	lines []byte
	last  uint64 // the seq of the last line
	// isFull is false for the end of a recording, which may since have grown.
	isFull bool

	mu      sync.Mutex // guards the fields below
	points  []lab.Point
	indexed bool
	latest  scrubbed
	// These two say what latest was made for.
	visibilities        []visibility // of each of the points
	startedInHiddenWalk bool
}

// without returns the page with no erased point in it.
func (p *page) without(erasures people.Erasures, hidingWalk bool) (scrubbed, error) {
	if erasures.IsZero() {
		return scrubbed{lines: p.lines}, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.index(); err != nil {
		return scrubbed{}, err
	}
	classify, visibilities := func(point lab.Point) visibility { return visibilityOf(point, erasures) }, make([]visibility, len(p.points))
	for k, point := range p.points {
		visibilities[k] = classify(point)
	}
	if !slices.ContainsFunc(visibilities, func(v visibility) bool { return v != shown }) && !hidingWalk {
		return scrubbed{lines: p.lines}, nil
	}
	if hidingWalk != p.startedInHiddenWalk || !slices.Equal(visibilities, p.visibilities) {
		fresh, err := scrub(p.lines, hidingWalk, classify)
		if err != nil {
			return scrubbed{}, err
		}
		p.latest, p.visibilities, p.startedInHiddenWalk = fresh, visibilities, hidingWalk
	}
	return p.latest, nil
}

// index notes the points that scrubbing asks about. It needs mu.
func (p *page) index() error {
	if p.indexed {
		return nil
	}
	p.points = nil
	_, err := scrub(p.lines, false, func(point lab.Point) visibility {
		p.points = append(p.points, point)
		return shown
	})
	p.indexed = err == nil
	return err
}

// linesUpTo returns the lines whose seq is not past until.
func linesUpTo(lines []byte, until uint64) []byte {
	end := 0
	for line := range bytes.Lines(lines) {
		if protocol.SeqOf(line) > until {
			break
		}
		end += len(line)
	}
	return lines[:end]
}
