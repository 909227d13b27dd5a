package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

func testFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func inUnits(axis demos.Axis, value float64) float64 { return axis.Centre + axis.Scale*value }

// Each file holds the same 18 boxes, of which the first is 2.15 by 10.48.
func TestEachOrdinaryFormIsRead(t *testing.T) {
	var expected map[string]struct {
		Points, Classes int
		Inputs          []string
	}
	if err := json.Unmarshal([]byte(testFile(t, "expected.json")), &expected); err != nil || len(expected) == 0 {
		t.Fatal(err)
	}
	classNames := map[string]string{
		"counts-first.csv": "north south west", "numpy.txt": "0 1 2", "r-table.txt": "north side south side west side",
		"weka.arff": "north south west", "signs.csv": "- +", "continents.csv": "AS EU NA",
	}
	for name, want := range expected {
		r := mustRead(t, testFile(t, name), options{})
		legend, first := r.Legend, r.Points[0]
		if len(r.Points) != want.Points || len(legend.Classes) != want.Classes || want.Inputs != nil && !slices.Equal(want.Inputs, []string{legend.X1.Name, legend.X2.Name}) {
			t.Errorf("%s: %s: %s", name, r.Title, r.Report)
		}
		if got := fmt.Sprintf("%.4f %.4f", inUnits(legend.X1, first.X1), inUnits(legend.X2, first.X2)); got != "2.1500 10.4800" {
			t.Errorf("%s starts with %s", name, got)
		}
		if names, isListed := classNames[name]; isListed && strings.Join(legend.Classes, " ") != names {
			t.Errorf("%s has the classes %q", name, legend.Classes)
		}
	}
	if report := mustRead(t, testFile(t, "units.csv"), options{}).Report; !strings.Contains(report, "Row 2 is skipped, as it holds units") {
		t.Errorf("the units give %q", report)
	}
}

// rowsOf writes a table whose kth row comes from a function.
func rowsOf(header string, rows int, row func(k int) string) string {
	lines := []string{header}
	for k := range rows {
		lines = append(lines, row(k))
	}
	return strings.Join(lines, "\n")
}

func noise(k, salt int) float64 { return float64((k+1)*(k+salt)*7919%1009) / 100 }

func TestAHeaderOfNumbersIsToldFromData(t *testing.T) {
	numbers := func(k int) string { return fmt.Sprint(noise(k, 1), ",", noise(k, 2), ",", k%3) }
	words := func(k int) string { return fmt.Sprintf("%d,%d,%c", k*7%10, k*3%8, 'a'+k%2) }
	for file, header := range map[string]int{
		rowsOf("0,1,2", 30, numbers): 1, rowsOf("1990,2000,group", 30, numbers): 1, rowsOf("450.5,620,kind", 30, words): 1,
		rowsOf("Harvest by year\n\n2019,2020,soil", 30, words): 3, rowsOf("1,2,kind", 30, words): 1,
		rowsOf("0,0,0", 30, numbers): 0, rowsOf("1,3,2", 30, numbers): 0, rowsOf("1,2,a", 30, words): 0,
		rowsOf("900,800,a", 30, words): 0, rowsOf("4,4,rare", 30, words): 0, "0,0,0\n0,1,1\n1,0,1\n1,1,0": 0,
	} {
		if r := mustRead(t, file, options{}); r.table.Header != header {
			t.Errorf("%.30q has its header in row %d", file, r.table.Header)
		}
	}
}

func TestTheTeacherSaysWhichRowIsTheHeader(t *testing.T) {
	file := "Boxes\n1,2,a\n3,5,b\n4,1,a\n2,2,b"
	if r := mustRead(t, file, options{Header: new(2)}); r.Title != "a by 1 and 2" || len(r.Points) != 3 {
		t.Errorf("row 2 gave %s: %s", r.Title, r.Report)
	}
	r := mustRead(t, testFile(t, "years.csv"), options{Header: new(0)})
	if top := r.table.Top(1); len(r.Points) != 19 || top[0].Number != 1 || !top[0].IsData {
		t.Errorf("none gave %s, and %v", r.Report, top)
	}
	if _, err := readWith(file, options{Header: new(9)}); err == nil || !strings.Contains(err.Error(), "row 9 is empty") {
		t.Errorf("row 9 gave %v", err)
	}
}

func TestAMarkIsAClassOnlyAmongItsLikeOrWhenTold(t *testing.T) {
	for _, each := range []struct {
		labels  string
		isClass *bool
		want    string
	}{
		{"male female NA", nil, `8 points in 2 classes. 4 rows lack a value and are left out, the first being row 4. Read as missing: "NA".`},
		{"YES NO NA ?", nil, `Read as missing: "NA", "?".`},
		{"M F NA", nil, "2 classes"}, {"Na K Mg", nil, "12 points in 3 classes."}, {"+ - ?", nil, `2 classes. 4 rows`},
		{"Europe Asia NA", new(true), "12 points in 3 classes."}, {"EU AS NA", new(false), `Read as missing: "NA".`},
	} {
		labels := strings.Fields(each.labels)
		file := rowsOf("a,b,kind", 12, func(k int) string { return fmt.Sprint(noise(k, 1), ",", noise(k, 2), ",", labels[k%len(labels)]) })
		if r := mustRead(t, file, options{MarkIsClass: each.isClass}); !strings.Contains(r.Report, each.want) {
			t.Errorf("%s gave %s", each.labels, r.Report)
		}
	}
}

func TestTheGuessIsWhatATeacherWouldPick(t *testing.T) {
	sex := []string{"male", "female", "female"}
	for want, file := range map[string]string{
		"Survived by Age and Fare": rowsOf("PassengerId,Survived,Pclass,Sex,Age,SibSp,Fare,Embarked", 60, func(k int) string {
			return fmt.Sprintf("%d,%d,%d,%s,%d,%d,%g,%c", k+1, k%2, 1+k%3, sex[k%3], k*7%50, k%7, noise(k, 1), 'Q'+k%3)
		}),
		"species by bill and mass": rowsOf("species,island,bill,mass,sex,year", 60, func(k int) string {
			return fmt.Sprintf("%c,%c,%g,%g,%s,%d", 'A'+k%3, 'X'+k%2, noise(k, 1), noise(k, 2), sex[k%3], 2007+k/20)
		}),
		"kind by a and petal": rowsOf("a,b,petal,kind", 90, func(k int) string {
			return fmt.Sprintf("%g,%g,%g,%c", noise(k, 1)+float64(4*(k%3)), noise(k, 2), noise(k, 3)+float64(8*(k%3)), 'a'+k%3)
		}),
		"target by age and bmi":   rowsOf("age,sex,bmi,target", 60, func(k int) string { return fmt.Sprint(k*7%50, ",", 1+k%2, ",", noise(k, 1), ",", k*k%97) }),
		"passed by sex and hours": rowsOf("student_id,sex,hours,passed", 20, func(k int) string { return fmt.Sprint(k*37%101, ",", sex[k%3], ",", noise(k, 1), ",", k%2) }),
		"Column 2 by Column 3 and Column 4": rowsOf("", 20, func(k int) string {
			return fmt.Sprintf("%d,%c,%g,%g", 842302+k*37%101, 'B'+k%2, noise(k, 1), noise(k, 2))
		}),
		"sold by Number of rooms and area": rowsOf("Number of rooms,area,Plot No.,sold", 20, func(k int) string { return fmt.Sprint(1+k%6, ",", noise(k, 1), ",", k*37%101, ",", k%2) }),
	} {
		if r := mustRead(t, file, options{}); r.Title != want {
			t.Errorf("got %s, want %s", r.Title, want)
		}
	}
}

func TestAnInputMayBeTwoWords(t *testing.T) {
	r := mustRead(t, "sex,age,fate\nmale,20,a\nFemale,30,b\nNA,1,a\nfemale,40,a", options{names: []string{"sex", "age", "fate"}})
	if axis := r.Legend.X1; !slices.Equal(axis.Words, []string{"Female", "male"}) || len(r.Points) != 3 || r.Points[0].X1 != 0.9 || r.Points[2].X1 != -0.9 {
		t.Errorf("got %+v, %v", axis, r.Points)
	}
}

func TestManyNumberedClassesAreLeftToTheTeacher(t *testing.T) {
	file := rowsOf("a,b,type", 70, func(k int) string {
		return fmt.Sprint(noise(k, 1), ",", noise(k, 2), ",", []int{1, 2, 2, 3, 4, 5, 5, 6, 6, 7, 7}[k%11])
	})
	if r := mustRead(t, file, options{}); !r.Label.IsInDoubt || r.Label.Values != 7 || r.Network.Output != nn.Linear {
		t.Errorf("the guess is %+v", r.Label)
	}
	if r := mustRead(t, file, options{Kind: Classes}); r.Label.IsInDoubt || strings.Join(r.Legend.Classes, "") != "2567" || !strings.Contains(r.Report, "largest of 7") {
		t.Errorf("classes gave %v: %s", r.Legend.Classes, r.Report)
	}
	if r := mustRead(t, "a,b,rooms\n1,2,1\n2,1,3\n3,3,1", options{Kind: Quantity}); r.Network.Output != nn.Linear || inUnits(r.Legend.Y, r.Points[1].Y) != 3 {
		t.Errorf("a quantity gave %v", r.Points)
	}
	if _, err := readWith(clean+"Jus,1,1\nLait,1,2", options{}); !errors.Is(err, ErrTooManyClasses) {
		t.Errorf("five words gave %v", err)
	}
}

func TestScalingKeepsEveryDigit(t *testing.T) {
	r := mustRead(t, "people,share,kind\n331449281,0.000012345,a\n1411778724,12.5,b\n10834,3,a", options{})
	people, share := inUnits(r.Legend.X1, r.Points[0].X1), inUnits(r.Legend.X2, r.Points[0].X2)
	if math.Round(people) != 331449281 || math.Round(share*1e9) != 12345 || *r.Legend.X2.Decimals != 9 {
		t.Errorf("got %f and %g", people, share)
	}
}

func TestTheConsolesExportComesBackAsItLeft(t *testing.T) {
	r := mustRead(t, "\ufeffheld out,x1,x2,label\r\nno,0.1,0.2,0\r\nyes,0.3,0.25,2\r\nno,0.123456789012,0.5,2\r\nno,0,0,0\r\n", options{})
	if !slices.Equal(r.Points, []nn.Example{{X1: 0.1, X2: 0.2}, {X1: 0.123456789012, X2: 0.5, Y: 2}, {}}) ||
		!slices.Equal(r.HeldOut, []nn.Example{{X1: 0.3, X2: 0.25, Y: 2}}) || r.HeldOutShare != 0.25 || r.Legend != nil {
		t.Errorf("got %v, %v, %v", r.Points, r.HeldOut, r.Legend)
	}
	if r := mustRead(t, "x1,x2,x3,label\n0,0,1,0\n0,1,1,1\n1,0,0,1\n1,1,1,0", options{}); !r.HasX3 || r.Points[2] != (nn.Example{X1: 1, Y: 1}) {
		t.Errorf("three inputs gave %v", r.Points)
	}
	if r := mustRead(t, "held out,sex,height,weight\nno,f,160,55\nyes,m,180,80\nno,m,170,75", options{}); r.Title != "weight by sex and height" {
		t.Errorf("an input of words gave %s", r.Title)
	}
	if r := mustRead(t, "'=a,b,kind\n1,2,'=Elm\n2,1,Oak", options{}); r.Legend.X1.Name != "=a" || r.Legend.Classes[0] != "=Elm" {
		t.Errorf("formulas gave %+v", r.Legend)
	}
}

// allocatedBy is an upper bound on the memory that some work takes at its peak.
func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestTheLargestFilesTakeUnder200MB(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 40 MB")
	}
	for piece, want := range map[string]string{"1,2,a\n3,4,b\n": "", ",": "longer than 256 KB", "1 2": "longer than 256 KB", ",,,\"\n\"": "longer than 256 KB"} {
		var err error
		file := strings.Repeat(piece, MaxBytes/len(piece))
		size := allocatedBy(func() { _, _, err = read(file, true) })
		if size > 200<<20 || (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q took %d MB, and gave %v", piece, size>>20, err)
		}
	}
}

func TestASumUnderABlankRowIsNoPointButAnyOtherRowIs(t *testing.T) {
	const rows = "a,b,c\n1,10,0.5\n2,30,0.7\n3,20,0.1\n4,50,0.9\n5,40,0.3\n6,60,0.2\n\n"
	for last, want := range map[string]int{"21,210,2.7\n": 6, "7,70,0.4\n": 7} {
		if r := mustRead(t, rows+last, options{}); len(r.Points) != want {
			t.Errorf("with %q: %s", last, r.Report)
		}
	}
}
