package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// workbook has notes, a hidden sheet, a summary and, last, the data, beneath a title and in formats that hide digits.
func workbook(t *testing.T) string {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	book := excelize.NewFile()
	put := func(sheet, cell string, values ...any) {
		_, err := book.NewSheet(sheet)
		check(err)
		check(book.SetSheetRow(sheet, cell, &values))
	}
	put("Sheet1", "A1", "Read me first")
	put("Data", "B1", "Harvest")
	put("Data", "B3", "day", "mass", "share", "ripe")
	for k := range 6 {
		put("Data", fmt.Sprint("B", 4+k), time.Date(2026, 3, 1+k, 0, 0, 0, 0, time.UTC), 1234.567+float64(k*k), 0.125*float64(k*5%7), k%2 == 0)
	}
	for cells, format := range map[[2]string]string{{"C4", "C9"}: `#,##0 "kg"`, {"D4", "D9"}: "0%"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		check(err)
		check(book.SetCellStyle("Data", cells[0], cells[1], style))
	}
	for _, sheet := range []string{"Hidden", "Summary"} {
		put(sheet, "A1", "low", "high", "kind")
		put(sheet, "A2", 1, 2, "a")
		put(sheet, "A3", 4, 3, "b")
	}
	check(book.MoveSheet("Summary", "Data"))
	check(book.SetSheetVisible("Hidden", false))
	file, err := book.WriteToBuffer()
	check(err)
	return file.String()
}

func TestAWorkbookGivesItsStoredNumbers(t *testing.T) {
	r := mustRead(t, workbook(t), options{})
	if r.Title != "ripe by mass and share" || r.table.Header != 3 || !slices.Equal(r.table.Sheets, []string{"Sheet1", "Summary", "Data"}) {
		t.Fatalf("%s, from row %d of %v", r.Title, r.table.Header, r.table.Sheets)
	}
	p := r.Points[1]
	if got := fmt.Sprintf("%.4f %.4f %s", inUnits(r.Legend.X1, p.X1), inUnits(r.Legend.X2, p.X2), r.Legend.Classes[int(p.Y)]); got != "1235.5670 0.6250 FALSE" {
		t.Errorf("the second point is %s", got)
	}
	if r := mustRead(t, workbook(t), options{Sheet: "summary"}); r.Title != "kind by low and high" {
		t.Errorf("the summary is %s", r.Title)
	}
}

// repacked returns an archive with one part replaced or added.
func repacked(t *testing.T, file, name, content string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	if reader, err := zip.NewReader(strings.NewReader(file), int64(len(file))); err == nil {
		for _, part := range slices.DeleteFunc(reader.File, func(part *zip.File) bool { return part.Name == name }) {
			_ = writer.Copy(part) // Close reports any fault
		}
	}
	part, _ := writer.Create(name)
	if _, err := io.WriteString(part, content); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestAFileThatIsNoUsableWorkbookIsNamedForWhatItIs(t *testing.T) {
	book := workbook(t)
	const sheet, strs = "xl/worksheets/sheet2.xml", "xl/sharedStrings.xml"
	for _, each := range []struct{ file, sheet, want string }{
		{oldOfficeStart + "\xa1\xb1\x1a\xe1", "", "old .xls workbook, or one with a password"},
		{repacked(t, "", "mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "", "such as .ods"},
		{repacked(t, "", "iris.csv", clean), "", "zip archive"},
		{book[:len(book)/2], "", "damaged"},
		{repacked(t, book, sheet, "<worksheet><sheetData><row><c><v>1"), "", "damaged"},
		{book, "Plums", `no sheet is called "Plums": choose from Sheet1, Summary, Data`},
		{book, "Sheet1", `in the sheet "Sheet1", no row has`},
		{clean, "Data", "not a workbook"},
		{repacked(t, book, sheet, strings.Repeat(" ", maxUnpacked)), "", "at most 40 MB"},
		{repacked(t, book, "xl/styles.xml", "<styleSheet><cellXfs>"+strings.Repeat("<xf/>", maxElements)), "", "holds too much"},
		{repacked(t, book, strs, "<sst><si><t>"+strings.Repeat("a", longestString+1)+"</t></si></sst>"), "", "holds too much"},
		{repacked(t, book, sheet, "<worksheet><sheetData><row>"+strings.Repeat(`<c t="s"><v>0</v></c>`, 2000)), "", "more than 1000 columns"},
	} {
		if _, err := readWith(each.file, options{Sheet: each.sheet}); err == nil || !strings.Contains(err.Error(), each.want) {
			t.Errorf("got %v, want %s", err, each.want)
		}
	}
}

func TestADateStaysTextInAnyFormat(t *testing.T) {
	for format, want := range map[string]string{
		"d-mmm": "7-Feb", "mmmm": "February", "dddd": "Wednesday", `m"月"d"日"`: "2月7日", `0 "marks"`: "45329",
	} {
		book := excelize.NewFile()
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		err = errors.Join(err, book.SetSheetRow("Sheet1", "A1", &[]any{45329, 1.5, 2.5, 0}), book.SetCellStyle("Sheet1", "A1", "A1", style))
		if err != nil {
			t.Fatal(err)
		}
		if read, err := readSheet(book, "Sheet1", new(0)); err != nil {
			t.Error(err)
		} else if got := read.Top(1)[0].Cells[0]; got != want {
			t.Errorf("%s gave %s, want %s", format, got, want)
		}
	}
}
