package nn

import "slices"

// Matrix holds one number for each neuron of a layer and each point of a batch.
// A neuron's numbers lie side by side, so the inner loops run along the batch.
type Matrix struct {
	Neurons, Points int
	cells           []float64
	rows            [][]float64 // views of cells
}

// Row returns neuron j's number for every point.
func (m *Matrix) Row(j int) []float64 { return m.rows[j] }

// At returns neuron j's number for point p.
func (m *Matrix) At(j, p int) float64 { return m.cells[j*m.Points+p] }

// only returns neuron j's row as a matrix, which shares its memory.
func (m *Matrix) only(j int) Matrix { return Matrix{1, m.Points, m.rows[j], m.rows[j : j+1]} }

// resize reuses the memory where it can, and leaves the contents undefined.
func (m *Matrix) resize(neurons, points int) {
	m.Neurons, m.Points = neurons, points
	m.cells = slices.Grow(m.cells[:0], neurons*points)[:neurons*points]
	m.rows = slices.Grow(m.rows[:0], neurons)[:neurons]
	for j := range m.rows {
		m.rows[j] = m.cells[j*points : (j+1)*points]
	}
}

// largest returns the first neuron with the largest number for point p.
func (m *Matrix) largest(p int) int {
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

// addScaled adds factor·x to row, four numbers at a time.
func addScaled(row []float64, factor float64, x []float64) {
	x = x[:len(row)]
	p := 0
	for ; p < len(row)-3; p += 4 {
		row[p] += factor * x[p]
		row[p+1] += factor * x[p+1]
		row[p+2] += factor * x[p+2]
		row[p+3] += factor * x[p+3]
	}
	for ; p < len(row); p++ {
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
