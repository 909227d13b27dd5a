package lesson

import (
	"reflect"

	"github.com/chalknet/chalknet/demos"
)

// Match returns, for each scene of an edited lesson, the number that it had before, or 0 for a new one.
// A file gives its scenes no ids, so this goes by what is written in them. The editor says only where the
// current one has gone, and either number may be 0. A scene that now begins differently counts as new.
func Match(before, after *demos.Lesson, current, movedTo int) []int {
	was, isTaken := make([]int, len(after.Parts)), map[int]bool{}
	pair := func(old, edited int) { was[edited-1], isTaken[old] = old, true }
	if current > 0 && movedTo > 0 {
		pair(current, movedTo)
	}
	for _, belongs := range []func(old, edited int) bool{
		func(old, edited int) bool {
			return old == edited && isUnchanged(before.Parts[old-1], after.Parts[edited-1])
		},
		func(old, edited int) bool { return isUnchanged(before.Parts[old-1], after.Parts[edited-1]) },
		func(old, edited int) bool {
			return old == edited && beginsAlike(before.Parts[old-1], after.Parts[edited-1])
		},
	} {
		for edited := 1; edited <= len(after.Parts); edited++ {
			for old := 1; old <= len(before.Parts) && was[edited-1] == 0; old++ {
				if !isTaken[old] && belongs(old, edited) {
					pair(old, edited)
				}
			}
		}
	}
	return was
}

// isUnchanged compares what the scenes mean, since an editor may write the same keys in another order.
func isUnchanged(a, b demos.Part) bool {
	a.Text, b.Text = nil, nil
	return a.Title == b.Title && reflect.DeepEqual(a, b)
}

func beginsAlike(a, b demos.Part) bool {
	return reflect.DeepEqual([]any{a.Scene, a.Settings, a.Rules}, []any{b.Scene, b.Settings, b.Rules})
}
