package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"iter"
)

const storedQuality = 88

func encodePNG(pixels image.Image) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, pixels) // it fails only for an empty picture
	return data.Bytes()
}

func encodeJPEG(pixels image.Image, quality int) []byte {
	var data bytes.Buffer
	_ = jpeg.Encode(&data, pixels, &jpeg.Options{Quality: quality}) // it fails only for a side of 65,536 pixels
	return data.Bytes()
}

// encodings yields the pixels in ever rougher forms, for a screen to get the first that is small enough.
func encodings(pixels *image.RGBA) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		flat := asFlatArt(pixels, 128)
		switch {
		case flat != nil:
			_ = yield(encodePNG(flat)) && yield(encodePNG(withColours(pixels, 16)))
		case !pixels.Opaque():
			_ = yield(encodePNG(pixels)) && yield(encodePNG(withColours(pixels, 64)))
		default:
			_ = yield(encodeJPEG(pixels, 80)) && yield(encodeJPEG(pixels, 62)) && yield(encodeJPEG(pixels, 45))
		}
	}
}
