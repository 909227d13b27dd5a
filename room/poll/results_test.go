package poll

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
)

func numbers(values ...float64) (ballots []Ballot) {
	for _, value := range values {
		ballots = append(ballots, Ballot{value})
	}
	return ballots
}

func TestBinsAreRoundAndNoWildAnswerFlattensThem(t *testing.T) {
	for name, each := range map[string]struct {
		answers  []float64
		solution *protocol.Solution
		want     protocol.Histogram
	}{
		"one wild of three": {[]float64{1, 2, 1e9}, nil, protocol.Histogram{Low: -0.5, Width: 1, Counts: []int{0, 1, 1, 0, 0, 0, 0}, Above: 1, Median: 2}},
		"all but two agree": {[]float64{5, 5, 5, 5, 5, 5, 5, 5, 6, -1e9}, nil, protocol.Histogram{Low: 2.5, Width: 1, Counts: []int{0, 0, 8, 1, 0, 0, 0}, Below: 1, Median: 5}},
		"one voter":         {[]float64{0.25}, nil, protocol.Histogram{Low: 0.2325, Width: 0.005, Counts: []int{0, 0, 0, 1, 0, 0, 0}, Median: 0.25}},
		"graded at the edge": {[]float64{-0.3, 0.1, 0.6, 0.8, 0.9}, around(0.7, 0.1), protocol.Histogram{
			Low: -0.35, Width: 0.1, Counts: []int{1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 1}, Median: 0.6, Right: []int{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0},
		}},
		"a far true value": {[]float64{1, 2, 3}, around(500, 0), protocol.Histogram{Low: -0.5, Width: 1, Counts: []int{0, 1, 1, 1, 0, 0, 0}, Median: 2, Right: make([]int, 9)}},
	} {
		if got := histograms([][]Ballot{numbers(each.answers...)}, each.solution)[0].Histogram; !reflect.DeepEqual(*got, each.want) {
			t.Errorf("%s: got %+v, want %+v", name, *got, each.want)
		}
	}
}

func TestAnyAnswersFitInAFewBinsThatCountThemAll(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	awkward := []float64{0, 5e-324, 1e-300, 1e-12, 0.1, 1, 1 + 1e-15, 999999999.9999999, demos.MaxValue}
	draw := func() float64 { return awkward[dice.IntN(len(awkward))] * float64(1-2*dice.IntN(2)) }
	for range 2000 {
		rounds := make([][]Ballot, 2)
		for k := range dice.IntN(9) {
			rounds[k%2] = append(rounds[k%2], Ballot{draw()})
		}
		for k, result := range histograms(rounds, around(draw(), 0)) {
			sum := 0
			if h := result.Histogram; h != nil {
				for _, count := range append(slices.Clip(h.Counts), h.Below, h.Above) {
					sum += count
				}
				if len(h.Counts) < fewestBins || len(h.Counts) > protocol.MaxBins || h.Low+h.Width <= h.Low || math.Abs(h.Low) > 100*demos.MaxValue {
					t.Fatalf("%v gave %+v", rounds, *h)
				}
			}
			if sum != len(rounds[k]) {
				t.Fatalf("%v gave %+v", rounds, result.Histogram)
			}
		}
	}
}

// halves has class 1 to the right of the middle.
func halves() *classGrid {
	var grid classGrid
	for row := range grid {
		for column := protocol.RegionSide / 2; column < protocol.RegionSide; column++ {
			grid[row][column] = 1
		}
	}
	return &grid
}

func TestTheBoundaryIsAsWideAsItsTolerance(t *testing.T) {
	plot, region := []float64{-64, 64}, halves().nearBoundary(8) // a cell is 1 wide
	for x1, want := range map[float64]bool{-64: false, -8.5: false, -7.5: true, 0: true, 7.5: true, 8.5: false, 64: false} {
		if region.Holds(x1, -64, plot) != want || region.Holds(x1, 64, plot) != want {
			t.Errorf("at %v, want %v", x1, want)
		}
	}
	if none := new(classGrid).nearBoundary(1e9); !slices.Equal(none, protocol.NewRegion()) {
		t.Error("a plot of one colour has a boundary")
	}
}

func hallOfSpots() (q protocol.Question, spots []Ballot) {
	dice := rand.New(rand.NewPCG(3, 4))
	for range 10_000 {
		spots = append(spots, Ballot{2*dice.Float64() - 1, 2*dice.Float64() - 1})
	}
	return protocol.Question{Kind: demos.SpotQuestion, Range: []float64{-1, 1}, Solution: &protocol.Solution{Region: halves().regionOf(1)}}, spots
}

func TestTenThousandSpotsMakeASmallCloudInNobodysOrder(t *testing.T) {
	q, spots := hallOfSpots()
	result, voters, right := cloud(spots, q, protocol.MaxCloudDots), 0, 0
	for _, dot := range result.Cloud {
		if voters += int(dot[2]); len(dot) == 4 {
			right += int(dot[2])
		}
	}
	want := len(slices.DeleteFunc(slices.Clone(spots), func(spot Ballot) bool { return spot[0] < 0 }))
	if size := len(protocol.Line(result)); voters != len(spots) || right != want || result.Right != want || size > 4500 {
		t.Errorf("%d voters, %d and %d right of %d, in %d bytes", voters, right, result.Right, want, size)
	}
	if slices.Reverse(spots); !reflect.DeepEqual(cloud(spots, q, protocol.MaxCloudDots), result) {
		t.Error("the cloud depends on the order of the votes")
	}
}

func BenchmarkResultsOfTenThousand(b *testing.B) {
	q, spots := hallOfSpots()
	b.Run("cloud", func(b *testing.B) {
		for b.Loop() {
			cloud(spots, q, protocol.MaxCloudDots)
		}
	})
	b.Run("histogram", func(b *testing.B) {
		for b.Loop() {
			histograms([][]Ballot{spots}, nil)
		}
	})
}
