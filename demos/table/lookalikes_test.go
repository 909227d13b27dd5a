package table

import (
	"fmt"
	"strings"
	"testing"
)

// Each of these looks like a form that gets special treatment, and is an ordinary table.
func TestALookalikeIsReadAsWhatItIs(t *testing.T) {
	pair := func(k int) string { return fmt.Sprint(noise(k, 1), ",", noise(k, 2)) }
	withNA := func(labels ...string) string {
		return rowsOf("a,b,kind", 12, func(k int) string { return pair(k) + "," + labels[k%2] }) + "\n1,2,NA"
	}
	for name, each := range map[string]struct{ file, want string }{
		"a row that could be scikit-learn's counts": {
			rowsOf("", 12, func(k int) string { return fmt.Sprintf("%d,%d,%c,%c", 20+k*7%40, 3+k%5, 'p'+k%3, 'a'+k%2) }),
			"Column 4 by Column 1 and Column 2: 12 points in 2 classes.",
		},
		"a last column with no name, and not R's first": {
			rowsOf("dose,mass,", 12, func(k int) string { return fmt.Sprintf("%d,%g,%c", 10*k, noise(k, 1), 'a'+k%2) }),
			"Column 3 by dose and mass: 12 points in 2 classes.",
		},
		"the same after a column of names": {
			rowsOf("who;height;weight;", 12, func(k int) string { return fmt.Sprintf("P%d;%g;%g;%c", k, noise(k, 1), noise(k, 2), 'a'+k%2) }),
			"Column 4 by height and weight: 12 points in 2 classes.",
		},
		"a first row with a word, under pandas' header": {
			rowsOf(",lead,zinc,ph\n0,<0.5,2.5,7.1", 12, func(k int) string { return fmt.Sprint(k+1, ",", pair(k), ",", noise(k, 3)) }),
			`row 2 has "<0.5" in lead`,
		},
		"NA beside capitals that are no regions": {withNA("POS", "NEG"), `12 points in 2 classes. 1 row lacks a value`},
		"NA beside two capitals each":            {withNA("WT", "KO"), `12 points in 2 classes. 1 row lacks a value`},
		"y as a coordinate": {
			rowsOf("colour,x,y", 12, func(k int) string { return fmt.Sprintf("%c,%s", 'a'+k%2, pair(k)) }),
			"colour by x and y: 12 points in 2 classes.",
		},
		"N as nitrogen": {
			rowsOf("N,P,K,crop", 12, func(k int) string { return fmt.Sprintf("%d,%s,%c", k*37%101, pair(k), 'a'+k%2) }),
			"crop by N and P: 12 points in 2 classes.",
		},
		"a gap in a table of spaces, which would shift its row": {
			rowsOf("kind a b c", 12, func(k int) string { return fmt.Sprint(k%2, noise(k, 1), noise(k, 2), noise(k, 3)) }) + "\n1      4.5 2.5",
			"kind by a and b: 12 points in 2 classes. 1 row lacks a value and is left out: row 14.",
		},
	} {
		r, err := readWith(each.file, options{})
		if got := fmt.Sprintf("%s: %s %v", r.Title, r.Report, err); !strings.Contains(got, each.want) {
			t.Errorf("%s gave %s", name, got)
		}
	}
}

func TestATeachersOwnTableMayHaveTheNamesOfAnExport(t *testing.T) {
	if r := mustRead(t, "x1,x2,label\n0.1,0.9,1\n0.8,0.2,2\n0.5,0.4,1", options{}); r.Network.Classes() != 2 || r.Legend == nil {
		t.Errorf("classes 1 and 2 gave %d classes, and %v", r.Network.Classes(), r.Points)
	}
	if r := mustRead(t, "x1,x2,label\n0.001,0.009,0\n0.008,0.002,1", options{}); r.Points[0].X1 != -filled {
		t.Errorf("small values gave %v", r.Points)
	}
	if r := mustRead(t, "x1,x2,label\n0.25,0.5,1", options{}); r.Points[0].X1 != 0.25 || r.Points[0].Y != 1 {
		t.Errorf("an export of one orange point gave %v", r.Points)
	}
}
