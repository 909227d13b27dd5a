package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
)

var (
	red   = color.RGBA{255, 0, 0, 255}
	white = color.RGBA{255, 255, 255, 255}
)

// marked is white, with a red quarter at the top left.
func marked(width, height int) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(white), image.Point{}, draw.Src)
	draw.Draw(pixels, image.Rect(0, 0, width/2, height/2), image.NewUniform(red), image.Point{}, draw.Src)
	return pixels
}

// grainy stands for a photograph: it has no flat areas and very many colours.
func grainy(width, height int) *image.RGBA {
	pixels, random := image.NewRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(1, 2))
	for y := range height {
		for x := range width {
			pixels.SetRGBA(x, y, color.RGBA{uint8(40 + x%100 + random.IntN(60)), uint8(40 + y%100 + random.IntN(60)), uint8(90 + random.IntN(60)), 255})
		}
	}
	return pixels
}

func mustRead(t *testing.T, file []byte) (Picture, *image.RGBA) {
	t.Helper()
	picture, err := Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	pixels := mustDecode(t, picture.Data)
	if !demos.IsPictureName(picture.Name) || pixels.Rect.Size() != image.Pt(picture.Width, picture.Height) {
		t.Fatalf("%s says that it is %d×%d, and is %v", picture.Name, picture.Width, picture.Height, pixels.Rect)
	}
	return picture, pixels
}

func mustDecode(t *testing.T, data []byte) *image.RGBA {
	t.Helper()
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return toRGBA(decoded)
}

func TestEachKindOfPictureGetsTheFormatThatSuitsIt(t *testing.T) {
	var animation bytes.Buffer
	if err := gif.Encode(&animation, marked(8, 8), nil); err != nil {
		t.Fatal(err)
	}
	cutOut := grainy(300, 200)
	cutOut.SetRGBA(0, 0, color.RGBA{})
	const clearWebP = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"
	for name, c := range map[string]struct {
		file      []byte
		extension string
		size      image.Point
	}{
		"a wide diagram":         {encodePNG(marked(4000, 100)), ".png", image.Pt(1920, 48)},
		"a tall hairline":        {encodePNG(marked(1, 5000)), ".png", image.Pt(1, 1920)},
		"a photograph in a PNG":  {encodePNG(grainy(300, 200)), ".jpg", image.Pt(300, 200)},
		"a cut-out photograph":   {encodePNG(cutOut), ".png", image.Pt(300, 200)},
		"a GIF":                  {animation.Bytes(), ".png", image.Pt(8, 8)},
		"a WebP":                 {[]byte(clearWebP), ".png", image.Pt(1, 1)},
		"a PNG with a stowaway":  {append(encodePNG(marked(8, 8)), "<script>"...), ".png", image.Pt(8, 8)},
		"a JPEG of a screenshot": {encodeJPEG(marked(32, 16), 90), ".jpg", image.Pt(32, 16)},
	} {
		picture, pixels := mustRead(t, c.file)
		if !strings.HasSuffix(picture.Name, c.extension) || pixels.Rect.Size() != c.size || bytes.Contains(picture.Data, []byte("<script>")) {
			t.Errorf("%s became %s, of %v", name, picture.Name, pixels.Rect)
		}
	}
}

func TestAPhotographIsTurnedUprightAndLosesItsMetadata(t *testing.T) {
	plain := encodeJPEG(marked(64, 32), 90)
	// These are the quarters in which the top left of the stored pixels belongs.
	corners := []image.Point{1: {0, 0}, 2: {1, 0}, 3: {1, 1}, 4: {0, 1}, 5: {0, 0}, 6: {1, 0}, 7: {1, 1}, 8: {0, 1}}
	for orientation := 1; orientation <= 8; orientation++ {
		exif := "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(orientation)) + "\x00\x00 51.5N"
		picture, pixels := mustRead(t, slices.Concat(plain[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, []byte(exif), plain[2:]))
		corner := pixels.RGBAAt(corners[orientation].X*(picture.Width-1), corners[orientation].Y*(picture.Height-1))
		if squaredDistance(corner, red) > 100 || picture.Height > picture.Width != (orientation >= 5) || bytes.Contains(picture.Data, []byte("51.5N")) {
			t.Errorf("orientation %d gave %v, with %v where red belongs", orientation, pixels.Rect, corner)
		}
	}
}

func TestAStoredPictureSurvivesBeingReadAgain(t *testing.T) {
	art := marked(600, 400)
	draw.Draw(art, image.Rect(500, 300, 530, 330), grainy(30, 30), image.Point{}, draw.Src) // more colours than a palette has
	first := New(art)
	again, pixels := mustRead(t, first.Data)
	if again.Name != first.Name || pixels.RGBAAt(0, 0) != red || pixels.RGBAAt(599, 0) != white {
		t.Errorf("%s became %s, with %v and %v", first.Name, again.Name, pixels.RGBAAt(0, 0), pixels.RGBAAt(599, 0))
	}

	photo := New(grainy(320, 208))
	before := mustDecode(t, photo.Data)
	_, after := mustRead(t, photo.Data)
	var squaredError int64
	for at := range 320 * 208 {
		squaredError += squaredDistance(before.RGBAAt(at%320, at/320), after.RGBAAt(at%320, at/320))
	}
	if squaredError > 320*208 {
		t.Errorf("the photograph changed by a mean squared error of %d", squaredError/(320*208))
	}
}

func TestABadPictureIsRefusedWithItsCause(t *testing.T) {
	small := encodePNG(marked(40, 40))
	huge := slices.Clone(small)
	binary.BigEndian.PutUint32(huge[16:], 30_000)
	binary.BigEndian.PutUint32(huge[20:], 20_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for want, file := range map[string]string{
		"30000 × 20000": string(huge),
		"damaged":       string(small[:len(small)-30]),
		"25 MB":         string(small) + strings.Repeat(" ", MaxBytes),
		"HEIC":          "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic",
		"SVG":           `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>`,
		"a PDF":         "%PDF-1.7",
		"empty":         "",
		"not a picture": "x,y\n1,2\n",
	} {
		if _, err := Read(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which does not say %q", err, want)
		}
	}
}

func TestAPhoneGetsASmallCopy(t *testing.T) {
	for asked, want := range map[int]int{0: 1920, 200: 360, 750: 720, 800: 1080, 1170: 1080, 1366: 1440, 3840: 1920} {
		if got := WidthFor(asked); got != want {
			t.Errorf("asking for %d gave %d, not %d", asked, got, want)
		}
	}
	photo := New(grainy(1200, 675))
	copied, err := Scale(photo.Data, phoneWidth)
	if err != nil || len(copied) > phoneBytes || mustDecode(t, copied).Rect.Dx() < 720 {
		t.Errorf("%d bytes became %d, with the error %v", len(photo.Data), len(copied), err)
	}
	if whole, _ := Scale(photo.Data, MaxSide); !bytes.Equal(whole, photo.Data) {
		t.Error("a projector did not get the stored picture")
	}
}

func TestShrinkingAveragesTheAreaCovered(t *testing.T) {
	stripes := image.NewGray(image.Rect(5, 5, 8, 7))
	copy(stripes.Pix, []byte{0, 90, 240, 0, 90, 120})
	if got, want := shrink(stripes, image.Pt(2, 1)).Pix, []byte{30, 30, 30, 255, 150, 150, 150, 255}; !bytes.Equal(got, want) {
		t.Errorf("got %v, not %v", got, want)
	}
}
