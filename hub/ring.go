package hub

import "slices"

// The ring keeps more bytes for a larger audience, whose snapshots would cost more.
const (
	ringPerSubscriber = 8 << 10
	largestRing       = 256 << 10
)

// ring holds the latest lines end to end, so that any run of them up to the
// newest is one slice. Bytes once written never change: subscribers may go on
// using a slice without a lock or a copy.
type ring struct {
	before uint64 // the number of the line before the first that is held
	size   int
	bytes  []byte
	starts []int
}

func (r *ring) head() uint64 { return r.before + uint64(len(r.starts)) }

// growTo never shrinks the ring, since those who have dropped out are the ones who will need it.
func (r *ring) growTo(size int) { r.size = max(r.size, min(size, largestRing)) }

func (r *ring) add(seq uint64, line []byte) {
	if seq != r.head()+1 {
		*r = ring{before: seq - 1, size: r.size}
	}
	if len(r.bytes)+len(line) > 2*r.size && len(r.bytes) > r.size {
		r.dropOldest()
	}
	if len(r.bytes)+len(line) > cap(r.bytes) {
		r.bytes = slices.Grow(r.bytes, min(len(r.bytes), r.size)) // append would grow it in many small steps
	}
	r.starts = append(r.starts, len(r.bytes))
	r.bytes = append(r.bytes, line...)
}

func (r *ring) dropOldest() {
	first := 0
	for first+1 < len(r.starts) && len(r.bytes)-r.starts[first+1] >= r.size {
		first++
	}
	cut := r.starts[first]
	kept := ring{before: r.before + uint64(first), size: r.size, bytes: append(make([]byte, 0, 2*r.size), r.bytes[cut:]...)}
	for _, start := range r.starts[first:] {
		kept.starts = append(kept.starts, start-cut)
	}
	*r = kept
}

// after returns the lines that follow seq, or false if some are no longer held.
func (r *ring) after(seq uint64) ([]byte, bool) {
	switch {
	case seq < r.before:
		return nil, false
	case seq >= r.head():
		return nil, true
	}
	return r.bytes[r.starts[seq-r.before]:len(r.bytes):len(r.bytes)], true
}
