package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// The first bytes of an .xlsx or .ods file, and of an .xls file or any workbook with a password.
const (
	zipStart       = "PK\x03\x04"
	oldOfficeStart = "\xd0\xcf\x11\xe0"
)

// A small archive can unpack to any size, and each element of its XML takes more memory again.
const (
	maxUnpacked   = 40 << 20
	maxElements   = 250_000   // in a row, or in a part that is read whole
	longestString = 128 << 10 // Excel allows 32,767 characters
)

var (
	errOldWorkbook = i18n.New("tableFile.oldWorkbook")
	errDamaged     = i18n.New("tableFile.damagedWorkbook")
	errUnpacksHuge = i18n.New("tableFile.unpacksTooLarge", "megabytes", maxUnpacked>>20)
)

// Other kinds of zip archive, by a file that they hold.
var otherArchives = map[string]error{
	"mimetype":           i18n.New("tableFile.openDocument"),
	"xl/workbook.bin":    i18n.New("tableFile.binaryWorkbook"),
	"Index/Document.iwa": i18n.New("tableFile.appleNumbers"),
	"word/document.xml":  i18n.New("tableFile.wordDocument"),
}

// checkArchive refuses what is not an .xlsx workbook, and one that would take too much memory to read.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errDamaged
	}
	var unpacked uint64
	for _, part := range archive.File {
		if err, isOther := otherArchives[part.Name]; isOther {
			return err
		}
		// The zip package fails a part that turns out larger than it claims.
		unpacked += min(part.UncompressedSize64, maxUnpacked+1)
	}
	switch {
	case !slices.ContainsFunc(archive.File, func(part *zip.File) bool { return strings.EqualFold(part.Name, "[Content_Types].xml") }):
		return i18n.New("tableFile.zipArchive")
	case unpacked > maxUnpacked:
		return errUnpacksHuge
	}
	for _, part := range archive.File {
		if kind := strings.ToLower(path.Ext(part.Name)); kind != ".xml" && kind != ".rels" {
			continue
		}
		if err := checkPart(part); err != nil {
			return err
		}
	}
	return nil
}

// checkPart bounds what excelize holds at once: a row of a sheet, or all of any other part.
// It also finds broken XML, which excelize would take for the end of a sheet.
func checkPart(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return errDamaged
	}
	defer content.Close()
	var depth, elements, values, stringBytes int
	isSheet, isStrings := false, false
	for decoder := xml.NewDecoder(content); ; {
		token, err := decoder.RawToken()
		if isWhole := errors.Is(err, io.EOF) && depth == 0; err != nil && !isWhole && (isSheet || isStrings) {
			return errDamaged
		}
		if token == nil { // Any other part may be one that is never read. If it is read, excelize reports its faults.
			return nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth, elements = depth+1, elements+1
			switch name := token.Name.Local; {
			case depth == 1:
				isSheet, isStrings = name == "worksheet", name == "sst"
			case depth == 2:
				stringBytes = 0
			case depth == 3 && name == "row" && isSheet:
				elements, values = 0, 0
			case name == "v" && isSheet:
				values++
			}
		case xml.EndElement:
			depth--
		case xml.CharData:
			stringBytes += len(token)
		}
		if values > maxColumns {
			return i18n.New("tableFile.sheetTooWide", "most", maxColumns)
		}
		if elements > maxElements || isStrings && stringBytes > longestString {
			return errUnpacksHuge
		}
	}
}
