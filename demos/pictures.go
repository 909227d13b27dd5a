package demos

import (
	"bytes"
	"regexp"
	"slices"
)

// A picture is named by a hash of its bytes, so its name cannot be guessed before it has been shown.
var pictureName = regexp.MustCompile(`\b[0-9a-f]{32}\.(?:png|jpg)\b`)

const pictureNameBytes = 32 + len(".png")

// IsPictureName reports whether a stored picture could have that name.
func IsPictureName(name string) bool { return name != "" && pictureName.FindString(name) == name }

// PicturesIn returns the names of the pictures in a lesson's file or in updates, sorted and distinct.
// It reads them as text, so that a scene with a mistake keeps its pictures too.
func PicturesIn(text []byte) (names []string) {
	// The pattern takes 40 ms for a megabyte, so it is tried only around an extension, with a byte to spare on each side.
	for _, extension := range [][]byte{[]byte(".png"), []byte(".jpg")} {
		for end := 0; ; {
			skipped := bytes.Index(text[end:], extension)
			if skipped < 0 {
				break
			}
			end += skipped + len(extension)
			if name := pictureName.Find(text[max(end-pictureNameBytes-1, 0):min(end+1, len(text))]); name != nil {
				names = append(names, string(name))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
