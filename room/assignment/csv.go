package assignment

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/chalknet/chalknet/room/spreadsheet"
)

// markCells are numbers where they score, so that a spreadsheet can add them up.
var markCells = map[byte]string{'r': "1", 'w': "0", 'a': "answered"}

// WriteCSV writes a row for each student, with a column for each question and each goal.
func (r Results) WriteCSV(w io.Writer) error {
	table, err := spreadsheet.NewWriter(w)
	if err != nil {
		return err
	}
	header := []string{"alias", "scene", "score", "outOf", "finished", "completionCode", "hints", "joined (UTC)", "active (UTC)"}
	for k, scene := range r.Scenes {
		header = append(header, scene.headings(k+1)...)
	}
	_ = table.Write(header) // errors show at the end
	for _, student := range r.Students {
		_ = table.Write(student.cells(r.Scenes))
	}
	table.Flush()
	return table.Error()
}

// headings start with the scene's number, since many questions have the same words. So none can be taken for a formula either.
func (s Scene) headings(number int) (headings []string) {
	name := strings.TrimSpace(fmt.Sprintf("%d. %s", number, s.Title))
	if s.Question != "" && s.Question == s.Title {
		headings = append(headings, name+" (question)")
	} else if s.Question != "" {
		headings = append(headings, fmt.Sprintf("%s (question: %s)", name, s.Question))
	}
	if s.HasGoal {
		headings = append(headings, name+" (goal)")
	}
	return headings
}

func (r Result) cells(scenes []Scene) []string {
	finished := "no"
	if r.Finished {
		finished = "yes"
	}
	cells := []string{
		r.Alias, strconv.Itoa(r.Scene), strconv.Itoa(r.Score), strconv.Itoa(r.OutOf), finished, r.CompletionCode,
		strconv.Itoa(strings.Count(r.Hinted, "y")), r.Joined.UTC().Format(time.DateTime), r.Active.UTC().Format(time.DateTime),
	}
	for k, scene := range scenes {
		if scene.Question != "" {
			cells = append(cells, markCells[r.Questions[k]])
		}
		if scene.HasGoal {
			cells = append(cells, r.goalCell(k))
		}
	}
	return cells
}

// goalCell tells a goal that has been seen and not met from one that has not been reached.
func (r Result) goalCell(k int) string {
	if r.Goals[k] == '-' && r.Seen[k] == 'y' {
		return "0"
	}
	return markCells[r.Goals[k]]
}
