package table

import (
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
)

func (im *importer) isHeldOut(r row) bool {
	column := im.heldOutColumn()
	return column >= 0 && !slices.Contains(im.Columns[:], column) && strings.EqualFold(im.cell(r, column), "yes")
}

// isOwnExport recognises what the console saves of a plot of ±1 whose points came from no table.
// Those go back to the very places and colours that they had, with no legend.
func (im *importer) isOwnExport() bool {
	first, last := im.heldOutColumn()+1, len(im.Names)-1
	names := strings.Join(im.Names[first:], ",")
	isCurve := names == "x1,label" && im.Columns == ColumnsAt(first, last)
	if !isCurve && (names != "x1,x2,label" && names != "x1,x2,x3,label" || im.Columns != ColumnsAt(first, first+1, last)) {
		return false
	}
	if first == 0 && im.needsFitting() {
		return false
	}
	for _, r := range im.rows {
		for column := first; column <= last; column++ {
			n, ok := readNumeral(im.cell(r, column))
			fits := ok && n.mark != ',' && n.value >= -1 && n.value <= 1
			if column == last && im.label.Kind == Classes {
				fits = ok && n.mark == 0 && n.value >= 0 && n.value < demos.MaxClasses
			} else if column == first+2 && column != last {
				fits = ok && (n.value == 0 || n.value == 1)
			}
			if !fits {
				return false
			}
		}
	}
	return true
}

// needsFitting recognises a teacher's own table with an export's names, which would look wrong as it
// stands: its classes count from 1, or its points would be a speck on the plot.
func (im *importer) needsFitting() bool {
	const speck = 0.1
	x1, x2, label := im.profiles[im.Columns[0]], im.profiles[im.Columns.used()[1]], im.profiles[im.Columns[2]]
	return im.label.Values > 1 && (im.label.Kind == Classes && label.low > 0 || max(x1.high-x1.low, x2.high-x2.low) < speck)
}

// unscaled returns the columns of an export as they stand.
func (im *importer) unscaled() (columns []series) {
	for column := im.Columns[0]; column < len(im.Names); column++ {
		values := make([]float64, len(im.rows))
		for k, r := range im.rows {
			n, _ := readNumeral(im.cell(r, column)) // isOwnExport has checked it
			values[k] = n.value
		}
		columns = append(columns, series{values: values})
	}
	return columns
}
