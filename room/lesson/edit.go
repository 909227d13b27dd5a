package lesson

import (
	"cmp"
	"reflect"

	"github.com/chalknet/chalknet/demos"
)

// Match returns, for each scene of an edited lesson, the number that it had before, or 0 for a new one. Scenes
// with no ids are known by what is written in them. A scene that now begins differently counts as new.
// The current scene is the exception: it goes where movedTo says, or with 0 stays at its number if nothing else fits.
func Match(before, after *demos.Lesson, current, movedTo int) []int {
	was, isTaken := make([]int, len(after.Parts)), map[int]bool{}
	upgradedIDs := make([]string, len(before.Parts)) // those that the editor gives to scenes that have none
	for k := range upgradedIDs {
		upgradedIDs[k] = demos.UpgradedID(k + 1)
	}
	for _, belongs := range []func(old, edited int) bool{
		func(old, edited int) bool { return old == current && edited == movedTo },
		func(old, edited int) bool {
			a, b := before.Parts[old-1], after.Parts[edited-1]
			isSame := b.ID != "" && b.ID == cmp.Or(a.ID, upgradedIDs[old-1])
			// A mistake is often a half-typed edit, which must not cost a scene its state.
			return isSame && (old == current || a.Problem != nil || b.Problem != nil || BeginsAlike(a, b))
		},
		func(old, edited int) bool {
			return old == edited && isUnchanged(before.Parts[old-1], after.Parts[edited-1])
		},
		func(old, edited int) bool { return isUnchanged(before.Parts[old-1], after.Parts[edited-1]) },
		func(old, edited int) bool {
			isNamed := before.Parts[old-1].ID != "" && after.Parts[edited-1].ID != ""
			return old == edited && !isNamed && (old == current || BeginsAlike(before.Parts[old-1], after.Parts[edited-1]))
		},
	} {
		for edited := 1; edited <= len(after.Parts); edited++ {
			for old := 1; old <= len(before.Parts) && was[edited-1] == 0; old++ {
				if !isTaken[old] && belongs(old, edited) {
					was[edited-1], isTaken[old] = old, true
				}
			}
		}
	}
	return was
}

// isUnchanged compares what the scenes mean, since an editor may write the same keys in another order.
// The titles go first, which spares most pairs a comparison of their points.
func isUnchanged(a, b demos.Part) bool {
	return a.ID == b.ID && a.Title == b.Title && reflect.DeepEqual(a, b)
}

// BeginsAlike reports whether two scenes start with the same lab.
func BeginsAlike(a, b demos.Part) bool {
	return a.HasLab() == b.HasLab() && reflect.DeepEqual([]any{a.Scene, a.Settings, a.Opening}, []any{b.Scene, b.Settings, b.Opening})
}
