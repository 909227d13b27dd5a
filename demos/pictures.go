package demos

import (
	"regexp"
	"slices"
)

// A picture is named by a hash of its bytes, so its name cannot be guessed before it has been shown.
var pictureName = regexp.MustCompile(`\b[0-9a-f]{32}\.(?:png|jpg)\b`)

// IsPictureName reports whether a stored picture could have that name.
func IsPictureName(name string) bool { return name != "" && pictureName.FindString(name) == name }

// PicturesIn returns the names of the pictures in a lesson's file or in updates, sorted and distinct.
// It reads them as text, so that a scene with a mistake keeps its pictures too.
func PicturesIn(text []byte) (names []string) {
	for _, name := range pictureName.FindAll(text, -1) {
		names = append(names, string(name))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
