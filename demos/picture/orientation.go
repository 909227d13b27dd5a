package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// jpegHeader is what image/jpeg does not tell.
type jpegHeader struct {
	isBaseline  bool
	orientation int // as EXIF numbers it, from 1 to 8, or 0 if the file does not say
}

func readJPEGHeader(data []byte) (header jpegHeader) {
	const baseline, extended, progressive, app1 = 0xc0, 0xc1, 0xc2, 0xe1
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xff; {
		marker, end := rest[1], 2+int(binary.BigEndian.Uint16(rest[2:]))
		if marker == baseline || marker == extended || marker == progressive || end < 4 || end > len(rest) {
			header.isBaseline = marker == baseline || marker == extended
			break
		}
		if tiff, isEXIF := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); isEXIF && marker == app1 {
			header.orientation = orientationIn(tiff)
		}
		rest = rest[end:]
	}
	return header
}

// orientationIn looks for the orientation in the first directory of EXIF data.
func orientationIn(tiff []byte) int {
	const orientationTag, entryBytes = 0x0112, 12
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[directory+2:]
	for count := order.Uint16(tiff[directory:]); count > 0 && len(entries) >= entryBytes; count-- {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entryBytes:]
	}
	return 0
}

// upright turns and mirrors a photograph as its orientation says, since that note is dropped with the rest.
func upright(photo image.Image, orientation int) image.Image {
	if orientation < 2 || orientation > 8 {
		return photo
	}
	from := toRGBA(photo)
	size := from.Rect.Size()
	isTransposed := orientation >= 5
	if isTransposed {
		size.X, size.Y = size.Y, size.X
	}
	mirrorsX := orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7
	mirrorsY := orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8
	to := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			at := image.Pt(x, y)
			if mirrorsX {
				at.X = size.X - 1 - x
			}
			if mirrorsY {
				at.Y = size.Y - 1 - y
			}
			if isTransposed {
				at.X, at.Y = at.Y, at.X
			}
			to.SetRGBA(x, y, from.RGBAAt(at.X, at.Y))
		}
	}
	return to
}
