package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
)

// These match a column's name as nameWords writes it.
var (
	labelName    = regexp.MustCompile(`^(y|type|kind|group)$|\b(labels?|class|target|species|variety|category|outcome|diagnosis|survived|result|passed|churn|response)$|^(label|class|target)\b`)
	quantityName = regexp.MustCompile(`\b(price|quality|medv|mpg|charges|sales|salary|house value|house val)$`)
	circumstance = regexp.MustCompile(`\b(sex|gender|year|month|day|date|time|split|set|fold)$`)
	idName       = regexp.MustCompile(`^id\b|\b(id|uid|uuid|identifier|zip|zipcode|postcode|phone)$|^(index|idx|rownames|unnamed 0)$`)
	numberName   = regexp.MustCompile(`^(|sample|row|case|subject|patient|student|participant|specimen|record|obs|observation|ticket|serial)$|\b(number|no|nr|num|code|key)$`)

	wordBreak = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	nonWord   = regexp.MustCompile(`[^\pL\pN]+`)
)

// nameWords turns PassengerId and passenger_id into "passenger id".
func (t *Table) nameWords(column int) string {
	return strings.ToLower(singleSpaced(nonWord.ReplaceAllString(wordBreak.ReplaceAllString(shortened(t.Names[column]), "$1 $2"), " ")))
}

// Guess picks the label and the inputs that a teacher would most likely want. With only one input, they make a curve.
func (t *Table) Guess() Columns {
	var candidates []int
	labelRanks, inputRanks := map[int]int{}, map[int]int{}
	for column := t.heldOutColumn() + 1; column < len(t.Names); column++ {
		candidates = append(candidates, column)
	}
	if len(candidates) == planeWidth {
		candidates = t.withoutBystander(candidates)
	}
	if len(candidates) == curveWidth {
		return ColumnsAt(candidates...)
	}
	for _, column := range candidates {
		labelRanks[column], inputRanks[column] = t.rankAsLabel(column, candidates), t.rankAsInput(column)
	}
	label := slices.MaxFunc(candidates, func(a, b int) int { return cmp.Compare(labelRanks[a], labelRanks[b]) })
	inputs := slices.DeleteFunc(candidates, func(column int) bool { return column == label })
	slices.SortStableFunc(inputs, func(a, b int) int { return cmp.Compare(inputRanks[b], inputRanks[a]) })

	pair := [2]int(inputs)
	if equals := slices.DeleteFunc(inputs, func(column int) bool { return inputRanks[column] < inputRanks[pair[1]] }); len(equals) > 2 {
		pair = t.bestInputPair(slices.DeleteFunc(equals, func(column int) bool { return !t.profiles[column].isNumeric }), pair, label)
	}
	return Columns{min(pair[0], pair[1]), max(pair[0], pair[1]), label}
}

// withoutBystander recognises a curve in three columns: two of measurements, and one that
// only numbers the rows, as pandas and R write it, or holds a remark that tells no rows apart.
func (t *Table) withoutBystander(columns []int) []int {
	for k, column := range columns {
		rest, p := slices.Delete(slices.Clone(columns), k, k+1), t.profiles[column]
		x, y := t.profiles[rest[0]], t.profiles[rest[1]]
		isRowNumber := k == 0 && t.Header != 0 && t.isID(column)
		isRemark := !p.isNumeric && (len(p.values) < 2 || 4*p.filled < y.filled) && !labelName.MatchString(t.nameWords(column))
		if (isRowNumber || isRemark) && x.isNumeric && y.isNumeric && len(y.values) > demos.MaxClasses {
			return rest
		}
	}
	return columns
}

// rank turns tests into a number, in which each counts for more than all those after it.
func rank(tests ...bool) (total int) {
	for _, passed := range tests {
		if total *= 2; passed {
			total++
		}
	}
	return total
}

func (t *Table) rankAsLabel(column int, candidates []int) int {
	p, name := t.profiles[column], t.nameWords(column)
	isFirst, isLast := column == candidates[0], column == candidates[len(candidates)-1]
	fits := len(p.values) >= 2 && len(p.values) <= min(demos.MaxClasses, p.filled-1)
	isClasses := (fits || len(p.values) >= 2 && p.isCategorical()) && p.fractions == 0
	isPlain := !circumstance.MatchString(name)
	isCoordinate := name == "y" && !isClasses && column > 0 && t.nameWords(column-1) == "x"
	otherInputs := len(slices.DeleteFunc(slices.Clone(candidates), func(other int) bool { return other == column || !t.profiles[other].canBeInput() }))
	return rank(
		isLast && t.heldOutColumn() >= 0,
		otherInputs >= 2,
		len(p.values) >= 2 && !t.isID(column),
		labelName.MatchString(name) && len(name) > 5 && (isClasses || p.isNumeric),
		labelName.MatchString(name) && (isClasses && (fits || !p.isNumeric) || isLast && p.isNumeric && !isCoordinate),
		len(candidates) == 3 && !p.isNumeric,
		fits && isLast && isPlain,
		quantityName.MatchString(name) && p.isNumeric,
		fits && !p.isNumeric && isPlain,
		isClasses && isLast && isPlain,
		fits && (isFirst || !p.isNumeric),
		p.isNumeric && isLast && isPlain,
		fits,
		p.isNumeric,
		isClasses,
		isLast,
	)
}

func (t *Table) rankAsInput(column int) int {
	p := t.profiles[column]
	maxFilled := slices.MaxFunc(t.profiles, func(a, b profile) int { return cmp.Compare(a.filled, b.filled) }).filled
	return rank(
		p.canBeInput(),
		!t.isID(column),
		len(p.values) >= 2,
		2*p.filled > maxFilled,
		p.isNumeric,
		!p.isWhole() || !p.rises || p.filled <= 4, // a count of the rows may have any name
		!circumstance.MatchString(t.nameWords(column)),
		len(p.values) > min(10, p.filled/2) || p.fractions > 0 && len(p.values) > demos.MaxClasses,
	)
}

// isID reports whether a column names its rows, and measures nothing.
func (t *Table) isID(column int) bool {
	p, name := t.profiles[column], t.nameWords(column)
	if !p.isNumeric || p.fractions > p.doubtful {
		return !p.isNumeric && idName.MatchString(name)
	}
	isUnique, hasNoName := 10*len(p.values) >= 9*p.filled, strings.HasPrefix(name, "column ")
	isEachNumberOnce := len(p.values) == p.filled && p.filled >= 10 && p.high-p.low == float64(p.filled-1)
	return idName.MatchString(name) || numberName.MatchString(name) && (isUnique || column == 0) ||
		column == 0 && p.isWhole() && (hasNoName && isUnique && p.filled > 4 && (p.rises || p.low >= 1000) || isEachNumberOnce && len(t.Names) > 3)
}

// heldOutColumn returns the column in which Chalknet's own export marks the held-out points, or −1.
func (t *Table) heldOutColumn() int {
	if len(t.Names) > curveWidth && t.Names[0] == "held out" && t.profiles[0].values["yes"]+t.profiles[0].values["no"] == t.profiles[0].filled {
		return 0
	}
	return -1
}
