package recording

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/spreadsheet"
)

// WriteVotes writes the revealed totals of a recording's questions as CSV, with a
// row for each option, bin or dot of each round.
func WriteVotes(w io.Writer, updates iter.Seq2[[]byte, error]) error {
	table, err := spreadsheet.NewWriter(w)
	if err != nil {
		return err
	}
	_ = table.Write([]string{"number", "question", "round", "option", "votes", "right"}) // errors show at the end
	latest := map[int]protocol.Question{}                                                // a question returns whenever its scene does
	for line, err := range updates {
		if err != nil {
			return err
		}
		var update struct {
			Question protocol.Question
			Closed   []protocol.Question
		}
		if !mentions(line, "totals", "results") || json.Unmarshal(line, &update) != nil {
			continue
		}
		for _, q := range append(update.Closed, update.Question) {
			if len(q.Totals)+len(q.Results) > 0 {
				latest[q.ID] = q
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(latest)) {
		writeQuestion(table, latest[id])
	}
	table.Flush()
	return table.Error()
}

func writeQuestion(table *csv.Writer, q protocol.Question) {
	for round, rows := range voteRows(q) {
		for _, row := range rows {
			_ = table.Write([]string{strconv.Itoa(q.ID), spreadsheet.Text(q.Text), strconv.Itoa(round + 1), spreadsheet.Text(row.option), row.votes, row.right})
		}
	}
}
