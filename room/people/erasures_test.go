package people_test

import (
	"math/rand/v2"
	"testing"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
)

func TestTheLastWordOnAPointOrAnAuthorHolds(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		var parts []people.Erasures
		var points, authors [6]bool
		for range random.IntN(30) {
			n, kind := random.IntN(6), random.IntN(4)
			one := []int{n}
			parts = append(parts, []people.Erasures{{OneByOne: one}, {RestoredOneByOne: one}, {Authors: one}, {RestoredAuthors: one}}[kind])
			[]*[6]bool{&points, &authors}[kind/2][n] = kind%2 == 0
		}
		all := people.FoldErasures(parts)
		for n := range 36 {
			if point := (lab.Point{ID: n / 6, Author: n % 6}); all.Holds(point) != (points[n/6] || authors[n%6]) {
				t.Fatalf("seed %d: %+v is wrong about %+v", seed, all, point)
			}
		}
	}
}
