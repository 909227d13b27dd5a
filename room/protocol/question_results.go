package protocol

import (
	"encoding/base64"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
)

// These keep an update small however many students vote.
const (
	MaxBins      = 24
	MaxCloudDots = 200
	// RegionSide is how many cells a Region has each way.
	RegionSide = 128
)

// RoundResult is how the class answered one round of a number or a spot.
type RoundResult struct {
	Voters int `json:"voters"`
	// Right counts those who were, once the answer has been shown.
	Right     int        `json:"right,omitempty"`
	Histogram *Histogram `json:"histogram,omitempty"` // nil with no voters
	// Cloud has the spots, with neighbours merged, as [x1, x2, count]. A dot whose voters were right has a fourth number, 1.
	Cloud [][]float64 `json:"cloud,omitempty"`
}

// Histogram counts numbers in equal bins. Each holds its lower edge and not its upper.
type Histogram struct {
	Low    float64 `json:"low"`
	Width  float64 `json:"width"`
	Counts []int   `json:"counts"`
	// Below and Above count the numbers that are too far from the rest to be given a bin.
	Below  int     `json:"below"`
	Above  int     `json:"above"`
	Median float64 `json:"median"`
	// Right counts the right ones in Below, in each bin and in Above, once the answer has been shown.
	Right []int `json:"right,omitempty"`
}

// Solution says which numbers or spots are right. Screens grade their own vote by it, as the server grades them all.
type Solution struct {
	// Value is the true number, and those from Low to High are right.
	Value  float64 `json:"value,omitempty"`
	Low    float64 `json:"low,omitempty"`
	High   float64 `json:"high,omitempty"`
	Region Region  `json:"region,omitempty"`
}

// Region has a bit for each cell of a grid over the plot: rows from the lowest x2, and in each byte the lowest bit first.
type Region []byte

// NewRegion returns an empty region.
func NewRegion() Region { return make(Region, RegionSide*RegionSide/8) }

// Add puts a cell in the region.
func (r Region) Add(column, row int) { r[(row*RegionSide+column)/8] |= 1 << (column % 8) }

// Holds reports whether a spot on a plot of that range is in the region.
func (r Region) Holds(x1, x2 float64, plot []float64) bool {
	cellOf := func(x float64) int { return min(int((x-plot[0])/(plot[1]-plot[0])*RegionSide), RegionSide-1) }
	column, row := cellOf(x1), cellOf(x2)
	return r[(row*RegionSide+column)/8]&(1<<(column%8)) != 0
}

// MarshalText implements encoding.TextMarshaler, in base 64.
func (r Region) MarshalText() ([]byte, error) { return base64.StdEncoding.AppendEncode(nil, r), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Region) UnmarshalText(text []byte) (err error) {
	*r, err = base64.StdEncoding.AppendDecode(nil, text)
	return err
}

func (s Solution) fits(isSpot bool) bool {
	if isSpot {
		return len(s.Region) == RegionSide*RegionSide/8
	}
	return s.Region == nil && s.Low <= s.Value && s.Value <= s.High
}

func (r RoundResult) fits(isSpot bool) bool {
	isBadDot := func(dot []float64) bool {
		return len(dot) != 3 && len(dot) != 4 || !isPair(dot[:2]) || dot[2] < 1 || dot[2] > MaxPeople
	}
	switch {
	case !isHeadCount(r.Voters) || r.Right < 0 || r.Right > r.Voters:
		return false
	case isSpot:
		return r.Histogram == nil && len(r.Cloud) <= MaxCloudDots && !slices.ContainsFunc(r.Cloud, isBadDot)
	}
	return r.Cloud == nil && (r.Histogram == nil || r.Histogram.fits())
}

func (h Histogram) fits() bool {
	const farthest = 100 * demos.MaxValue // bins reach a little past the largest answer
	bins := len(h.Counts)
	return bins > 0 && bins <= MaxBins && (h.Right == nil || len(h.Right) == bins+2) &&
		h.Width > 0 && max(math.Abs(h.Low), h.Width, math.Abs(h.Median)) <= farthest &&
		areHeadCounts(slices.Concat(h.Counts, h.Right, []int{h.Below, h.Above}))
}
