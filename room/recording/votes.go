package recording

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/room/protocol"
)

// WriteVotes writes the revealed totals of a recording's questions as CSV, with a
// row for each option, bin or dot of each round.
func WriteVotes(w io.Writer, updates iter.Seq2[[]byte, error]) error {
	// Without a byte order mark, Excel takes UTF-8 for a local code page.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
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
			_ = table.Write([]string{strconv.Itoa(q.ID), asText(q.Text), strconv.Itoa(round + 1), asText(row.option), row.votes, row.right})
		}
	}
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, " \n"), "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}
