package recording

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/chalknet/chalknet/room/protocol"
)

// voteRow holds the last three cells of a row of the table.
type voteRow struct{ option, votes, right string }

// voteRows returns the rows of each round that has been revealed. A round's votes add up to its voters.
func voteRows(q protocol.Question) [][]voteRow {
	rounds := make([][]voteRow, len(q.Totals)+len(q.Results))
	rowOf := func(option string, votes int, isRight bool) voteRow {
		if !q.IsAnswered() {
			return voteRow{option, strconv.Itoa(votes), ""}
		}
		return voteRow{option, strconv.Itoa(votes), strconv.FormatBool(isRight)}
	}
	for round, totals := range q.Totals {
		for option, votes := range totals {
			rounds[round] = append(rounds[round], rowOf(q.Options[option], votes, q.IsRight(option)))
		}
	}
	for round, result := range q.Results {
		for _, dot := range result.Cloud {
			rounds[round] = append(rounds[round], rowOf(fmt.Sprintf("(%s, %s)", decimal(dot[0]), decimal(dot[1])), int(dot[2]), len(dot) > 3))
		}
		if h := result.Histogram; h != nil {
			rounds[round] = histogramRows(*h, q.Solution, rowOf)
		}
	}
	return rounds
}

// histogramRows leaves out empty bins, and gives two rows to one that holds both right and wrong answers.
func histogramRows(h protocol.Histogram, solution *protocol.Solution, rowOf func(string, int, bool) voteRow) (rows []voteRow) {
	edge := func(k int) string { return decimal(h.Low + float64(k)*h.Width) }
	for k, votes := range slices.Concat([]int{h.Below}, h.Counts, []int{h.Above}) {
		bin, right := "from "+edge(k-1)+" to "+edge(k), 0
		switch k {
		case 0:
			bin = "below " + edge(0)
		case len(h.Counts) + 1:
			bin = "from " + edge(k-1) + " up"
		}
		if h.Right != nil {
			right = h.Right[k]
		}
		if right > 0 {
			rows = append(rows, rowOf(bin, right, true))
		}
		if votes > right {
			rows = append(rows, rowOf(bin, votes-right, false))
		}
	}
	rows = append(rows, voteRow{option: "median " + decimal(h.Median)})
	if s := solution; s != nil {
		rows = append(rows, voteRow{option: fmt.Sprintf("answer %s (right from %s to %s)", decimal(s.Value), decimal(s.Low), decimal(s.High))})
	}
	return rows
}

func decimal(number float64) string { return strconv.FormatFloat(number, 'g', 12, 64) }
