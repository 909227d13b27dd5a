package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"iter"
	"maps"
	"math"
	"slices"
)

// colour is a pixel's four bytes.
type colour uint32

func (c colour) rgba() color.RGBA {
	return color.RGBA{uint8(c), uint8(c >> 8), uint8(c >> 16), uint8(c >> 24)}
}

func squaredDistance(a, b color.RGBA) int64 {
	dr, dg, db, da := int64(a.R)-int64(b.R), int64(a.G)-int64(b.G), int64(a.B)-int64(b.B), int64(a.A)-int64(b.A)
	return dr*dr + dg*dg + db*db + da*da
}

// asFlatArt returns text, diagrams and the like with a palette, which makes a PNG of them several times smaller and
// quicker to encode. It returns nil for a photograph, or if so few colours would be seen to change the picture.
func asFlatArt(pixels *image.RGBA, colours int) *image.Paletted {
	const mostColours, fewRuns = 30_000, 50_000
	area := pixels.Rect.Dx() * pixels.Rect.Dy()
	counts, runs := map[colour]int64{}, 0
	for row, height := range bandsOf(pixels) {
		for c, length := range runsOf(row) {
			counts[c] += int64(length * height)
			runs += height
		}
		if len(counts) > mostColours || runs > max(fewRuns, area/3) {
			return nil
		}
	}
	nearest, squaredError := choosePalette(counts, colours)
	if squaredError > int64(area) {
		return nil
	}
	return paint(pixels, nearest)
}

// withColours returns the pixels with a palette, however much that changes them.
func withColours(pixels *image.RGBA, colours int) *image.Paletted {
	counts := map[colour]int64{}
	for row, height := range bandsOf(pixels) {
		for c, length := range runsOf(row) {
			counts[c] += int64(length * height)
		}
	}
	nearest, _ := choosePalette(counts, colours)
	return paint(pixels, nearest)
}

// bandsOf yields each row of pixels once, with the number of times that it repeats. Most of a page's rows do.
func bandsOf(pixels *image.RGBA) iter.Seq2[[]byte, int] {
	rowAt := func(y int) []byte { return pixels.Pix[y*pixels.Stride:][:4*pixels.Rect.Dx()] }
	return func(yield func([]byte, int) bool) {
		for top, end := 0, 0; top < pixels.Rect.Dy(); top = end {
			for end++; end < pixels.Rect.Dy() && bytes.Equal(rowAt(end), rowAt(top)); {
				end++
			}
			if !yield(rowAt(top), end-top) {
				return
			}
		}
	}
}

// runsOf yields each stretch of one colour in a row, with its length.
func runsOf(row []byte) iter.Seq2[colour, int] {
	return func(yield func(colour, int) bool) {
		for start, end := 0, 0; start < len(row); start = end {
			c := binary.LittleEndian.Uint32(row[start:])
			for end += 4; end < len(row) && binary.LittleEndian.Uint32(row[end:]) == c; {
				end += 4
			}
			if !yield(colour(c), (end-start)/4) {
				return
			}
		}
	}
}

// choosePalette maps each colour to the nearest of a few. It takes, again and again, the colour whose pixels are
// worst off, so backgrounds and inks stay exact, and a picture that has few enough colours does not change.
func choosePalette(counts map[colour]int64, most int) (nearest map[colour]colour, squaredError int64) {
	type entry struct {
		rgba            color.RGBA
		nearest         colour
		count, distance int64
	}
	colours := slices.Sorted(maps.Keys(counts))
	entries, worst := make([]entry, len(colours)), 0
	for k, c := range colours {
		entries[k] = entry{rgba: c.rgba(), count: counts[c], distance: math.MaxInt32}
		if entries[k].count > entries[worst].count {
			worst = k
		}
	}
	for range min(most, len(colours)) {
		chosen, rgba, greatest := colours[worst], entries[worst].rgba, int64(0)
		squaredError = 0
		for k := range entries {
			e := &entries[k]
			if distance := squaredDistance(e.rgba, rgba); distance < e.distance {
				e.nearest, e.distance = chosen, distance
			}
			squaredError += e.count * e.distance
			if e.count*e.distance > greatest {
				worst, greatest = k, e.count*e.distance
			}
		}
	}
	nearest = make(map[colour]colour, len(colours))
	for k, c := range colours {
		nearest[c] = entries[k].nearest
	}
	return nearest, squaredError
}

// paint sorts the palette, so that a picture that is read again comes out as the same bytes.
func paint(pixels *image.RGBA, nearest map[colour]colour) *image.Paletted {
	chosen := slices.Compact(slices.Sorted(maps.Values(nearest)))
	painted := image.NewPaletted(pixels.Rect, nil)
	for _, c := range chosen {
		painted.Palette = append(painted.Palette, c.rgba())
	}
	rest := painted.Pix
	for row, height := range bandsOf(pixels) {
		first := rest[:0]
		for c, length := range runsOf(row) {
			index, _ := slices.BinarySearch(chosen, nearest[c])
			for range length {
				first = append(first, uint8(index))
			}
		}
		for range height {
			rest = rest[copy(rest, first):]
		}
	}
	return painted
}
