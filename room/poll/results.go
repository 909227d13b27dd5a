package poll

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
)

// While a second round is open, each new count of voters sends the first round's cloud to everyone again.
const dotsDuringVote = 48

// summarise returns the totals of each round's votes, or their results if the question has no options.
func summarise(q protocol.Question, rounds [][]Ballot, isSentOften bool) (totals [][]int, results []protocol.RoundResult) {
	switch q.Kind {
	case demos.NumberQuestion:
		return nil, histograms(rounds, q.Solution)
	case demos.SpotQuestion:
		mostDots := protocol.MaxCloudDots
		if isSentOften {
			mostDots = dotsDuringVote
		}
		for _, spots := range rounds {
			results = append(results, cloud(spots, q, mostDots))
		}
		return nil, results
	}
	for _, choices := range rounds {
		row := make([]int, len(q.Options))
		for _, choice := range choices {
			row[int(choice[0])]++
		}
		totals = append(totals, row)
	}
	return totals, nil
}
