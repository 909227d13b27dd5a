// Package pdftest writes small PDFs for tests.
package pdftest

import (
	"bytes"
	"fmt"
	"strings"
)

// Page is one page. Its content may use the font /F.
type Page struct {
	Content string
	// Entries go in the page's dictionary. Without a /MediaBox there, the page is 960 by 540 points.
	Entries string
	// IsMissing leaves the page listed, but not in the file.
	IsMissing bool
}

// Slide returns a page with a line for each text, which must be ASCII with no brackets.
func Slide(lines ...string) Page {
	return Page{Content: "BT /F 32 Tf 48 TL 60 500 Td (" + strings.Join(lines, ") ' (") + ") ' ET"}
}

// File is a PDF that is yet to be written.
type File struct {
	Title       string
	Pages       []Page
	HasPassword bool
}

// Bytes writes the file.
func (f File) Bytes() []byte {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Title (" + f.Title + ") >>"}
	var kids strings.Builder
	for _, page := range f.Pages {
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		dictionary := fmt.Sprintf("<< /Type /Page /Parent 2 0 R /Contents %d 0 R %s >>", len(objects)+2, page.Entries)
		if page.IsMissing {
			dictionary = "null"
		}
		objects = append(objects, dictionary, fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(page.Content), page.Content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d /MediaBox [0 0 960 540] "+
		"/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>", &kids, len(f.Pages))
	var encryption string
	if f.HasPassword { // no password gives these hashes, least of all the empty one
		encryption = fmt.Sprintf("/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%064d> /U <%064d> >> /ID [<01> <01>]", 1, 2)
	}

	file, table := bytes.NewBufferString("%PDF-1.7\n"), bytes.NewBufferString("0000000000 65535 f \n")
	for k, object := range objects {
		fmt.Fprintf(table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", k+1, object)
	}
	return fmt.Appendf(file.Bytes(), "xref\n0 %d\n%strailer\n<< /Size %[1]d /Root 1 0 R /Info 3 0 R %[3]s >>\nstartxref\n%d\n%%%%EOF\n",
		len(objects)+1, table, encryption, file.Len())
}
