package table

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
)

// Values are scaled to this part of the plot, which leaves a margin round them.
const filled = 0.9

// A scaled value has enough decimals to give the real one back, as far as a float64 can.
const (
	fewestDecimals = 7
	maxDecimals    = 15
)

// series is a column's values in the rows that become points.
type series struct {
	axis   demos.Axis
	values []float64
}

func (im *importer) scene() (json.RawMessage, error) {
	x1, err1 := im.input(im.Columns[0])
	var x2 series
	var err2 error
	if !im.Columns.isCurve() {
		x2, err2 = im.input(im.Columns[1])
	}
	y, err := im.labels()
	if err = cmp.Or(err1, err2, err); err != nil {
		return nil, err
	}
	legend := &demos.Legend{X1: x1.axis, X2: x2.axis, Y: y.axis, Classes: im.classNamesOf(im.classes, im.Columns[2])}
	title := fmt.Sprintf("%s by %s and %s", y.axis.Name, x1.axis.Name, x2.axis.Name)
	columns, network := []series{x1, x2, y}, map[string]any{"hidden": []int{4}, "output": "linear"}
	if im.Columns.isCurve() {
		title, columns, network["features"] = fmt.Sprintf("%s by %s", y.axis.Name, x1.axis.Name), []series{x1, y}, []nn.Feature{nn.X1}
	}
	if letters := []rune(title); len(letters) > demos.MaxTitle {
		title = y.axis.Name
	}
	if im.isOwnExport() {
		columns, legend = im.unscaled(), nil
	}

	var points, heldOut [][]float64
	for k, r := range im.rows {
		point := make([]float64, len(columns))
		for i, column := range columns {
			point[i] = column.scaled(k)
		}
		if im.isHeldOut(r) {
			heldOut = append(heldOut, point)
		} else {
			points = append(points, point)
		}
	}
	data := map[string]any{"points": points}
	if legend != nil {
		data["legend"] = legend
	}
	if heldOut != nil { // the share, in the console's steps of 5%, deals the points that are added later
		data["heldOut"], data["heldOutShare"] = heldOut, min(math.Round(20*float64(len(heldOut))/float64(len(im.rows)))/20, demos.MaxHeldOutShare)
	}
	if im.classes != nil {
		if network["output"] = "sigmoid"; slices.Max(columns[len(columns)-1].values) > 1 {
			network["output"] = "softmax"
		}
	}
	return json.Marshal(map[string]any{
		"title": title, "data": data, "network": network,
		// Adam needs no tuning to data that nobody has seen.
		"training": map[string]any{"optimizer": "adam", "rate": 0.05},
	})
}

// input reads a column of numbers, or of two words, which become 0 and 1.
func (im *importer) input(column int) (series, error) {
	if im.profiles[column].isNumeric {
		return im.quantity(column)
	}
	bySpelling := im.categorise(im.rows, column)
	words := bySpelling.inOrder()
	if len(words) != 2 {
		_, err := im.numbers(im.rows, column)
		if err != nil {
			return series{}, i18n.New("tableFile.badInput", "cause", err)
		}
		return im.quantity(column)
	}
	values := make([]float64, len(im.rows))
	for k, r := range im.rows {
		values[k] = float64(slices.Index(words, bySpelling[im.cell(r, column)]))
	}
	s := im.fitted(column, values)
	s.axis.Words = []string{words[0].name, words[1].name}
	return s, nil
}

func (im *importer) labels() (series, error) {
	if im.classes == nil {
		return im.quantity(im.Columns[2])
	}
	values := make([]float64, len(im.rows))
	for k, r := range im.rows {
		values[k] = float64(im.classOf(r))
	}
	return series{demos.Axis{Name: shortened(im.Names[im.Columns[2]]), Scale: 1}, values}, nil
}

func (im *importer) quantity(column int) (series, error) {
	values, err := im.numbers(im.rows, column)
	if err != nil {
		return series{}, err
	}
	return im.fitted(column, values), nil
}

// fitted gives values the axis that spreads them over the plot.
func (im *importer) fitted(column int, values []float64) series {
	low, high := slices.Min(values), slices.Max(values)
	axis := demos.Axis{Name: shortened(im.Names[column]), Centre: (low + high) / 2, Scale: cmp.Or((high-low)/2/filled, 1)}
	if low >= -1 && high <= 1 && high-low > 1 { // they suit the plot as they are
		axis.Centre, axis.Scale = 0, 1
	}
	decimals := 0
	for _, value := range values {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(value, 'f', -1, 64), ".")
		decimals = max(decimals, len(fraction))
	}
	axis.Decimals = new(min(max(min(decimals, maxDecimals-extraDecimals(axis)), 0), demos.MaxDecimals))
	return series{axis, values}
}

// extraDecimals says how many more decimals a value needs once it is scaled.
func extraDecimals(axis demos.Axis) int { return int(math.Ceil(math.Log10(axis.Scale))) + 1 }

func (s series) scaled(k int) float64 {
	if s.axis.Decimals == nil {
		return s.values[k]
	}
	steps := math.Pow10(min(max(*s.axis.Decimals+extraDecimals(s.axis), fewestDecimals), maxDecimals))
	return math.Round((s.values[k]-s.axis.Centre)/s.axis.Scale*steps)/steps + 0
}
