package table

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/chalknet/chalknet/demos"
)

const clean = `kind,length,mass
Thé,1.5,950
Café,NA,1200
Café,2.25,3100
Thé,-1,12400
Eau,4.125,800
`

// options overrules guesses, as the dialog does.
type options struct {
	Layout
	Choices
	names []string
}

type reading struct {
	demos.Scene
	Import
	table *Table
}

func readWith(file string, o options) (r reading, err error) {
	if r.table, err = Read(strings.NewReader(file), o.Layout); err != nil {
		return r, err
	}
	if o.Columns = r.table.Guess(); o.names != nil {
		if o.Columns, err = r.table.Find(o.names); err != nil {
			return r, err
		}
	}
	r.table.Top(5)
	if r.Import, err = r.table.Import(o.Choices); err != nil {
		return r, err
	}
	if r.Scene, err = demos.Parse(r.Import.Scene); err != nil {
		panic(err) // a table that passes must make a scene that does
	}
	return r, nil
}

func read(file string, sample bool, names ...string) (demos.Scene, string, error) {
	r, err := readWith(file, options{MaySample: sample, names: names})
	return r.Scene, r.Report, err
}

func mustRead(t *testing.T, file string, o options) reading {
	t.Helper()
	r, err := readWith(file, o)
	if err != nil {
		t.Fatalf("%.60q: %v", file, err)
	}
	return r
}

func TestValuesAreScaledAndKeepTheirNames(t *testing.T) {
	scene, report, err := read(clean, false)
	if err != nil || report != "4 points in 3 classes. 1 row lacks a value and is left out: row 3. Read as missing: \"NA\"." {
		t.Fatalf("%q, %v", report, err)
	}
	legend, p := scene.Legend, scene.Points[2]
	meaning := fmt.Sprintf("%s %.3f, %s %.1f, %s", legend.X1.Name, legend.X1.Centre+legend.X1.Scale*p.X1, legend.X2.Name, legend.X2.Centre+legend.X2.Scale*p.X2, legend.Classes[int(p.Y)])
	if meaning != "length -1.000, mass 12400.0, Thé" || p.X1 != -0.9 || p.X2 != 0.9 || scene.Network.Outputs != 3 {
		t.Errorf("%v stands for %s", p, meaning)
	}
}

func TestAFileAsPeopleSaveItGivesTheSamePoints(t *testing.T) {
	want, _, _ := read(clean, false)
	header, body, _ := strings.Cut(clean, "\n")
	european := strings.NewReplacer(",", ";", ".", ",").Replace(clean)
	windows, _ := charmap.Windows1252.NewEncoder().String(strings.Repeat("Some words\n", 200) + clean)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, file := range map[string]string{
		"decimal commas":     european,
		"European thousands": strings.NewReplacer("3100", "3.100", "12400", "12.400").Replace(european),
		"English thousands":  strings.NewReplacer("3100", `"3,100"`, "12400", `"12,400"`).Replace(clean),
		"sep line":           "sep=|\n" + strings.ReplaceAll(clean, ",", "|"),
		"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16 with tabs":   utf16,
		"Windows-1252":       windows,
		"late UTF-8":         strings.Repeat("Some words\n", 200) + clean,
		"quotes and spaces":  regexp.MustCompile(`[^,\n]+`).ReplaceAllString(clean, `   " $0"   `),
		"blank rows":         "\n" + strings.ReplaceAll(clean, "\n", ",,\n\n,,,\n"),
		"a title":            "Drinks, as served,\n12\" cups\n,,\n" + clean + "Source: the canteen\n",
		"a header twice":     header + "\n" + clean + header,
		"spaces":             strings.ReplaceAll(clean, ",", "  "),
		"spaces and commas":  strings.NewReplacer(",", " ", ".", ",").Replace(clean),
		"doubled tabs":       strings.Replace(strings.ReplaceAll(body, ",", "\t"), "\t950", "\t\t950", 1),
		"comments":           "# Made on 1 2 2027\n#" + strings.ReplaceAll(clean, ",", " ") + "# The end of 5 rows\n",
		"Markdown":           regexp.MustCompile(`(?m)^|,|$`).ReplaceAllString(header+"\n---,---,---\n"+strings.TrimSpace(body), "|"),
		"a wide title":       "Drinks, as served, 2027\n" + clean,
		"bare units":         header + "\nname,cm,g\n" + body,
		"statistics":         clean + "Mean,1.7,4612\nSD,0.2,300\nMax,2,5000\n",
		"totals":             clean + "Total,6.875,18450\n",
		"no header":          body,
		"a full stop":        strings.Replace(clean, "Thé,-1", "Ｔhé.,-1", 1),
		"mixed case":         strings.NewReplacer("Thé,-1", "THÉ,−1", "NA", "").Replace(clean),
		"an empty column":    regexp.MustCompile(`(?m)^\d*(\pL)`).ReplaceAllString(clean, `,$1`),
	} {
		got, _, err := read(file, false)
		if err != nil || !slices.Equal(got.Points, want.Points) || !reflect.DeepEqual(got.Legend.Classes, want.Legend.Classes) {
			t.Errorf("%s: %v, %+v, %v", name, got.Points, got.Legend, err)
		}
	}
}

// pandas numbers the rows in a first column that has no name. Column b rises too, but falls once.
func TestAColumnThatNumbersTheRowsIsNoInput(t *testing.T) {
	scene, _, err := read(",a,b,kind\n0,1.5,950,x\n1,0.5,1200,y\n2,2.5,3100,x\n3,3.5,12400,y\n4,0.25,800,x\n", false)
	if err != nil || scene.Title != "kind by a and b" {
		t.Errorf("%q, %v", scene.Title, err)
	}
}

func TestAFaultNamesItsCauseAndRow(t *testing.T) {
	for file, want := range map[string]string{
		"":                                  "no row has two inputs",
		"PK\x03\x04":                        "workbook",
		"\x00\x01\x02":                      "neither text nor",
		clean + "Jus,1,1\nLait,1,2":         `kind has 5 classes, and a network tells at most 4 apart`,
		clean + "Eau,about 2,1":             `row 7 has "about 2" in length`,
		clean + "Eau,1,5,900":               "row 7 has 4 cells, but the header has 3",
		clean + "\"Eau,1,1\nEau,2,2":        "row 7 has a quotation mark",
		"a\tb\tc\n1,234\t2\tx\n7\t3\ty":     "row 2 has 1,234 in a, which could be 1.234 or 1234",
		"a,b,c\n1,2,x\n3,4,X":               "nothing to learn",
		strings.Repeat("1,2,a\n", 1800_000): "at most 10 MB",
	} {
		if _, _, err := read(file, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %s", file, err, want)
		}
	}
	for want, names := range map[string][]string{`no column is called "size"`: {"size", "2", "1"}, "different": {"2", "Length", "1"}, "three columns": {"1"}} {
		if _, _, err := read(clean, false, names...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", names, err, want)
		}
	}
}

func long(rows int) string {
	var file bytes.Buffer
	file.WriteString("id,a,b,size,kind\n0,0,0,1,rare\n")
	for k := 1; k < rows; k++ {
		fmt.Fprintf(&file, "%d,%.2f,%.4f,%d,%c\n", k, float64(k*7%101)/3, float64(k*3%89)/7, k*5%13, 'a'+k%2)
	}
	return file.String()
}

func TestALongTableIsSampledOnlyWhenAsked(t *testing.T) {
	if _, _, err := read(long(5001), false); !errors.Is(err, ErrTooMany) {
		t.Errorf("got %v", err)
	}
	scene, report, err := read(long(60_000), true)
	if err != nil || report != "5000 points in 3 classes: a random sample of 60000 rows." || scene.Network.Outputs != 3 || scene.Title != "kind by a and b" {
		t.Errorf("%q, %q, %v", scene.Title, report, err)
	}
	if scene, report, err := read(long(100), false, "a", "b", "size"); err != nil || scene.Network.Classes() != 0 {
		t.Errorf("many numbers are not a regression: %q, %v", report, err)
	}
}

func FuzzTable(f *testing.F) {
	f.Add(clean)
	f.Add("@relation r\n@attribute 'a b' real\n@attribute b real\n@attribute c {x,y}\n@data\n1,2,x\n3,?,y\n4,5,'y'\n")
	f.Add("# a b c\n\"1\" 1 2 +\n\"2\" 2 1e3 -\n")
	f.Add("held out,x1,x2,label\nyes,0.5,1,0\nno,-1,0,2\n")
	f.Add("sep=;\nTitle\na;b;c\n1,5;1.200,5;\"x\"\n2;3 000;y\n")
	f.Add("1\t2\t3\n4\t5e3\t6\n7\t8\t9\n1\t1\t1\n0\t0\t0.5\n")
	f.Fuzz(func(t *testing.T, file string) {
		if scene, _, err := read(file, true); err == nil && (len(scene.Points)+len(scene.HeldOut) == 0 || scene.Range != [2]float64{-1, 1}) {
			t.Errorf("%d points, in %v", len(scene.Points), scene.Range)
		}
	})
}

func BenchmarkImport(b *testing.B) {
	for name, file := range map[string]string{"usual": long(400_000), "shortest rows": strings.Repeat("1,2,a\n3,4,b\n", MaxBytes/12)} {
		b.Run(fmt.Sprintf("%s, %.1f MB", name, float64(len(file))/(1<<20)), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := read(file, true); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
