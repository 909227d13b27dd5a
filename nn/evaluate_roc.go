package nn

import (
	"cmp"
	"math"
	"slices"
)

// ROC is the receiver operating characteristic, as counts of [false positives, true positives]. It starts at [0, 0],
// with the threshold above every output, and ends with every example predicted positive. Examples that tie
// cross the threshold together, and so make one slanted step. It is nil unless both classes have examples.
type ROC [][2]int

// logit returns the number that orders point k among the others, in the same way as its output for class 1 does.
// Outputs would not serve: in float64 a sigmoid is exactly 1 from z = 37 on, so sure answers would all seem to tie.
func (p *Pass) logit(k int) float64 {
	z := &p.output().Z
	if p.shape.Output == Softmax {
		return z.At(1, k) - z.At(0, k)
	}
	return z.At(0, k)
}

// roc lowers the threshold past one example after another.
func (p *Pass) roc() ROC {
	type ranked struct {
		logit float64
		class int
	}
	examples := make([]ranked, len(p.Labels))
	for k, y := range p.Labels {
		examples[k] = ranked{p.logit(k), int(y)}
	}
	highestFirst := func(a, b ranked) int { return cmp.Compare(b.logit, a.logit) }
	slices.SortFunc(examples, highestFirst)

	var passed [2]int
	curve := ROC{passed}
	for k, example := range examples {
		passed[example.class]++
		if k == len(examples)-1 || highestFirst(example, examples[k+1]) != 0 {
			curve = append(curve, passed)
		}
	}
	if min(passed[0], passed[1]) == 0 {
		return nil
	}
	return curve
}

// AUC returns the area under the curve, or nil if there is no curve. It is the chance that a
// random positive example has a higher output than a random negative one, with a tie counting a half.
func (r ROC) AUC() *float64 {
	if r == nil {
		return nil
	}
	twiceTheArea, end := 0, r[len(r)-1]
	for k, to := range r[1:] {
		twiceTheArea += (to[0] - r[k][0]) * (to[1] + r[k][1])
	}
	return ratio(twiceTheArea, 2*end[0]*end[1])
}

// Thinned returns at most so many of the curve's points, for drawing. From the two ends, it keeps adding the point
// that lies furthest from the line so far, as Douglas and Peucker do. A curve with few enough corners stays exact.
func (r ROC) Thinned(most int) ROC {
	if r == nil {
		return nil
	}
	kept := []int{0, len(r) - 1}
	for len(kept) < most {
		place, furthest, distance := 0, 0, 0.0
		for i, to := range kept[1:] {
			if k, d := r.furthestBetween(kept[i], to); d > distance {
				place, furthest, distance = i+1, k, d
			}
		}
		if distance == 0 {
			break
		}
		kept = slices.Insert(kept, place, furthest)
	}
	thinned := make(ROC, len(kept))
	for i, k := range kept {
		thinned[i] = r[k]
	}
	return thinned
}

// furthestBetween returns the point that is furthest from the line through two others, on axes of rates.
func (r ROC) furthestBetween(from, to int) (index int, distance float64) {
	across, up, largest := r[to][0]-r[from][0], r[to][1]-r[from][1], 0
	for k := from + 1; k < to; k++ {
		cross := across*(r[k][1]-r[from][1]) - up*(r[k][0]-r[from][0])
		if size := max(cross, -cross); size > largest {
			index, largest = k, size
		}
	}
	end := r[len(r)-1]
	return index, float64(largest) / math.Hypot(float64(across*end[1]), float64(up*end[0]))
}
