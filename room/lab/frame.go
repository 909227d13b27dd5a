package lab

import (
	"encoding/base64"
	"encoding/binary"
	"errors"

	"github.com/chalknet/chalknet/nn"
)

// weightsPerFrame is the byte budget: a larger network sends its weights only in
// every so many frames, and the browser eases between them.
const weightsPerFrame = 64

// Sample is one point of the cost curve. Low and High bound the cost over the
// epochs since the sample before, so no spike is lost.
type Sample struct {
	Epoch           uint32
	Cost, Low, High float32
	HeldOut         float32 // the cost of those points, or 0 if there are none
}

// Frame is what screens show of one moment of training.
type Frame struct {
	Sample
	Correct, Total               uint16
	HeldOutCorrect, HeldOutTotal uint16
	Weights                      []float32 // empty if they are to stay as they were
}

const (
	sampleBytes    = 16 // without the held-out cost
	frameHeadBytes = sampleBytes + 4
	// Set in a frame's total, this bit says that the held-out cost and score follow.
	withHeldOut = 1 << 15
)

var (
	order           = binary.LittleEndian
	errDamagedFrame = errors.New("a frame is damaged")
)

// MarshalText packs the frame's fields in order, in base64.
func (f Frame) MarshalText() ([]byte, error) {
	packed := order.AppendUint16(f.pack(make([]byte, 0, frameHeadBytes+8+4*len(f.Weights))), f.Correct)
	if f.HeldOutTotal == 0 {
		packed = order.AppendUint16(packed, f.Total)
	} else {
		packed = appendFloats(order.AppendUint16(packed, f.Total|withHeldOut), f.HeldOut)
		packed = order.AppendUint16(order.AppendUint16(packed, f.HeldOutCorrect), f.HeldOutTotal)
	}
	return base64.StdEncoding.AppendEncode(nil, appendFloats(packed, f.Weights...)), nil
}

// UnmarshalText reads what MarshalText writes.
func (f *Frame) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(packed) < frameHeadBytes || len(packed)%4 != 0 {
		return errDamagedFrame
	}
	*f = Frame{Sample: unpackSample(packed), Correct: order.Uint16(packed[sampleBytes:]), Total: order.Uint16(packed[sampleBytes+2:])}
	if packed = packed[frameHeadBytes:]; f.Total&withHeldOut != 0 {
		if len(packed) < 8 {
			return errDamagedFrame
		}
		f.Total, f.HeldOut, f.HeldOutCorrect, f.HeldOutTotal = f.Total-withHeldOut, floatAt(packed, 0), order.Uint16(packed[4:]), order.Uint16(packed[6:])
		packed = packed[8:]
	}
	f.Weights = unpackFloats(packed)
	return nil
}

func (s Sample) pack(packed []byte) []byte {
	return appendFloats(order.AppendUint32(packed, s.Epoch), s.Cost, s.Low, s.High)
}

func unpackSample(packed []byte) Sample {
	return Sample{Epoch: order.Uint32(packed), Cost: floatAt(packed, 4), Low: floatAt(packed, 8), High: floatAt(packed, 12)}
}

// span gathers the costs of the epochs that no frame has covered yet.
type span struct {
	open            bool
	low, high, last float64
}

func (s *span) include(cost float64) {
	if !s.open {
		*s = span{open: true, low: cost, high: cost}
	}
	s.low, s.high, s.last = min(s.low, cost), max(s.high, cost), cost
}

// frameOf measures a trainer, and also returns its cost in full.
func frameOf(trainer *nn.Trainer, withWeights bool) (Frame, float64) {
	state, score, held := trainer.State(), trainer.Score(), trainer.HeldOutScore()
	cost := NarrowCost(score.Cost)
	frame := Frame{
		Sample:  Sample{uint32(state.Epoch), cost, cost, cost, NarrowCost(held.Cost)},
		Correct: uint16(score.Correct), Total: uint16(score.Total), HeldOutCorrect: uint16(held.Correct), HeldOutTotal: uint16(held.Total),
	}
	if withWeights {
		frame.Weights = narrow(state.Weights)
	}
	return frame, score.Cost
}

// Measured returns the lab as it stands, with its weights.
func (l *Lab) Measured() Frame {
	frame, _ := frameOf(l.current(), true)
	return frame
}

// addFrame measures the lab as it stands and queues the frame for the screens.
func (l *Lab) addFrame() {
	l.sinceExact.isDerivable = l.sinceExact.isDerivable && !l.unsent.frame
	l.pace.sinceWeights++
	withWeights := l.unsent.frame || l.pace.sinceWeights*weightsPerFrame >= len(l.trainer.State().Weights)
	if withWeights {
		l.pace.sinceWeights = 0
	}
	frame, cost := frameOf(l.current(), withWeights)
	l.span.include(cost)
	frame.Low, frame.High = NarrowCost(l.span.low), NarrowCost(l.span.high)
	// An edit changes the cost of an epoch already drawn, but not the spikes on the way to it.
	if last, ok := l.curve.last(); ok && last.Epoch == frame.Epoch && len(l.curve) > 1 {
		frame.Low, frame.High = last.Low, last.High
	}
	l.span, l.unsent.frame = span{}, false
	l.unsent.frames = append(l.unsent.frames, frame)
	l.curve.extend(frame)
	if len(l.curve) > longestCurve {
		l.curve, l.unsent.curve = l.curve.thinned(), true
	}
}
