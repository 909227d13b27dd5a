package picture

import (
	"bytes"
	"image"
	"image/draw"
	"slices"
)

// The widths that are served are few, so that a whole class shares each copy.
var widths = []int{360, 720, phoneWidth, 1440, MaxSide}

// A picture for a phone is made to fit in phoneBytes, because 300 of them fetch it at once over one network.
const (
	phoneWidth = 1080
	phoneBytes = 100_000
)

// scaling bounds memory apart from uploads, so that a class never waits behind a large photograph.
var scaling = make(chan struct{}, 2)

// WidthFor returns the width to serve to a screen that asks for so many pixels. Zero asks for the whole picture.
func WidthFor(asked int) int {
	// A tenth too few pixels cannot be seen on the dense screens that ask for odd widths.
	k := slices.IndexFunc(widths, func(width int) bool { return asked <= width+width/10 })
	if asked <= 0 || k < 0 {
		return MaxSide
	}
	return widths[k]
}

// Scale returns a stored picture's data at no more than that width. The result is a PNG or a JPEG,
// not always the same as the picture itself, so its type must be read from its first bytes.
func Scale(data []byte, width int) ([]byte, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	fits := func(encoded []byte) bool { return width > phoneWidth || len(encoded) <= phoneBytes }
	if config.Width <= width && fits(data) {
		return data, nil
	}
	scaling <- struct{}{}
	defer func() { <-scaling }()
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	smallest, size := data, decoded.Bounds().Size()
	// Quality gives way first, and then size.
	for _, percent := range []int{100, 80, 64, 50, 35} {
		for encoded := range encodings(shrink(decoded, scaled(size, min(width, size.X)*percent, size.X*100))) {
			if len(encoded) < len(smallest) {
				smallest = encoded
			}
			if fits(smallest) {
				return smallest, nil
			}
		}
	}
	return smallest, nil
}

// scaled multiplies a size by a fraction.
func scaled(size image.Point, over, under int) image.Point {
	side := func(length int) int { return max(1, (length*over+under/2)/under) }
	return image.Pt(side(size.X), side(size.Y))
}

// toRGBA returns the pixels with their corner at the origin.
func toRGBA(from image.Image) *image.RGBA {
	if pixels, isRGBA := from.(*image.RGBA); isRGBA && pixels.Rect.Min == (image.Point{}) {
		return pixels
	}
	pixels := image.NewRGBA(image.Rectangle{Max: from.Bounds().Size()})
	read := rowsOf(from)
	for y := range pixels.Rect.Dy() {
		read(pixels.Pix[y*pixels.Stride:][:pixels.Stride], y)
	}
	return pixels
}

// rowsOf returns a way to read a picture's rows as RGBA, counting from 0.
func rowsOf(from image.Image) func(row []byte, y int) {
	bounds := from.Bounds()
	flat, isFlat := from.(*image.Paletted)
	if !isFlat {
		return func(row []byte, y int) {
			to := &image.RGBA{Pix: row, Stride: len(row), Rect: image.Rect(0, 0, bounds.Dx(), 1)}
			draw.Draw(to, to.Rect, from, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		}
	}
	// Most stored pages have a palette, whose colours image/draw would convert again for every pixel.
	var inks [256][4]byte
	for k, ink := range flat.Palette {
		r, g, b, a := ink.RGBA()
		inks[k] = [4]byte{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
	}
	return func(row []byte, y int) {
		for x, index := range flat.Pix[y*flat.Stride:][:bounds.Dx()] {
			*(*[4]byte)(row[4*x:]) = inks[index]
		}
	}
}

// shrink makes each new pixel the average of the area that it covers. It works a row at a time, where
// golang.org/x/image/draw would hold 370 MB more for a phone's photograph.
func shrink(from image.Image, size image.Point) *image.RGBA {
	bounds := from.Bounds()
	if bounds.Size() == size {
		return toRGBA(from)
	}
	to := image.NewRGBA(image.Rectangle{Max: size})
	row, read := make([]byte, 4*bounds.Dx()), rowsOf(from)
	// The shares are whole numbers, so that every processor gets the same pixels, and so the same name.
	across, area := shares(bounds.Dx(), size.X), uint64(bounds.Dx())*uint64(bounds.Dy())
	sums, drawn := make([]uint32, len(row)), -1
	for y, down := range shares(bounds.Dy(), size.Y) {
		clear(sums)
		for _, source := range down {
			if source.at != drawn {
				drawn = source.at
				read(row, drawn)
			}
			for k, value := range row {
				sums[k] += uint32(value) * source.weight
			}
		}
		for x, sources := range across {
			r, g, b, a := area/2, area/2, area/2, area/2
			for _, source := range sources {
				sum, weight := sums[4*source.at:][:4], uint64(source.weight)
				r, g, b, a = r+uint64(sum[0])*weight, g+uint64(sum[1])*weight, b+uint64(sum[2])*weight, a+uint64(sum[3])*weight
			}
			pixel := to.Pix[y*to.Stride+4*x:][:4]
			pixel[0], pixel[1], pixel[2], pixel[3] = uint8(r/area), uint8(g/area), uint8(b/area), uint8(a/area)
		}
	}
	return to
}

// share is how much an old pixel gives to a new one.
type share struct {
	at     int
	weight uint32
}

// shares lists the old pixels that each new one covers along one side. Each list's weights add up to from.
func shares(from, to int) [][]share {
	lists := make([][]share, to)
	for k := range lists {
		start, end := k*from, (k+1)*from
		for at := start / to; at*to < end; at++ {
			lists[k] = append(lists[k], share{at, uint32(min(end, (at+1)*to) - max(start, at*to))})
		}
	}
	return lists
}
