package server

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/refusal"
)

// fileKind is what an upload's first bytes say that it is.
type fileKind int

const (
	textFile fileKind = iota // or anything unknown
	pdfFile
	zipFile
	officeFile // such as a .ppt, or a .pptx that has a password
	pictureFile
	falsePDF // named as one
)

func fileName(c echo.Context) string {
	return fmt.Sprintf("%.*s", 2*demos.MaxTitle, strings.ToValidUTF8(c.QueryParam("name"), ""))
}

// sniffBody leaves the body to be read from its start.
func sniffBody(c echo.Context) (fileKind, error) {
	const startBytes = 1024 // within which a PDF may begin
	body := bufio.NewReaderSize(c.Request().Body, startBytes)
	start, err := body.Peek(startBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return textFile, errBrokenBody
	}
	c.Request().Body = struct {
		io.Reader
		io.Closer
	}{body, c.Request().Body}
	return kindOf(start, fileName(c)), nil
}

func kindOf(start []byte, name string) fileKind {
	beforePDF, _, hasPDFHeader := bytes.Cut(start, []byte("%PDF-"))
	switch {
	case bytes.HasPrefix(start, []byte("PK")):
		return zipFile
	case bytes.HasPrefix(start, []byte("\xd0\xcf\x11\xe0")):
		return officeFile
	case hasPDFHeader && !bytes.ContainsRune(beforePDF, '{'): // a lesson may mention it
		return pdfFile
	case strings.HasPrefix(http.DetectContentType(start), "image/"):
		return pictureFile
	case strings.HasSuffix(strings.ToLower(name), ".pdf"):
		return falsePDF
	}
	return textFile
}

// insteadOfPDF says what to do with a file of that kind where a PDF is wanted.
func (k fileKind) insteadOfPDF() error {
	switch k {
	case officeFile:
		return i18n.New("upload.saveAsPDF", "program", "PowerPoint")
	case pictureFile:
		return i18n.New("upload.isPicture")
	case falsePDF:
		return i18n.New("pdf.damaged")
	default:
		return i18n.New("upload.notPDF")
	}
}

// refuseUnlessText tells a teacher who gives a room a PDF or a zip where to take it.
func refuseUnlessText(c echo.Context) error {
	kind, err := sniffBody(c)
	if kind != textFile {
		return refusal.New(refusal.BadLesson, "upload.notInRoom")
	}
	return err
}
