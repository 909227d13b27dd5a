package protocol

import (
	"cmp"
	"errors"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
)

// Thumbnail is enough of a student's lab to draw it small.
type Thumbnail struct {
	Alias   string    `json:"alias"`
	Network *nn.Shape `json:"network,omitempty"` // if it is not the one that all started with
	Frame   lab.Frame `json:"frame"`
	// Simulated numbers a simulated student, from 1. Such a student has no alias.
	Simulated int `json:"simulated,omitempty"`
}

// Wall is one page of the students' labs, lowest cost first. Only teachers see it.
type Wall struct {
	Labs    int        `json:"labs"`
	From    int        `json:"from"`
	Range   [2]float64 `json:"range"`
	Network nn.Shape   `json:"network"`
	Points  lab.Points `json:"points"`
	Tiles   []Tile     `json:"tiles"`
}

// Tile is a thumbnail with what the student has done to the points.
type Tile struct {
	Thumbnail
	Author  int        `json:"author"`
	Put     lab.Points `json:"put,omitempty"`
	Removed []int      `json:"removed,omitempty"`
}

// Spread sums the students' results up for every screen. It holds none of their points.
type Spread struct {
	Labs     int `json:"labs"`
	Solved   int `json:"solved"` // labs with every point right
	Training int `json:"training"`
	// Bins counts the labs in equal stretches of cost from 0 to Highest. The last takes all beyond.
	Highest float64  `json:"highest"`
	Bins    []int    `json:"bins"`
	Network nn.Shape `json:"network"`
	// Samples are evenly spaced from the lowest cost to the highest.
	Samples []Thumbnail `json:"samples"`
	// Experiment is nil with no labs, and in older recordings.
	Experiment *Experiment `json:"experiment,omitempty"`
	// In homework, Simulated counts the labs that are not the student's own, and Rank is their place among all, from 1.
	// They have no rank until their network can be compared.
	Simulated int `json:"simulated,omitempty"`
	Rank      int `json:"rank,omitempty"`
}

// check reports a spread that no room could have made.
func (s *Spread) check() error {
	counts := append([]int{s.Labs, s.Solved, s.Training, s.Simulated, s.Rank}, s.Bins...)
	if slices.Min(counts) < 0 || slices.Max(counts) > MaxPeople || len(s.Samples) > SpreadSamples ||
		s.Labs > 0 && (len(s.Bins) != SpreadBins || len(s.Samples) == 0 || s.Highest <= 0) {
		return errors.New("its counts are out of range")
	}
	for _, sample := range s.Samples {
		shape := ValueOr(sample.Network, s.Network)
		if err := cmp.Or(demos.CheckShape(shape), demos.CheckTitle(sample.Alias)); err != nil || shape.Hidden == nil {
			return cmp.Or(err, errors.New("a network lacks its hidden layers"))
		}
		if err := sample.Frame.Check(shape); err != nil {
			return err
		}
	}
	return s.Experiment.check()
}
