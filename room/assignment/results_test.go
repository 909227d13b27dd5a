package assignment_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/sqlite"
)

// BenchmarkResults reads a full assignment of 30 scenes, in which everyone has answered everything.
func BenchmarkResults(b *testing.B) {
	ctx := b.Context()
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	store, err := sqlite.Open(ctx, filepath.Join(b.TempDir(), "rooms.db"))
	check(err)
	defer store.Close()
	lesson, err := demos.BuiltInLesson("downhill")
	check(err)
	list := assignment.NewList(store)
	a, err := list.Create(ctx, account.Ownership{}, lesson, assignment.Change{}, "")
	check(err)
	progress := protocol.Progress{Scenes: slices.Repeat([]protocol.SceneProgress{{Seen: true, Question: protocol.Right}}, len(lesson.Parts))}
	for seat := range protocol.MaxAssignmentStudents {
		row, err := list.Row(a.ID, assignment.Student{Seat: seat + 1, Alias: "Amber Aspen", RoomCode: "CDFHJKMNPR", Progress: progress})
		check(err)
		check(store.SwapDocument(ctx, row.Key, nil, row.Data))
	}
	_, err = list.Results(ctx, a)
	check(err)
	b.Run("first look", func(b *testing.B) {
		for b.Loop() {
			_, err := assignment.NewList(store).Results(ctx, a)
			check(err)
		}
	})
	b.Run("later look", func(b *testing.B) {
		for b.Loop() {
			_, err := list.Results(ctx, a)
			check(err)
		}
	})
}
