package demos

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyWholeNamesCountAsPictures(t *testing.T) {
	hash := func(digit string) string { return strings.Repeat(digit, 32) }
	text := hash("b") + ".png a.png.jpg x" + hash("c") + ".png " + hash("d") + ".pngs (" + hash("b") + ".png)" + hash("a") + ".jpg"
	if got, want := PicturesIn([]byte(text)), []string{hash("a") + ".jpg", hash("b") + ".png"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
