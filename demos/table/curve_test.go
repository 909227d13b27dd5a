package table

import (
	"math"
	"strings"
	"testing"
)

const hoursAndMarks = "Hours,Mark\n1.5,40\n2,52.5\n3.25,61\n5,58\n6.5,80\n"

func TestATableOfTwoColumnsIsACurve(t *testing.T) {
	want := [][2]float64{{1.5, 40}, {2, 52.5}, {3.25, 61}, {5, 58}, {6.5, 80}}
	for name, file := range map[string]string{
		"commas":          hoursAndMarks,
		"decimal commas":  strings.NewReplacer(",", ";", ".", ",").Replace(hoursAndMarks),
		"pasted cells":    strings.NewReplacer(",", "\t", ".", ",").Replace(hoursAndMarks),
		"spaces":          strings.ReplaceAll(hoursAndMarks, ",", " "),
		"trailing commas": strings.ReplaceAll(hoursAndMarks, "\n", ",\n"),
		"a title":         "Marks in the year 2026\n\n" + hoursAndMarks,
		"totals":          hoursAndMarks + "Total,291.5\n",
		"remarks":         strings.NewReplacer("Mark\n", "Mark,Remarks\n", "\n", ",checked\n").Replace(hoursAndMarks),
		"pandas":          ",Hours,Mark\n0,1.5,40\n1,2,52.5\n2,3.25,61\n3,5,58\n4,6.5,80\n",
	} {
		scene, _, err := read(file, false)
		if err != nil || !scene.IsCurve() || scene.Title != "Mark by Hours" || len(scene.Points) != len(want) {
			t.Errorf("%s: %q with %d points, %v", name, scene.Title, len(scene.Points), err)
			continue
		}
		for k, point := range scene.Points {
			x, y := scene.Legend.X1, scene.Legend.Y
			if math.Hypot(x.Centre+x.Scale*point.X1-want[k][0], y.Centre+y.Scale*point.Y-want[k][1]) > 1e-4 {
				t.Errorf("%s: point %d is %+v", name, k, point)
			}
		}
	}
}

func TestACurveCanBeChosenOrExportedButHasNoClasses(t *testing.T) {
	if scene, _, err := read(clean, false, "length", "mass"); err != nil || !scene.IsCurve() || scene.Title != "mass by length" {
		t.Errorf("two of three columns gave %q, %v", scene.Title, err)
	}
	scene, _, err := read("held out,x1,label\nno,-0.5,0.25\nyes,0.125,1\nno,0.75,0\n", false)
	if err != nil || scene.Legend != nil || len(scene.HeldOut) != 1 || scene.Points[0].X1 != -0.5 || scene.Points[0].Y != 0.25 {
		t.Errorf("the console's own export gave %+v, %v", scene, err)
	}
	if _, _, err := read("height,kind\n1.5,a\n2,b\n2.5,a\n", false); err == nil || !strings.Contains(err.Error(), "kind must be a number to predict") {
		t.Errorf("classes gave %v", err)
	}
}
