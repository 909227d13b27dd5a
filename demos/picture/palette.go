package picture

import (
	"encoding/binary"
	"image"
	"image/color"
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
	isFlat := eachRun(pixels, func(c colour, _, length int) bool {
		counts[c] += int64(length)
		runs++
		return len(counts) <= mostColours && runs <= max(fewRuns, area/3)
	})
	if !isFlat {
		return nil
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
	eachRun(pixels, func(c colour, _, length int) bool {
		counts[c] += int64(length)
		return true
	})
	nearest, _ := choosePalette(counts, colours)
	return paint(pixels, nearest)
}

// eachRun visits each stretch of one colour in a row, and reports whether visit let it reach the end.
func eachRun(pixels *image.RGBA, visit func(c colour, start, length int) bool) bool {
	width := pixels.Rect.Dx()
	for y := range pixels.Rect.Dy() {
		row := pixels.Pix[y*pixels.Stride:][:4*width]
		for start, end := 0, 0; start < width; start = end {
			c := binary.LittleEndian.Uint32(row[4*start:])
			for end++; end < width && binary.LittleEndian.Uint32(row[4*end:]) == c; {
				end++
			}
			if !visit(colour(c), y*width+start, end-start) {
				return false
			}
		}
	}
	return true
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
	eachRun(pixels, func(c colour, start, length int) bool {
		index, _ := slices.BinarySearch(chosen, nearest[c])
		run := painted.Pix[start:][:length]
		for k := range run {
			run[k] = uint8(index)
		}
		return true
	})
	return painted
}
