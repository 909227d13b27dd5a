package table

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/chalknet/chalknet/demos"
)

// ErrTooMany says that a table needs sampling.
var ErrTooMany = fmt.Errorf("a plot holds %d points", demos.MaxPoints)

// Values are scaled to this part of the plot, which leaves a margin round them.
const filled = 0.9

// Import is a table as a scene.
type Import struct {
	Scene  json.RawMessage `json:"scene"`
	Report string          `json:"report"` // what was kept, and what was not
}

// Import makes a point of each row that has all three values. If there are too many,
// it takes a sample only when told to.
func (t *Table) Import(columns Columns, maySample bool) (Import, error) {
	if slices.Min(columns[:]) < 0 || slices.Max(columns[:]) >= len(t.Names) || len(slices.Compact(slices.Sorted(slices.Values(columns[:])))) < 3 {
		return Import{}, errors.New("the two inputs and the label must be three different columns")
	}
	rows, lacking := make([]row, 0, len(t.rows)), []row(nil)
	for _, r := range t.rows {
		if isMissing(r.cell(columns[0])) || isMissing(r.cell(columns[1])) || isMissing(r.cell(columns[2])) {
			lacking = append(lacking, r)
		} else {
			rows = append(rows, r)
		}
	}
	if len(rows) == 0 {
		return Import{}, errors.New("no row has a value in all three of those columns")
	}
	x1, err1 := t.numbers(rows, columns[0])
	x2, err2 := t.numbers(rows, columns[1])
	y, classes, err := t.labels(rows, columns[2])
	if err = cmp.Or(err1, err2, err); err != nil {
		return Import{}, err
	}
	if len(rows) > demos.MaxPoints && !maySample {
		return Import{}, fmt.Errorf("it has %d whole rows, and %w", len(rows), ErrTooMany)
	}

	legend := demos.Legend{X1: t.axis(columns[0], x1), X2: t.axis(columns[1], x2), Y: t.axis(columns[2], y), Classes: classes}
	network := map[string]any{"hidden": []int{4}, "output": "linear"}
	if classes != nil {
		legend.Y.Centre, legend.Y.Scale, network["output"] = 0, 1, "sigmoid"
	}
	if len(classes) > 2 {
		network["output"] = "softmax"
	}
	var points [][3]float64
	for _, k := range sample(y, classes != nil) {
		points = append(points, [3]float64{scaled(x1[k], legend.X1), scaled(x2[k], legend.X2), scaled(y[k], legend.Y)})
	}
	scene, err := json.Marshal(map[string]any{
		"title": fmt.Sprintf("%.100s", legend.Y.Name+" by "+legend.X1.Name+" and "+legend.X2.Name),
		"data":  map[string]any{"points": points, "legend": legend}, "network": network,
		// Adam needs no tuning to data that nobody has seen.
		"training": map[string]any{"optimizer": "adam", "rate": 0.05},
	})
	return Import{scene, report(len(points), len(rows), lacking, legend)}, err
}

func report(points, whole int, lacking []row, legend demos.Legend) string {
	text := fmt.Sprintf("%d points in %d classes", points, len(legend.Classes))
	if legend.Classes == nil {
		text = fmt.Sprintf("%d points, with %s as a number to predict", points, legend.Y.Name)
	}
	if points < whole {
		text += fmt.Sprintf(": a random sample of %d rows", whole)
	}
	switch len(lacking) {
	case 0:
		return text + "."
	case 1:
		return text + fmt.Sprintf(". 1 row lacks a value and is left out: row %d.", lacking[0].line)
	default:
		return text + fmt.Sprintf(". %d rows lack a value and are left out, the first being row %d.", len(lacking), lacking[0].line)
	}
}

// classKey makes one class of a label's spellings.
func classKey(cell string) string {
	if n, ok := readNumeral(cell); ok {
		return strconv.FormatFloat(n.value+0, 'g', -1, 64)
	}
	return strings.ToLower(norm.NFC.String(strings.Join(strings.Fields(cell), " ")))
}

// labels returns each row's class and their names, or numbers to predict and no names.
func (t *Table) labels(rows []row, column int) (y []float64, names []string, _ error) {
	keyOf, nameOf := map[string]string{}, map[string]string{}
	for _, r := range rows {
		cell := r.cell(column)
		if _, known := keyOf[cell]; known {
			continue
		}
		key := classKey(cell)
		keyOf[cell], nameOf[key] = key, cmp.Or(nameOf[key], cell)
		if len(nameOf) <= demos.MaxClasses {
			continue
		}
		if !t.profile(column).numeric {
			return nil, nil, fmt.Errorf("%s has more than %d classes: row %d brings the fifth, %.40q", shortened(t.Names[column]), demos.MaxClasses, r.line, cell)
		}
		y, err := t.numbers(rows, column)
		return y, nil, err
	}
	if len(nameOf) < 2 {
		return nil, nil, fmt.Errorf("%s is %.40q in every row, so there is nothing to learn", shortened(t.Names[column]), rows[0].cell(column))
	}
	keys := slices.SortedFunc(maps.Keys(nameOf), compareClasses)
	for _, key := range keys {
		names = append(names, shortened(nameOf[key]))
	}
	y = make([]float64, len(rows))
	for k, r := range rows {
		y[k] = float64(slices.Index(keys, keyOf[r.cell(column)]))
	}
	return y, names, nil
}

// compareClasses orders numbers by size, our own colours as themselves, and other words by the alphabet.
func compareClasses(a, b string) int {
	rank := func(key string) float64 {
		if n, ok := readNumeral(key); ok {
			return n.value
		}
		return float64(slices.IndexFunc(demos.ClassNames, func(colour string) bool { return strings.EqualFold(colour, key) }))
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a, b))
}

func (t *Table) axis(column int, values []float64) demos.Axis {
	low, high := slices.Min(values), slices.Max(values)
	axis := demos.Axis{Name: shortened(t.Names[column]), Centre: (low + high) / 2, Scale: cmp.Or((high-low)/2/filled, 1)}
	if low >= -1 && high <= 1 && high-low > 1 { // they suit the plot as they are
		axis.Centre, axis.Scale = 0, 1
	}
	return axis
}

func scaled(value float64, axis demos.Axis) float64 {
	return math.Round((value-axis.Centre)/axis.Scale*1e7)/1e7 + 0
}

// sample returns the rows to keep, in order. It is the same each time, and misses no class.
func sample(y []float64, classes bool) []int {
	order := rand.New(rand.NewPCG(1, 2)).Perm(len(y))
	seen := map[float64]bool{}
	for at := 0; classes && at < len(order); at++ {
		if class := y[order[at]]; !seen[class] {
			order[len(seen)], order[at] = order[at], order[len(seen)]
			seen[class] = true
		}
	}
	return slices.Sorted(slices.Values(order[:min(len(order), demos.MaxPoints)]))
}

func shortened(text string) string { return fmt.Sprintf("%.*s", demos.MaxName, text) }
