package lab

import (
	"encoding/base64"
	"errors"
	"slices"
)

// A curve that grows past the longest is thinned, which bounds a snapshot's size.
const (
	longestCurve = 1024
	thinnedCurve = 256

	curveSampleBytes = sampleBytes + 4
)

// Curve is the cost over the epochs, in order.
type Curve []Sample

// MarshalText packs the samples end to end, each with its held-out cost, in base64.
func (c Curve) MarshalText() ([]byte, error) {
	packed := make([]byte, 0, curveSampleBytes*len(c))
	for _, sample := range c {
		packed = appendFloats(sample.pack(packed), sample.HeldOut)
	}
	return base64.StdEncoding.AppendEncode(nil, packed), nil
}

// UnmarshalText reads what MarshalText writes.
func (c *Curve) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(packed)%curveSampleBytes != 0 {
		return errors.New("a cost curve is damaged")
	}
	*c = make(Curve, 0, len(packed)/curveSampleBytes)
	for sample := range slices.Chunk(packed, curveSampleBytes) {
		*c = append(*c, unpackSample(sample))
		(*c)[len(*c)-1].HeldOut = floatAt(sample, sampleBytes)
	}
	return nil
}

func (c Curve) last() (Sample, bool) {
	if len(c) == 0 {
		return Sample{}, false
	}
	return c[len(c)-1], true
}

// extend adds a frame of a new epoch, or takes a fresh measure of the last one.
func (c *Curve) extend(frame Frame) {
	last, ok := c.last()
	switch {
	case frame.Total == 0:
	case !ok || frame.Epoch > last.Epoch:
		*c = append(*c, frame.Sample)
	case frame.Epoch == last.Epoch:
		(*c)[len(*c)-1] = frame.Sample
	}
}

func (c Curve) thinned() Curve { return c.thinnedTo(thinnedCurve) }

// thinnedTo merges the samples of so many equal stretches of epochs, keeping their extremes.
// The last stays as it is, since screens take it again from its frame.
func (c Curve) thinnedTo(stretches uint32) Curve {
	stretch := (c[len(c)-1].Epoch-c[0].Epoch)/stretches + 1
	thin := Curve{c[0]}
	for _, sample := range c[1 : len(c)-1] {
		if last := &thin[len(thin)-1]; len(thin) > 1 && last.Epoch/stretch == sample.Epoch/stretch {
			sample.Low, sample.High = min(sample.Low, last.Low), max(sample.High, last.High)
			*last = sample
		} else {
			thin = append(thin, sample)
		}
	}
	return append(thin, c[len(c)-1])
}
