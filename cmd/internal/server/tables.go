package server

import (
	"bytes"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos/table"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/share"
)

const previewRows = 5

// tableTurn lets the process read one table at a time, since each may take ten times its size in memory.
var tableTurn = share.New(share.Limit{})

// tablePreview lets the teacher overrule each guess, whether or not the guesses work.
type tablePreview struct {
	Names   []string      `json:"names"`
	Rows    [][]string    `json:"rows"`
	Top     []table.Row   `json:"top"`
	Header  int           `json:"header"`
	Sheets  []string      `json:"sheets,omitempty"`
	Sheet   string        `json:"sheet,omitempty"`
	Columns table.Columns `json:"columns"`
	table.Import
	Problem string `json:"problem,omitempty"`
	// ProblemMessage is Problem for a page to word.
	ProblemMessage *i18n.Message `json:"problemMessage,omitempty"`
	TooMany        bool          `json:"tooMany,omitempty"`
}

type tableQuery struct {
	layout  table.Layout
	choices table.Choices
	columns []int // none, if they are to be guessed
}

func readTableQuery(c echo.Context) (q tableQuery, _ error) {
	binder := echo.QueryParamsBinder(c).BindWithDelimiter("columns", &q.columns, ",").Bool("sample", &q.choices.MaySample)
	q.layout.Sheet, q.choices.Kind = c.QueryParam("sheet"), table.LabelKind(c.QueryParam("label"))
	if c.QueryParam("header") != "" {
		q.layout.Header = new(0)
		binder.Int("header", q.layout.Header)
	}
	if c.QueryParam("markIsClass") != "" {
		q.choices.MarkIsClass = new(false)
		binder.Bool("markIsClass", q.choices.MarkIsClass)
	}
	isKnownKind := q.choices.Kind == "" || q.choices.Kind == table.Classes || q.choices.Kind == table.Quantity
	if binder.BindError() != nil || len(q.columns) == 1 || len(q.columns) > 3 || !isKnownKind {
		return q, refusal.New(refusal.Malformed, "tableFile.badQuery")
	}
	return q, nil
}

// readTable changes nothing: the console loads the scene that it returns.
func (s *Server) readTable(c echo.Context, _ registry.Room, _ protocol.Member) error {
	query, err := readTableQuery(c)
	if err != nil {
		return err
	}
	if c.Request().ContentLength > table.MaxBytes {
		return refusal.New(refusal.TooLarge, "tableFile.tooLarge", "megabytes", table.MaxBytes>>20)
	}
	// The file arrives before its turn, so that a slow upload holds up no other.
	file, err := readBody(c, table.MaxBytes)
	if err != nil {
		return err
	}
	var preview tablePreview
	err = tableTurn.Do(c.Request().Context(), func() (err error) {
		preview, err = previewTable(file, query)
		return err
	})
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, preview)
}

func previewTable(file []byte, query tableQuery) (tablePreview, error) {
	cells, err := table.Read(bytes.NewReader(file), query.layout)
	if err != nil {
		return tablePreview{}, refusal.New(refusal.BadTable, "tableFile.unusable", "cause", err)
	}
	if len(query.columns) == 0 {
		query.choices.Columns = cells.Guess()
	} else {
		query.choices.Columns = table.ColumnsAt(query.columns...)
	}
	preview := tablePreview{
		Names: cells.Names, Top: cells.Top(previewRows), Header: cells.Header,
		Sheets: cells.Sheets, Sheet: cells.Sheet, Columns: query.choices.Columns,
	}
	for _, row := range preview.Top {
		if row.IsData {
			preview.Rows = append(preview.Rows, row.Cells)
		}
	}
	if preview.Import, err = cells.Import(query.choices); err != nil {
		preview.ProblemMessage = i18n.New("tableFile.badColumns", "cause", err)
		preview.Problem, preview.TooMany = preview.ProblemMessage.English, errors.Is(err, table.ErrTooMany)
	}
	return preview, nil
}
