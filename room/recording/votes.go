package recording

import (
	"io"
	"strconv"

	"github.com/chalknet/chalknet/room/spreadsheet"
)

// WriteVotes writes the revealed totals of the questions as CSV, with a row for each option, bin or dot of each round.
// The scene's columns come last, and an older recording keeps the file that it has always had, so that scripts go on working.
func (o *Outline) WriteVotes(w io.Writer) error {
	table, err := spreadsheet.NewWriter(w)
	if err != nil {
		return err
	}
	columns := []string{"number", "question", "round", "option", "votes", "right"}
	if o.NumbersScenes {
		columns = append(columns, "scene", "title")
	}
	_ = table.Write(columns) // errors show at the end
	for _, q := range o.Questions {
		scene := ""
		if q.Scene > 0 {
			scene = strconv.Itoa(q.Scene)
		}
		for round, rows := range voteRows(q.Question) {
			for _, row := range rows {
				cells := []string{strconv.Itoa(q.ID), spreadsheet.Text(q.Text), strconv.Itoa(round + 1), spreadsheet.Text(row.option), row.votes, row.right, scene, spreadsheet.Text(q.Title)}
				_ = table.Write(cells[:len(columns)])
			}
		}
	}
	table.Flush()
	return table.Error()
}
