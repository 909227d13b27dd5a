package lab

import (
	"math"
	"slices"
	"strconv"

	"github.com/chalknet/chalknet/nn"
)

// RowsShown is how many of a batch's points the matrices show at once.
const RowsShown = 5

// Trace holds the numbers of one epoch, for screens to set out.
type Trace struct {
	Epoch    int         `json:"epoch"` // that it started from
	Training nn.Training `json:"training"`
	Pages    []Page      `json:"pages"`
	// Frames and Costs are measured on the epoch's own points: before P's batch,
	// after it, and at the epoch's end.
	Frames []Frame `json:"frames"`
	Costs  Numbers `json:"costs"`
	LastID int     `json:"lastId"` // points with a later id came too late

	Batch     int `json:"batch"` // from 1
	Batches   int `json:"batches"`
	BatchSize int `json:"batchSize"`

	Before   Numbers `json:"before"`
	Gradient Numbers `json:"gradient"`
	Penalty  Numbers `json:"penalty,omitempty"`
	Change   Numbers `json:"change"`
	After    Numbers `json:"after"`

	// Recordings from the first release have neither of these.
	Memory  *Memory  `json:"memory,omitempty"`  // with momentum or Adam
	Batched *Batched `json:"batched,omitempty"` // if the epoch has several batches

	Row  Row   `json:"row"`            // P's
	Rows []Row `json:"rows,omitempty"` // those that the matrices show
}

// Memory is what the optimiser had gathered before the update. It is empty before the first.
type Memory struct {
	Velocity Numbers `json:"velocity,omitempty"`
	Square   Numbers `json:"square,omitempty"`
	Updates  int     `json:"updates,omitempty"`
}

// Batched tells one batch's update apart from the epoch that it is a part of.
type Batched struct {
	BatchCosts   Numbers `json:"batchCosts"` // of the batch alone, before its update and after it
	StartCost    Number  `json:"startCost"`
	StartWeights Numbers `json:"startWeights"`
	EpochChange  Numbers `json:"epochChange"`
}

// Row is one point's trip through the network and back.
type Row struct {
	Point     Point      `json:"point"`
	InBatch   bool       `json:"inBatch"`
	Inputs    Numbers    `json:"inputs"`
	Targets   Numbers    `json:"targets"`
	Layers    []RowLayer `json:"layers"`
	Costs     Numbers    `json:"costs"` // before the update and after it
	CostSlope Number     `json:"costSlope"`
	Pulls     Numbers    `json:"pulls,omitempty"`
	Again     []RowLayer `json:"again,omitempty"` // with the new weights
	// Of repeats its trace's costs, so that a screen that asked for it can tell if it is behind.
	Of Numbers `json:"of,omitempty"`
}

// RowLayer is nn.JourneyLayer as screens get it.
type RowLayer struct {
	Z     Numbers `json:"z"`
	A     Numbers `json:"a"`
	Error Numbers `json:"error"`
	Slope Numbers `json:"slope"`
	Delta Numbers `json:"delta"`
}

// Number is a value to be shown: in JSON it is finite and has at most ten digits.
type Number float64

// Numbers is a list of values to be shown.
type Numbers []float64

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) { return appendNumber(nil, float64(n)), nil }

// MarshalJSON implements json.Marshaler.
func (ns Numbers) MarshalJSON() ([]byte, error) {
	text := []byte{'['}
	for i, value := range ns {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendNumber(text, value)
	}
	return append(text, ']'), nil
}

func appendNumber(text []byte, value float64) []byte {
	const largest = 1e300
	if math.IsNaN(value) {
		value = largest // only infinities make one
	}
	return strconv.AppendFloat(text, min(max(value, -largest), largest), 'g', 10, 64)
}

// walk is one epoch run again with every number kept. It never changes.
type walk struct {
	moment // with only the points that train
	all    Points
	trace  *nn.Trace
	p      int // P's index among the points
	end    nn.State
	frames []Frame
	costs  Numbers
	// batched is nil if the update is the whole epoch.
	batched *Batched
}

// walk follows the point with that id, or else the one that costs most.
func (m moment) walk(point int) (*walk, error) {
	trainer := m.trainer()
	all := m.points
	examples, _ := all.examples()
	m.points = slices.DeleteFunc(slices.Clone(m.points), func(p Point) bool { return p.HeldOut })
	p, found := m.points.find(point)
	if !found {
		p = trainer.Costliest()
	}
	startCost := trainer.Score().Cost
	trace, err := trainer.TraceEpoch(examples, p)
	if err != nil {
		return nil, err
	}
	w := &walk{moment: m, all: all, trace: trace, p: p, end: trainer.State().Clone()}
	between := nn.State{Epoch: m.state.Epoch + trace.Number/trace.Batches, Weights: trace.After}
	for _, state := range []nn.State{{Epoch: m.state.Epoch, Weights: trace.Before}, between, w.end} {
		trainer.SetState(state)
		frame, cost := frameOf(trainer, true)
		w.frames, w.costs = append(w.frames, frame), append(w.costs, cost)
	}
	if trace.Batches > 1 {
		w.batched = &Batched{
			BatchCosts: Numbers{trace.BatchCost(trace.Before), trace.BatchCost(trace.After)},
			StartCost:  Number(startCost), StartWeights: m.state.Weights, EpochChange: changes(m.state.Weights, w.end.Weights),
		}
	}
	return w, nil
}

func changes(before, after []float64) Numbers {
	change := make(Numbers, len(before))
	for k := range change {
		change[k] = after[k] - before[k]
	}
	return change
}

// EpochChange returns what the whole epoch being walked adds to a weight, given its place in a frame.
func (l *Lab) EpochChange(index int) float64 {
	if l.walk == nil {
		return 0
	}
	return l.walk.end.Weights[index] - l.walk.state.Weights[index]
}

func (w *walk) shown(focus Focus) *Trace {
	t := w.trace
	trace := &Trace{
		Epoch: w.state.Epoch, Training: w.setup.Training, Pages: w.pages(focus),
		Frames: w.frames, Costs: w.costs, LastID: w.points[len(w.points)-1].ID,
		Batch: t.Number, Batches: t.Batches, BatchSize: len(t.Indices),
		Before: t.Before, Gradient: t.Gradient, Change: changes(t.Before, t.After), After: t.After,
		Batched: w.batched, Row: w.row(w.p),
	}
	if w.setup.Training.Penalty != nn.NoPenalty {
		trace.Penalty = t.Penalty
	}
	if w.setup.Training.Optimizer != nn.SGD {
		trace.Memory = &Memory{Velocity: t.Prior.Velocity, Square: t.Prior.Square, Updates: t.Prior.Updates}
	}
	if focus.inMatrices() {
		for _, index := range t.Indices[focus.Row:min(focus.Row+RowsShown, len(t.Indices))] {
			row := w.row(index)
			row.Pulls, row.Again = nil, nil
			trace.Rows = append(trace.Rows, row)
		}
	}
	return trace
}

func (w *walk) row(index int) Row {
	before, after := w.trace.Follow(w.points[index].Example)
	return Row{
		Point: w.points[index], InBatch: slices.Contains(w.trace.Indices, index),
		Inputs: before.Inputs, Targets: before.Targets, Layers: rowLayers(before),
		Costs: Numbers{before.Cost, after.Cost}, CostSlope: Number(before.CostSlope),
		Pulls: before.Pulls, Again: rowLayers(after),
	}
}

func rowLayers(journey nn.Journey) []RowLayer {
	layers := make([]RowLayer, len(journey.Layers))
	for l, layer := range journey.Layers {
		layers[l] = RowLayer{layer.Z, layer.A, layer.Error, layer.Slope, layer.Delta}
	}
	return layers
}

// dots returns each point's pull on a weight, by class, and exact enough to place a dot.
func (w *walk) dots(weight int) []Numbers {
	dots := make([]Numbers, max(w.setup.Network.Classes(), 2))
	for k, pull := range w.trace.Pulls(weight) {
		class := w.points[w.trace.Indices[k]].Y
		if w.setup.Network.Classes() == 0 {
			class = min(max(math.Ceil(class), 0), 1)
		}
		short, _ := strconv.ParseFloat(strconv.FormatFloat(pull, 'g', 4, 64), 64)
		dots[int(class)] = append(dots[int(class)], short)
	}
	return dots
}

// Follower returns the row of a point in the epoch being walked. Failing that
// point it takes one of the author's, and failing those it lends one. It is safe
// for concurrent use.
type Follower func(point, author int) Row

// Follower returns nil unless a walk is under way.
func (l *Lab) Follower() Follower {
	w := l.walk
	if w == nil {
		return nil
	}
	return func(point, author int) Row {
		index, found := w.points.find(point)
		if !found {
			index = slices.IndexFunc(w.points, func(p Point) bool { return p.Author == author })
		}
		if index < 0 {
			index = w.trace.Indices[author%len(w.trace.Indices)]
		}
		row := w.row(index)
		row.Of = w.costs
		return row
	}
}
