package simulated

import (
	"math/rand/v2"
	"testing"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

func TestStudentsFillAnEmptyPlotWithAllFourCornersOfXOR(t *testing.T) {
	for seed := range uint64(20) {
		random, corners := rand.New(rand.NewPCG(seed, 0)), map[[2]bool]int{}
		var view protocol.View
		view.Setup.Range = [2]float64{-1, 1}
		for range 60 {
			point := plausiblePoint(&view, random)
			view.Points = append(view.Points, lab.Point{Author: 1, Example: point})
			corners[[2]bool{point.X1 > 0, point.X2 > 0}]++
			if (point.X1*point.X2 > 0) != (point.Y == 1) {
				t.Fatalf("seed %d gave %+v", seed, point)
			}
		}
		for _, corner := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
			if corners[corner] < 9 {
				t.Errorf("seed %d filled the corners %v", seed, corners)
			}
		}
	}
}
