package poll

import (
	"math"
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
)

const (
	fewestBins = 7
	// widestSpan is how many bin widths the answers may span, before the width goes up to the next round number.
	widestSpan = 16
)

// bins are centred on the multiples of a round width, since people answer in round numbers.
type bins struct {
	width       float64
	first, last float64 // the multiples at the middle of those bins
}

// histograms gives every round the same bins, so that they can be compared. The solution is nil until screens may know it.
func histograms(rounds [][]Ballot, solution *protocol.Solution) (results []protocol.RoundResult) {
	sorted := make([][]float64, len(rounds))
	for k, ballots := range rounds {
		for _, ballot := range ballots {
			sorted[k] = append(sorted[k], ballot[0])
		}
		slices.Sort(sorted[k])
	}
	shared := binsFor(sorted, solution)
	for _, numbers := range sorted {
		results = append(results, shared.count(numbers, solution))
	}
	return results
}

func binsFor(rounds [][]float64, solution *protocol.Solution) bins {
	low, high, areWhole := math.Inf(1), math.Inf(-1), true
	for _, numbers := range rounds {
		for _, number := range withoutOutliers(numbers) {
			low, high, areWhole = min(low, number), max(high, number), areWhole && number == math.Trunc(number)
		}
	}
	if low > high {
		return bins{}
	}
	// The bins stretch to the true value only so far, or it could flatten them as a wild answer would.
	if span := high - low; solution != nil && (span == 0 && math.Abs(solution.Value-low) <= 10*max(math.Abs(low), 1) || max(high, solution.Value)-min(low, solution.Value) <= 3*span) {
		low, high = min(low, solution.Value), max(high, solution.Value)
	}
	size := max(-low, high)
	least := max((high-low)/widestSpan, size*1e-9, 1e-12) // a narrower bin would be lost in rounding
	if low == high {
		least = max(least, size/50)
	}
	if areWhole {
		least = max(least, 1)
	}
	b := bins{width: roundNumberFrom(least)}
	b.first, b.last = b.multipleNear(low), b.multipleNear(high)
	if lacking := fewestBins - 1 - (b.last - b.first); lacking > 0 {
		if b.first -= math.Floor(lacking / 2); low >= 0 {
			b.first = max(b.first, 0) // a cost or a count has no use for bins below zero
		}
		b.last = b.first + fewestBins - 1
	}
	return b
}

// withoutOutliers keeps the sorted numbers that are within three times as far from the middle one as four in five of them are.
func withoutOutliers(sorted []float64) []float64 {
	if len(sorted) < 3 {
		return sorted
	}
	middle, distances := sorted[len(sorted)/2], make([]float64, len(sorted))
	for k, number := range sorted {
		distances[k] = math.Abs(number - middle)
	}
	slices.Sort(distances)
	reach := 3 * distances[len(sorted)*4/5-1]
	if reach == 0 { // nearly everyone agrees
		reach = max(math.Abs(middle), 1)
	}
	return slices.DeleteFunc(slices.Clone(sorted), func(number float64) bool { return math.Abs(number-middle) > reach })
}

// roundNumberFrom returns the first of …, 0.5, 1, 2, 5, 10, … that is not less than least.
func roundNumberFrom(least float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, digit := range []float64{1, 2, 5} {
		if digit*power >= tidy(least) {
			return tidy(digit * power)
		}
	}
	return tidy(10 * power)
}

// multipleNear has a little slack, so that a number on an edge goes up though its quotient falls just short.
func (b bins) multipleNear(number float64) float64 { return math.Floor(number/b.width + 0.5 + 1e-9) }

func (b bins) count(sorted []float64, solution *protocol.Solution) protocol.RoundResult {
	result := protocol.RoundResult{Voters: len(sorted)}
	if len(sorted) == 0 {
		return result
	}
	size := int(b.last-b.first) + 3 // with a place at each end for the outliers
	all, right := make([]int, size), make([]int, size)
	for _, number := range sorted {
		place := int(min(max(b.multipleNear(number)-b.first+1, 0), float64(size-1)))
		if all[place]++; solution != nil && solution.Low <= number && number <= solution.High {
			right[place]++
			result.Right++
		}
	}
	result.Histogram = &protocol.Histogram{
		Low: tidy((b.first - 0.5) * b.width), Width: b.width, Counts: all[1 : size-1], Below: all[0], Above: all[size-1],
		Median: tidy((sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2),
	}
	if solution != nil {
		result.Histogram.Right = right
	}
	return result
}
