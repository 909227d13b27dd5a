package nn

import "slices"

// Matrix holds one number for each neuron of a layer and each point of a batch.
// A neuron's numbers lie side by side, so the inner loops run along the batch.
type Matrix struct {
	Neurons, Points int
	cells           []float64
}

// Row returns neuron j's number for every point.
func (m *Matrix) Row(j int) []float64 { return m.cells[j*m.Points : (j+1)*m.Points] }

// At returns neuron j's number for point p.
func (m *Matrix) At(j, p int) float64 { return m.cells[j*m.Points+p] }

// only returns neuron j's row as a matrix, which shares its memory.
func (m *Matrix) only(j int) Matrix { return Matrix{1, m.Points, m.Row(j)} }

// resize reuses the memory where it can, and leaves the contents undefined.
func (m *Matrix) resize(neurons, points int) {
	m.Neurons, m.Points = neurons, points
	m.cells = slices.Grow(m.cells[:0], neurons*points)[:neurons*points]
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

// addScaled adds factor·x to row.
func addScaled(row []float64, factor float64, x []float64) {
	x = x[:len(row)]
	for p := range row {
		row[p] += factor * x[p]
	}
}

// addWeighted adds Σᵢ weights[i]·m.Row(i) to row. Taking several rows a sweep
// saves most of the loads and stores.
func (m *Matrix) addWeighted(row, weights []float64) {
	i, n := 0, len(row)
	for ; i+4 <= len(weights); i += 4 {
		w0, w1, w2, w3 := weights[i], weights[i+1], weights[i+2], weights[i+3]
		x0, x1, x2, x3 := m.cells[i*n:][:n], m.cells[(i+1)*n:][:n], m.cells[(i+2)*n:][:n], m.cells[(i+3)*n:][:n]
		for p := range row {
			row[p] += (w0*x0[p] + w1*x1[p]) + (w2*x2[p] + w3*x3[p])
		}
	}
	if i+2 <= len(weights) {
		w0, w1, x0, x1 := weights[i], weights[i+1], m.cells[i*n:][:n], m.cells[(i+1)*n:][:n]
		for p := range row {
			row[p] = row[p] + w0*x0[p] + w1*x1[p]
		}
		i += 2
	}
	if i < len(weights) {
		addScaled(row, weights[i], m.Row(i))
	}
}

// dots sets out[i] to factor times the dot product of m.Row(i) and y, again
// several rows a sweep.
func (m *Matrix) dots(out []float64, factor float64, y []float64) {
	i, n := 0, len(y)
	for ; i+4 <= len(out); i += 4 {
		var s0, s1, s2, s3 float64
		x0, x1, x2, x3 := m.cells[i*n:][:n], m.cells[(i+1)*n:][:n], m.cells[(i+2)*n:][:n], m.cells[(i+3)*n:][:n]
		for p, y := range y {
			s0, s1, s2, s3 = s0+x0[p]*y, s1+x1[p]*y, s2+x2[p]*y, s3+x3[p]*y
		}
		out[i], out[i+1], out[i+2], out[i+3] = factor*s0, factor*s1, factor*s2, factor*s3
	}
	if i+2 <= len(out) {
		var s0, s1 float64
		x0, x1 := m.cells[i*n:][:n], m.cells[(i+1)*n:][:n]
		for p, y := range y {
			s0, s1 = s0+x0[p]*y, s1+x1[p]*y
		}
		out[i], out[i+1] = factor*s0, factor*s1
		i += 2
	}
	if i < len(out) {
		out[i] = factor * dot(m.Row(i), y)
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
