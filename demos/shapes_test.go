package demos

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/nn"
)

func TestAShapeDealsOutItsClassesAndLeavesThemApartUntilNoiseMixesThem(t *testing.T) {
	for shape, want := range map[string][]int{
		"three-clusters": {167, 167, 166}, "four-clusters": {125, 125, 125, 125}, "three-spirals": {167, 167, 166}, "rare": {475, 25},
	} {
		counts, points := make([]int, len(want)), generated(t, shape, 0, 1)
		for _, p := range points {
			counts[int(p.Y)]++
		}
		if !slices.Equal(counts, want) {
			t.Errorf("%s has %v points in its classes, and should have %v", shape, counts, want)
		}
		if clean, noisy := countStrays(points), countStrays(generated(t, shape, MaxNoise, 1)); clean > 25 || noisy < clean+10 {
			t.Errorf("%s has %d points beside another class, and %d with noise", shape, clean, noisy)
		}
	}
}

// countStrays counts the points whose nearest neighbour has another label.
func countStrays(points []nn.Example) (strays int) {
	for k, p := range points {
		label, least := p.Y, math.Inf(1)
		for j, other := range points {
			if distance := math.Hypot(p.X1-other.X1, p.X2-other.X2); j != k && distance < least {
				label, least = other.Y, distance
			}
		}
		if label != p.Y {
			strays++
		}
	}
	return strays
}

func TestACurveFillsThePlotsRangeWithNoGapAndScattersWithNoise(t *testing.T) {
	for shape, height := range map[string]func(x float64) float64{
		"line": func(x float64) float64 { return 0.15 + 0.6*x },
		"wave": func(x float64) float64 { return 0.6 * math.Sin(3*math.Pi*x/2) },
		"hill": func(x float64) float64 { return 1.1/math.Exp(8*x*x) - 0.45 },
	} {
		for noise, want := range map[int]float64{0: 0, 20: 0.12} {
			squares, last := 0.0, -0.95
			for _, p := range generated(t, shape, noise, 1) {
				x := p.X1 / drawnReach
				if p.X2 != 0 || math.Abs(x-last) > 0.01 {
					t.Fatalf("%s has %v after an x of %v", shape, p, last)
				}
				squares, last = squares+math.Pow(p.Y/drawnReach-height(x), 2), x
			}
			if scatter := math.Sqrt(squares / 500); math.Abs(scatter-want) > 0.01 || last < 0.94 {
				t.Errorf("with noise %d, %s scatters by %v and ends at %v", noise, shape, scatter, last)
			}
		}
	}
}

func TestGeneratingAnyShapeAfterAnyOtherFitsTheNetworkToIt(t *testing.T) {
	for from := range shapes {
		first, err := Parse([]byte(`{"data":{"generate":{"shape":"gauss"}},"network":{"hidden":[4,2],"threshold":0.2}}`))
		if err == nil {
			first, err = RecipeChange{Shape: &from}.Scene(first.Setup)
		}
		if err != nil {
			t.Fatalf("%s: %v", from, err)
		}
		for to, want := range shapes {
			next, err := RecipeChange{Shape: &to}.Scene(first.Setup)
			if err != nil || next.Network.Classes() != want.classes || next.IsCurve() != want.isCurve || !slices.Equal(next.Network.Hidden, []int{4, 2}) {
				t.Fatalf("%s after %s has the network %+v: %v", to, from, next.Network, err)
			}
			for _, point := range next.Points {
				if err := next.CheckPoint(point); err != nil {
					t.Fatalf("%s after %s: %v", to, from, err)
				}
			}
		}
	}
}

// Stored scenes and the built-in lessons hold only a recipe.
func TestNoShapeEverChanges(t *testing.T) {
	sums := map[string]uint32{
		"circle":         0x4db55e7b,
		"four-clusters":  0x665f985b,
		"gauss":          0xce2ff2e8,
		"hill":           0xbbf622ea,
		"line":           0xa171e14d,
		"moons":          0x17c71f72,
		"rare":           0xe6c23287,
		"reg-gauss":      0xa4783d33,
		"reg-plane":      0x3b873b74,
		"spiral":         0x3be8d5d1,
		"three-clusters": 0x969cef25,
		"three-spirals":  0xb20054ca,
		"wave":           0xa999f48,
		"xor":            0xc5a77758,
	}
	for shape := range shapes {
		sum := crc32.NewIEEE()
		for _, p := range generated(t, shape, 15, 27) {
			_, _ = fmt.Fprintln(sum, p.X1, p.X2, p.Y)
		}
		if sum.Sum32() != sums[shape] {
			t.Errorf("the points of %s have the checksum %#x, and had %#x", shape, sum.Sum32(), sums[shape])
		}
	}
}
