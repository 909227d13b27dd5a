package nn

// These are the matrix products of forward and backward, where training spends half of its time. Each is a
// plain sum, given in its comment, and written out so that one sweep along the batch takes in several rows while
// their weights or totals stay in registers. Rows are first cut to one length, which spares the sweep its bounds checks.
//
// Rounding depends on the order of additions, and a stored room must train again to the very same weights.
// So the order and the brackets here must never change.

// weightedSums sets z = w·x + b, which is z[j][p] = Σᵢ w[j][i]·x[i][p] + b[j]. An empty b adds nothing.
// Every case is that one sum: it starts from the bias, adds the terms in fours, and then adds singly those that are left.
func weightedSums(z, weights, x [][]float64, b []float64) {
	switch n := len(x[0]); len(x) {
	case 1:
		x0 := x[0][:n]
		for j := range z {
			row, w, bias := z[j][:n], weights[j][:1], biasOf(b, j)
			w0 := w[0]
			for p := range row {
				row[p] = bias + w0*x0[p]
			}
		}
	case 2:
		x0, x1 := x[0][:n], x[1][:n]
		for j := range z {
			row, w, bias := z[j][:n], weights[j][:2], biasOf(b, j)
			w0, w1 := w[0], w[1]
			for p := range row {
				row[p] = bias + w0*x0[p] + w1*x1[p]
			}
		}
	case 3:
		x0, x1, x2 := x[0][:n], x[1][:n], x[2][:n]
		for j := range z {
			row, w, bias := z[j][:n], weights[j][:3], biasOf(b, j)
			w0, w1, w2 := w[0], w[1], w[2]
			for p := range row {
				row[p] = bias + w0*x0[p] + w1*x1[p] + w2*x2[p]
			}
		}
	case 4:
		x0, x1, x2, x3 := x[0][:n], x[1][:n], x[2][:n], x[3][:n]
		for j := range z {
			row, w, bias := z[j][:n], weights[j][:4], biasOf(b, j)
			w0, w1, w2, w3 := w[0], w[1], w[2], w[3]
			for p := range row {
				row[p] = bias + ((w0*x0[p] + w1*x1[p]) + (w2*x2[p] + w3*x3[p]))
			}
		}
	case 5:
		x0, x1, x2, x3, x4 := x[0][:n], x[1][:n], x[2][:n], x[3][:n], x[4][:n]
		for j := range z {
			row, w, bias := z[j][:n], weights[j][:5], biasOf(b, j)
			w0, w1, w2, w3, w4 := w[0], w[1], w[2], w[3], w[4]
			for p := range row {
				row[p] = bias + ((w0*x0[p] + w1*x1[p]) + (w2*x2[p] + w3*x3[p])) + w4*x4[p]
			}
		}
	case 6:
		x0, x1, x2, x3, x4, x5 := x[0][:n], x[1][:n], x[2][:n], x[3][:n], x[4][:n], x[5][:n]
		for j := range z {
			row, w, bias := z[j][:n], weights[j][:6], biasOf(b, j)
			w0, w1, w2, w3, w4, w5 := w[0], w[1], w[2], w[3], w[4], w[5]
			for p := range row {
				row[p] = bias + ((w0*x0[p] + w1*x1[p]) + (w2*x2[p] + w3*x3[p])) + w4*x4[p] + w5*x5[p]
			}
		}
	case 7:
		x0, x1, x2, x3, x4, x5, x6 := x[0][:n], x[1][:n], x[2][:n], x[3][:n], x[4][:n], x[5][:n], x[6][:n]
		for j := range z {
			row, w, bias := z[j][:n], weights[j][:7], biasOf(b, j)
			w0, w1, w2, w3, w4, w5, w6 := w[0], w[1], w[2], w[3], w[4], w[5], w[6]
			for p := range row {
				row[p] = bias + ((w0*x0[p] + w1*x1[p]) + (w2*x2[p] + w3*x3[p])) + w4*x4[p] + w5*x5[p] + w6*x6[p]
			}
		}
	default:
		x0, x1, x2, x3, x4, x5, x6, x7 := x[0][:n], x[1][:n], x[2][:n], x[3][:n], x[4][:n], x[5][:n], x[6][:n], x[7][:n]
		for j := range z {
			row, w, bias := z[j][:n], weights[j][:8], biasOf(b, j)
			w0, w1, w2, w3, w4, w5, w6, w7 := w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]
			for p := range row {
				row[p] = bias + ((w0*x0[p] + w1*x1[p]) + (w2*x2[p] + w3*x3[p])) + ((w4*x4[p] + w5*x5[p]) + (w6*x6[p] + w7*x7[p]))
			}
		}
		if len(x) > 8 {
			addRows(z, weights, x, 8)
		}
	}
}

func biasOf(b []float64, j int) float64 {
	if j < len(b) {
		return b[j]
	}
	return 0
}

// addRows goes on with weightedSums from one row of x, for a layer whose weights do not all fit in the registers.
func addRows(z, weights, x [][]float64, from int) {
	for j, row := range z {
		w, x := weights[j][from:], x[from:]
		for ; len(w) >= 4; w, x = w[4:], x[4:] {
			for p := range row {
				row[p] += (w[0]*x[0][p] + w[1]*x[1][p]) + (w[2]*x[2][p] + w[3]*x[3][p])
			}
		}
		for i := range w {
			addScaled(row, w[i], x[i])
		}
	}
}

// rowDots sets out = factor·y·xᵀ, which is out[j][i] = factor·Σₚ y[j][p]·x[i][p].
func rowDots(out [][]float64, factor float64, y, x [][]float64) {
	i, n := 0, len(x[0])
	for ; i+4 <= len(x); i += 4 {
		x0, x1, x2, x3 := x[i][:n], x[i+1][:n], x[i+2][:n], x[i+3][:n]
		for j, row := range out {
			var s0, s1, s2, s3 float64
			for p, y := range y[j][:n] {
				s0, s1, s2, s3 = s0+x0[p]*y, s1+x1[p]*y, s2+x2[p]*y, s3+x3[p]*y
			}
			four := row[i : i+4]
			four[0], four[1], four[2], four[3] = factor*s0, factor*s1, factor*s2, factor*s3
		}
	}
	if i+2 <= len(x) {
		x0, x1 := x[i][:n], x[i+1][:n]
		for j, row := range out {
			var s0, s1 float64
			for p, y := range y[j][:n] {
				s0, s1 = s0+x0[p]*y, s1+x1[p]*y
			}
			row[i], row[i+1] = factor*s0, factor*s1
		}
		i += 2
	}
	if i < len(x) {
		for j, row := range out {
			row[i] = factor * dot(x[i], y[j])
		}
	}
}

// rowSums sets out[j] = factor·Σₚ x[j][p], and does nothing if out is empty.
func rowSums(out []float64, factor float64, x [][]float64) {
	j := 0
	for ; j+4 <= len(out); j += 4 {
		n := len(x[j])
		x0, x1, x2, x3 := x[j], x[j+1][:n], x[j+2][:n], x[j+3][:n]
		var s0, s1, s2, s3 float64
		for p := range n {
			s0, s1, s2, s3 = s0+x0[p], s1+x1[p], s2+x2[p], s3+x3[p]
		}
		out[j], out[j+1], out[j+2], out[j+3] = factor*s0, factor*s1, factor*s2, factor*s3
	}
	for ; j < len(out); j++ {
		out[j] = factor * sum(x[j])
	}
}

// transpose sets out = wᵀ, which is out[i][j] = w[j][i].
func transpose(out, w [][]float64) {
	j, n := 0, len(out)
	for ; j+4 <= len(w); j += 4 {
		w0, w1, w2, w3 := w[j][:n], w[j+1][:n], w[j+2][:n], w[j+3][:n]
		for i, row := range out {
			row[j+3], row[j+2], row[j+1], row[j] = w3[i], w2[i], w1[i], w0[i]
		}
	}
	for ; j < len(w); j++ {
		for i, weight := range w[j][:n] {
			out[i][j] = weight
		}
	}
}
