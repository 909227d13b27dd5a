// Package picture makes the pictures that a lesson stores and that screens fetch. Each one is decoded and
// encoded afresh, so nothing of an uploaded file is served but its pixels.
package picture

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"image"
	_ "image/gif" // so that image.Decode knows the format
	"io"

	_ "golang.org/x/image/webp" // so that image.Decode knows the format
	"golang.org/x/sync/semaphore"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// The limits of a picture.
const (
	MaxBytes = 25 << 20
	// MaxSide is the most pixels that a stored picture has across or down.
	MaxSide = 1920
	// MaxStoredBytes lets a recording carry a picture on one line.
	MaxStoredBytes = 3_000_000

	maxPhotoPixels = 50_000_000 // a phone's camera takes 48 million
	maxOtherPixels = 25_000_000
	maxUploadSide  = 1 << 16 // scaling holds a few numbers for each row and column
)

// Uploads that are being decoded may take this much memory between them, and the rest wait.
const decodingBytes = 400 << 20

var decoding = semaphore.NewWeighted(decodingBytes)

// Picture is a PNG or a JPEG that is ready to store.
type Picture struct {
	Name          string // 32 hex digits of the SHA-256 of Data, and an extension
	Data          []byte
	Width, Height int
}

// Read makes a picture of a PNG, JPEG, GIF or WebP file. The same file always gives the same picture.
// An error is the reader's own, or else an *i18n.Message that tells the teacher what to do.
func Read(r io.Reader) (Picture, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return Picture{}, err
	} else if len(data) > MaxBytes {
		return Picture{}, i18n.New("picture.tooLarge", "megabytes", MaxBytes>>20)
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return Picture{}, explainFormat(data)
	} else if err != nil || config.Width < 1 || config.Height < 1 {
		return Picture{}, i18n.New("picture.damaged")
	}

	// A progressive JPEG holds all its coefficients while it is decoded, and a PNG may have 16 bits a channel.
	var header jpegHeader
	mostPixels, bytesPerPixel := int64(maxOtherPixels), int64(16)
	if format == "jpeg" {
		if header = readJPEGHeader(data); header.isBaseline {
			mostPixels, bytesPerPixel = maxPhotoPixels, 8
		}
	}
	pixels := int64(config.Width) * int64(config.Height)
	if pixels > mostPixels {
		return Picture{}, i18n.New("picture.tooManyPixels", "width", config.Width, "height", config.Height, "megapixels", mostPixels/1e6)
	} else if max(config.Width, config.Height) > maxUploadSide {
		return Picture{}, i18n.New("picture.tooLong", "most", maxUploadSide)
	}
	_ = decoding.Acquire(context.Background(), pixels*bytesPerPixel) // only a cancelled context fails
	defer decoding.Release(pixels * bytesPerPixel)

	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil || decoded.Bounds().Empty() {
		return Picture{}, i18n.New("picture.damaged")
	}
	size := decoded.Bounds().Size()
	if longest := max(size.X, size.Y); longest > MaxSide {
		decoded = shrink(decoded, scaled(size, MaxSide, longest))
	}
	if format == "jpeg" {
		// A JPEG that needs no change keeps its own colour space, so one of ours loses next to nothing.
		decoded = upright(decoded, header.orientation)
		return store(decoded, encodeJPEG(decoded, storedQuality)), nil
	}
	return New(toRGBA(decoded)), nil
}

// New encodes pixels: flat art and anything transparent as a PNG, and a photograph as a JPEG.
func New(pixels *image.RGBA) Picture {
	if flat := asFlatArt(pixels, 256); flat != nil {
		return store(pixels, encodePNG(flat))
	} else if !pixels.Opaque() {
		return store(pixels, encodePNG(pixels))
	}
	return store(pixels, encodeJPEG(pixels, storedQuality))
}

// store names the encoded pixels, after encoding them more roughly if they are too large to store.
func store(pixels image.Image, data []byte) Picture {
	if len(data) > MaxStoredBytes {
		for data = range encodings(toRGBA(pixels)) {
			if len(data) <= MaxStoredBytes {
				break // even noise fits in the last of them
			}
		}
	}
	size := pixels.Bounds().Size()
	hash, extension := sha256.Sum256(data), ".jpg"
	if bytes.HasPrefix(data, []byte("\x89PNG")) {
		extension = ".png"
	}
	return Picture{hex.EncodeToString(hash[:16]) + extension, data, size.X, size.Y}
}

// explainFormat says what to do with a file that is of no format that can be decoded.
func explainFormat(data []byte) error {
	start := data[:min(len(data), 1024)]
	switch {
	case len(data) == 0:
		return i18n.New("picture.empty")
	case len(start) > 8 && string(start[4:8]) == "ftyp" && bytes.Contains(start, []byte("mif1")):
		return i18n.New("picture.heic")
	case bytes.Contains(start, []byte("<svg")):
		return i18n.New("picture.svg")
	case bytes.HasPrefix(start, []byte("%PDF-")):
		return i18n.New("picture.pdf")
	}
	return i18n.New("picture.unknownFormat")
}
