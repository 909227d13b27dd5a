package nn

import "slices"

// Matrix holds one number for each neuron of a layer and each point of a batch.
// A neuron's numbers lie side by side, so the inner loops run along the batch.
type Matrix struct {
	Neurons, Points int
	cells           []float64
}

// Row returns neuron j's number for every point.
func (m Matrix) Row(j int) []float64 { return m.cells[j*m.Points : (j+1)*m.Points] }

// At returns neuron j's number for point p.
func (m Matrix) At(j, p int) float64 { return m.cells[j*m.Points+p] }

// resize reuses the memory where it can, and leaves the contents undefined.
func (m *Matrix) resize(neurons, points int) {
	m.Neurons, m.Points = neurons, points
	m.cells = slices.Grow(m.cells[:0], neurons*points)[:neurons*points]
}

// largest returns the first neuron with the largest number for point p.
func (m Matrix) largest(p int) int {
	best := 0
	for j := 1; j < m.Neurons; j++ {
		if m.At(j, p) > m.At(best, p) {
			best = j
		}
	}
	return best
}

func fill(row []float64, value float64) {
	for p := range row {
		row[p] = value
	}
}

// addScaled adds factor·x to row.
func addScaled(row []float64, factor float64, x []float64) {
	x = x[:len(row)]
	for p := range row {
		row[p] += factor * x[p]
	}
}

// multiply sets row to x times y, element by element.
func multiply(row, x, y []float64) {
	x, y = x[:len(row)], y[:len(row)]
	for p := range row {
		row[p] = x[p] * y[p]
	}
}

func dot(x, y []float64) float64 {
	y = y[:len(x)]
	total := 0.0
	for p := range x {
		total += x[p] * y[p]
	}
	return total
}

func sum(x []float64) float64 {
	total := 0.0
	for _, value := range x {
		total += value
	}
	return total
}
