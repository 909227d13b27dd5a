package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"strings"
)

// photograph is a JPEG of smooth shapes with grain.
func photograph(pixels int) string {
	width := int(math.Sqrt(float64(pixels) * 4 / 3))
	photo := image.NewYCbCr(image.Rect(0, 0, width, width*3/4), image.YCbCrSubsampleRatio420)
	for _, plane := range [][]uint8{photo.Y, photo.Cb, photo.Cr} {
		for k := range plane {
			plane[k] = uint8(128 + 60*math.Sin(float64(k%width*(k/width))*40/float64(pixels)) + 12*rand.Float64())
		}
	}
	var file strings.Builder
	must(0, jpeg.Encode(&file, photo, &jpeg.Options{Quality: 90}))
	return file.String()
}

// diagram is a PNG as large as a PDF's page, with many small marks in a few inks.
func diagram() string {
	page := image.NewGray(image.Rect(0, 0, 1920, 1080))
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	for range 1500 {
		corner := image.Pt(rand.N(1900), 40*rand.N(27))
		draw.Draw(page, image.Rectangle{corner, corner.Add(image.Pt(2+rand.N(12), 2+rand.N(20)))}, image.NewUniform(color.Gray{uint8(8 * rand.N(32))}), image.Point{}, draw.Src)
	}
	var file strings.Builder
	must(0, png.Encode(&file, page))
	return file.String()
}

// timePictures has a photograph of two million pixels and a zip of six pages as its usual size.
func timePictures(w *stopwatch) {
	lesson := w.store("POST /api/lessons", lessonOf(lessonScenes(1)))
	at, file, name := "/api/lessons/"+lesson.ID, photograph(2_000_000*w.scale), ""
	upload := func(int) { name = w.store("POST "+at+"/pictures", file).Name }
	w.measure("Add a photograph", upload)
	for _, each := range []struct {
		kind string
		make func() string
	}{{"photograph", func() string { return photograph(2_000_000) }}, {"page", diagram}} {
		w.measureAfter("Scale a "+each.kind+" for the first phone that asks", func(try int) {
			file = each.make()
			upload(try)
		}, func(int) { w.fetch("GET /api/pictures/"+name+"?width=720", "", "") })
	}

	pages := make([]string, 6*w.scale)
	for k := range pages {
		pages[k] = fmt.Sprintf(`{"page":{"picture":%q}}`, w.store("POST "+at+"/pictures", diagram()).Name)
	}
	w.store("PUT "+at+"?base="+lesson.ID, lessonOf(pages))
	w.measure("Download a zip", func(int) { file = string(w.fetch("GET "+at, hostKey, "")) })
	w.measureAfter("Upload it", func(int) { w.remove(lesson) }, func(int) { lesson = w.store("POST /api/lessons", file) })
}

func (w *stopwatch) remove(lesson stored) { w.fetch("DELETE /api/lessons/"+lesson.ID, hostKey, "") }

// timeTables has 5,000 rows as its usual size.
func timeTables(w *stopwatch) {
	room := w.post("", hostKey, `{}`)
	rowsOf := func(format string) string {
		var rows strings.Builder
		for k := range 5000 * w.scale {
			fmt.Fprintf(&rows, format, 40*rand.Float64(), rand.NormFloat64(), k%3)
		}
		return rows.String()
	}
	for _, each := range [][2]string{
		{"a CSV file", "length,depth,kind\n" + rowsOf("%.2f,%.2f,kind %d\n")},
		{"two columns, separated by spaces", "hours mark\n" + rowsOf("%.2[1]f  %.2[2]f\n")},
		{"an ARFF file", "@relation fish\n@attribute length real\n@attribute depth real\n@attribute kind {0,1,2}\n@data\n" + rowsOf("%.2f,%.2f,%d\n")},
		{"a workbook", workbookOf(rowsOf("<row><c><v>%.2f</v></c><c><v>%.2f</v></c><c><v>%d</v></c></row>"))},
	} {
		w.measure("Import "+each[0], func(int) {
			if answer := w.fetch("POST /api/rooms/"+room.Code+"/tables?sample=true", room.TeacherToken, each[1]); !bytes.Contains(answer, []byte(`"points":`)) {
				panic("no scene came of " + each[0])
			}
		})
	}
}

// workbookOf returns the least .xlsx file that holds a sheet's rows.
func workbookOf(rows string) string {
	const (
		sheets    = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		link      = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" Type="` + relations + `/%s" Target="%s"/></Relationships>`
	)
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"[Content_Types].xml":        `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`,
		"_rels/.rels":                fmt.Sprintf(link, "officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels": fmt.Sprintf(link, "worksheet", "worksheets/sheet1.xml"),
		"xl/workbook.xml":            `<workbook ` + sheets + ` xmlns:r="` + relations + `"><sheets><sheet name="Fish" sheetId="1" r:id="rId1"/></sheets></workbook>`,
		"xl/worksheets/sheet1.xml":   `<worksheet ` + sheets + `><sheetData>` + rows + `</sheetData></worksheet>`,
	} {
		must(io.WriteString(must(archive.Create(name)), content))
	}
	must(0, archive.Close())
	return file.String()
}
