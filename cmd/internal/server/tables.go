package server

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos/table"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const previewRows = 5

// tablePreview lets the teacher choose other columns, whether or not these ones work.
type tablePreview struct {
	Names   []string      `json:"names"`
	Rows    [][]string    `json:"rows"`
	Columns table.Columns `json:"columns"`
	table.Import
	Problem string `json:"problem,omitempty"`
	TooMany bool   `json:"tooMany,omitempty"`
}

// readTable changes nothing: the console loads the scene that it returns.
func (s *Server) readTable(c echo.Context, _ registry.Room, _ room.Member) error {
	var (
		chosen    []int
		maySample bool
	)
	if echo.QueryParamsBinder(c).BindWithDelimiter("columns", &chosen, ",").Bool("sample", &maySample).BindError() != nil || len(chosen) != 0 && len(chosen) != 3 {
		return refusal.New(refusal.Malformed, "columns must be three places from 0, and sample true or false.")
	}
	if c.Request().ContentLength > table.MaxBytes {
		return refusal.New(refusal.TooLarge, "That table is too large: the limit is %d MB.", table.MaxBytes>>20)
	}
	cells, err := table.Read(c.Request().Body)
	if err != nil {
		return refusal.New(refusal.BadTable, "That table cannot be used: %v.", err)
	}
	preview := tablePreview{Names: cells.Names, Rows: cells.Preview(previewRows), Columns: cells.Guess()}
	copy(preview.Columns[:], chosen)
	if preview.Import, err = cells.Import(preview.Columns, maySample); err != nil {
		preview.Problem, preview.TooMany = "Those columns cannot be used: "+err.Error()+".", errors.Is(err, table.ErrTooMany)
	}
	return c.JSON(http.StatusOK, preview)
}
