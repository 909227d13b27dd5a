package nn

import "math"

// OutputBins is how many equal steps the range of a two-class network's output is cut into.
const OutputBins = 20

// Evaluation says how well a network tells the classes of some examples apart. For regression it has only the score.
type Evaluation struct {
	Score
	Confusion Confusion
	// These two need two classes, of which class 1 is the positive one.
	ROC ROC
	// Histograms counts, for each true class, the examples whose output for class 1 lies in each bin. A bin includes
	// its upper edge, so a threshold on an edge has whole bins on either side.
	Histograms [][]int
}

// Evaluate measures the current weights on the examples that they learn from.
func (t *Trainer) Evaluate() Evaluation {
	score := t.Score()
	return t.all.evaluate(score)
}

// EvaluateHeldOut measures them on the examples that are held out.
func (t *Trainer) EvaluateHeldOut() Evaluation {
	score := t.HeldOutScore()
	return t.heldOut.evaluate(score)
}

// evaluate must follow forward.
func (p *Pass) evaluate(score Score) Evaluation {
	classes := p.shape.Classes()
	if classes == 0 {
		return Evaluation{Score: score}
	}
	e := Evaluation{Score: score, Confusion: newCounts(classes, classes)}
	for k, y := range p.Labels {
		e.Confusion[int(y)][p.classOf(k)]++
	}
	if classes == 2 {
		e.ROC, e.Histograms = p.roc(), newCounts(classes, OutputBins)
		for k, y := range p.Labels {
			e.Histograms[int(y)][p.outputBin(k)]++
		}
	}
	return e
}

func newCounts(rows, columns int) [][]int {
	counts := make([][]int, rows)
	for row := range counts {
		counts[row] = make([]int, columns)
	}
	return counts
}

// outputBin returns the bin of point k's output for class 1.
func (p *Pass) outputBin(k int) int {
	part := p.output().A.At(0, k)
	switch p.shape.Output {
	case Tanh:
		part = (part + 1) / 2
	case Softmax: // its own output may be a rounding above a half where the two classes tie
		part = 1 / (1 + math.Exp(-p.logit(k)))
	}
	if !(part > 0) { // written with ! so that NaN counts too
		return 0
	}
	return min(int(math.Ceil(part*OutputBins)), OutputBins) - 1
}

// Confusion counts examples, with a row for each true class and a column for each predicted one.
// Each of its measures is nil where it would divide by zero.
type Confusion [][]int

// Accuracy returns the share of the examples that are predicted rightly.
func (c Confusion) Accuracy() *float64 {
	right, total := 0, 0
	for class := range c {
		right, total = right+c[class][class], total+c.Members(class)
	}
	return ratio(right, total)
}

// Precision returns the share of the examples predicted to be of a class that truly are.
func (c Confusion) Precision(class int) *float64 {
	predicted := 0
	for _, row := range c {
		predicted += row[class]
	}
	return ratio(c[class][class], predicted)
}

// Recall returns the share of a class's examples that are predicted to be of it.
func (c Confusion) Recall(class int) *float64 { return ratio(c[class][class], c.Members(class)) }

// Members counts the examples that truly are of a class.
func (c Confusion) Members(class int) int {
	members := 0
	for _, count := range c[class] {
		members += count
	}
	return members
}

func ratio(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
