package registry_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/jetstream"
	"github.com/chalknet/chalknet/room/jetstream/localnats"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

// conformance is what every store must do. Each starts with one room, at its first entry.
var conformance = map[string]func(trial, registry.Store, registry.Listing){
	"a room is found by each of its keys, and by nothing else": findsByKeys,
	"one of many appends at a position wins":                   letsOneAppendWin,
	"a journal that has been overtaken writes nothing":         fencesTheOvertaken,
	"entries of any size load from the last checkpoint":        loadsFromCheckpoints,
	"a recording is whole while it is being written":           readsWhileWriting,
	"a listing sums its entries up":                            sumsEntriesUp,
	"an upload is stored whole or not at all":                  importsWhole,
	"a deleted room is gone, and cannot be written":            deletes,
	"the students' link stands where the class last ended":     stopsTheStudentsLink,
	"a download shows nothing of a recording that is deleted":  forgetsDeletedPages,
	"a copy keeps the students' link and its end, if repeated": copiesTheStudentsLink,
	"discarding spares the updates around it, and the journal": discardsUpdates,
	"cuts leave every other moment as it was, on every node":   cutsUploads,
	"sound and captions go with a cut, and with a copy":        keepsSound,
	"sound that arrives during a cut does not start it again":  cutsThroughUploads,
	"a download reads each segment once, and skips a lost one": downloadsSound,
	"an upload loses the pictures that only a cut showed":      releasesCutPictures,
	"a room is cut while it runs, and after it has ended":      cutsRooms,
	"a long recording can be read from anywhere":               readsFromAnywhere,
	"a lesson replaces the one that it was edited from":        keepsLessons,
	"a lesson keeps its id, and one of many edits wins":        keepsIDsThroughEdits,
	"an attachment stays as long as it has a user":             keepsAttachmentsForTheirUsers,
	"an attachment outlasts a release that races its new use":  losesNoAttachmentToARelease,
	"a backup and its copy keep pictures and ids":              copiesPictures,
	"one of many swaps of a document wins":                     swapsDocuments,
	"a room with no recording keeps only what a restart needs": dropsUpdates,
	"an assignment seats each device once, up to its limit":    seatsStudents,
	"an enrolment that breaks off leaves nothing":              leavesNoHalfEnrolment,
	"homework is copied whole, and deleted whole":              copiesAndDeletesHomework,
	"a course is seen from any node, and deleted whole":        viewsAndDeletesCourses,
	"a copy keeps owners, teachers and courses":                copiesTheDepartment,
	"late news of a copy's edit moves no room onto that copy":  ignoresLateNewsOfACopy,
	"rooms on any node follow the last edit of their lesson":   roomsFollowEdits,
	"staff are revoked on any node, without loading the room":  revokesStaff,
	"work is handed over whole, even after a failure":          handsOverWork,
	"nothing is left behind in a course that changes hands":    handsOverCoursesWhole,
	"a ticket or a nonce works once, on any node":              signsInOnAnyNode,
	"rooms follow the lessons that the host has inherited":     teachesInheritedLessons,
	"a copy keeps a lesson whose id another teacher has":       copiesLessonsWhoseIDsAreTaken,
	"staff are revoked singly, or all but one, and stay so":    revokesAssistants,
	"staff can shut out students who are not from the LMS":     admitsOnlyLearners,
}

func TestSQLiteConforms(t *testing.T) {
	conform(t, func(t *testing.T) registry.Store {
		t.Helper()
		store := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "rooms.db")))
		t.Cleanup(func() { must(0, store.Close()) })
		return store
	})
}

func TestJetStreamConforms(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out slow tests")
	}
	servers := must(localnats.Start(t.Context(), t.TempDir(), 3, ""))
	defer servers.Kill()
	options := jetstream.Options{URL: servers.URL(), Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
	store, other := must(jetstream.Open(t.Context(), options)), must(jetstream.Open(t.Context(), options))
	defer store.Close()
	defer other.Close()
	t.Run("a room has one lease, until that is released or the room is deleted", func(t *testing.T) {
		givesEachRoomOneLease(t, [2]registry.Cluster{store, other})
	})
	admin := must(nats.Connect(servers.URL()))
	defer admin.Close()
	conform(t, func(*testing.T) registry.Store {
		must(0, must(admin.JetStream()).PurgeStream("CHALKNET"))
		return store
	})
}

func conform(t *testing.T, emptyStore func(*testing.T) registry.Store) {
	t.Helper()
	for name, test := range conformance {
		t.Run(name, func(t *testing.T) {
			store, listing := emptyStore(t), listingWith("CDFHJK", "replay")
			must(0, store.Create(t.Context(), listing, entry(1, 0)))
			test(trial{t}, store, listing)
		})
	}
}

func listingWith(code, replayKey string) registry.Listing {
	return registry.Listing{
		ID: uuid.New(), Code: code, JoinKey: "join", Created: time.UnixMilli(1e12),
		Seq: 1, ReplayKey: replayKey,
	}
}

func update(seq uint64, padding int) protocol.Update {
	return protocol.Update{Seq: seq, Bookmarks: []string{strings.Repeat("x", padding)}}
}

// entry holds the one update that has its position as its seq.
func entry(position uint64, padding int) room.Entry {
	return room.Entry{
		Position: position, Checkpoint: position == 1, Summary: room.Summary{Seq: position},
		Updates: protocol.Line(update(position, padding)), Private: fmt.Appendf(nil, "p%d\n%*s", position, padding, ""),
	}
}

// joined returns what must be kept of entries, however a store joins them.
func joined(entries []room.Entry) (all room.Entry) {
	for _, each := range entries {
		all.Position, all.Checkpoint = each.Position, all.Checkpoint || each.Checkpoint
		all.Updates, all.Private = append(all.Updates, each.Updates...), append(all.Private, each.Private...)
	}
	return all
}

func seqsOf(lines iter.Seq2[[]byte, error]) (seqs []uint64) {
	for line, err := range lines {
		seqs = append(seqs, protocol.SeqOf(must(line, err)))
	}
	return seqs
}

func between(after, until uint64) (seqs []uint64) {
	for seq := after + 1; seq <= until; seq++ {
		seqs = append(seqs, seq)
	}
	return seqs
}

type trial struct{ *testing.T }

func (t trial) same(got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %.300v, want %.300v", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func isMissing[T any](_ T, err error) bool { return errors.Is(err, registry.ErrNotFound) }

func findsByKeys(t trial, store registry.Store, want registry.Listing) {
	ctx, oldCode := t.Context(), want.Code
	t.same(must(store.ByReplayKey(ctx, "replay")), want)
	must(library.Save(ctx, store, account.Scope{}, lessonCalled("Kept", 0))) // so that a wildcard has a lesson to match
	for _, text := range []string{"", "*", ">", "CDFHJK.>", "' OR 1=1 --", "a b\r\n"} {
		t.same(isMissing(store.ByCode(ctx, text)) && isMissing(store.ByReplayKey(ctx, text)) && isMissing(store.LessonFile(ctx, text)), true)
	}
	want.JoinCodes, want.Title, want.ReplayKey = room.JoinCodes{Code: "MNPRTV", JoinKey: "new"}, "Größe\r\nNats-Rollup: all", "renewed"
	must(0, errors.Join(store.Journal(want.ID).SetJoinCodes(ctx, want.JoinCodes), store.Rename(ctx, want.ID, want.Title), store.SetReplayKey(ctx, want.ID, want.ReplayKey)))
	for _, got := range []registry.Listing{must(store.ByID(ctx, want.ID)), must(store.ByCode(ctx, oldCode)), must(store.ByCode(ctx, want.Code)), must(store.ByReplayKey(ctx, "renewed"))} {
		t.same(got, want)
	}
	t.same(errors.Is(store.Create(ctx, listingWith(oldCode, "other"), entry(1, 0)), registry.ErrCodeTaken), true)
	t.same(errors.Is(store.Journal(want.ID).SetJoinCodes(ctx, room.JoinCodes{Code: oldCode}), registry.ErrCodeTaken), true)
	must(0, store.SetReplayKey(ctx, want.ID, ""))
	t.same(isMissing(store.ByReplayKey(ctx, "replay")) && isMissing(store.ByReplayKey(ctx, "renewed")) && isMissing(store.ByReplayKey(ctx, "")), true)
}

func letsOneAppendWin(t trial, store registry.Store, listing registry.Listing) {
	var (
		wins   atomic.Int64
		racing sync.WaitGroup
	)
	for range 10 {
		racing.Go(func() {
			if store.Journal(listing.ID).Append(t.Context(), entry(2, 0)) == nil {
				wins.Add(1)
			}
		})
	}
	racing.Wait()
	if wins.Load() != 1 || store.Journal(listing.ID).Append(t.Context(), entry(4, 0)) == nil {
		t.Errorf("%d appends won, or a gap was accepted", wins.Load())
	}
}

func fencesTheOvertaken(t trial, store registry.Store, listing registry.Listing) {
	stale, fresh := store.Journal(listing.ID), store.Journal(listing.ID)
	must(stale.Load(t.Context()))
	must(fresh.Load(t.Context()))
	must(0, fresh.Append(t.Context(), entry(2, 0)))
	late := entry(2, 5)
	late.Checkpoint, late.Lessons = true, []classroom.LessonSave{lessonCalled("Late", 0)}
	if stale.Append(t.Context(), late) == nil || len(must(store.Lessons(t.Context()))) > 0 {
		t.Error("it wrote")
	}
	t.same(must(fresh.Load(t.Context()))[1].Private, entry(2, 0).Private)
}

func loadsFromCheckpoints(t trial, store registry.Store, listing registry.Listing) {
	journal, kept, lines := store.Journal(listing.ID), []room.Entry{}, entry(1, 0).Updates
	seq := uint64(1)
	for k, each := range []struct {
		updates, padding int
		checkpoint       bool
	}{{3, 10, false}, {1, 700_000, false}, {0, 0, true}, {2, 300_000, true}, {0, 10, false}, {4, 10, false}} {
		next := entry(uint64(k+2), each.padding)
		next.Checkpoint, next.Updates = each.checkpoint, nil
		for range each.updates {
			seq++
			next.Updates = append(next.Updates, protocol.Line(update(seq, each.padding))...)
		}
		next.Summary.Seq, lines = seq, append(lines, next.Updates...)
		if must(0, journal.Append(t.Context(), next)); each.checkpoint {
			kept = nil
		}
		kept = append(kept, next)
	}
	loaded := must(store.Journal(listing.ID).Load(t.Context()))
	t.same(joined(loaded[:1]), joined(kept[:1]))
	t.same(joined(loaded[1:]), joined(kept[1:]))
	var recorded []byte
	for line, err := range store.Updates(t.Context(), listing.ID, 0, seq) {
		recorded = append(recorded, must(line, err)...)
	}
	t.same(bytes.Equal(recorded, lines), true)
	for _, span := range [][2]uint64{{2, 3}, {3, 9}, {5, seq}, {8, 10}, {seq, seq}, {seq + 5, seq}} {
		t.same(seqsOf(store.Updates(t.Context(), listing.ID, span[0], span[1])), between(span[0], span[1]))
	}
}

func readsWhileWriting(t trial, store registry.Store, listing registry.Listing) {
	const last = 150
	var writing sync.WaitGroup
	defer writing.Wait()
	writing.Go(func() {
		journal := store.Journal(listing.ID)
		for position := uint64(2); position <= last; position++ {
			next := entry(position, 100)
			next.Checkpoint = position%7 == 0
			must(0, journal.Append(t.Context(), next))
		}
	})
	for seq, deadline := uint64(0), time.Now().Add(time.Minute); seq < last; {
		if time.Now().After(deadline) {
			t.Fatalf("the listing stays at update %d of %d", seq, last)
		}
		seq = must(store.ByID(t.Context(), listing.ID)).Seq
		t.same(seqsOf(store.Updates(t.Context(), listing.ID, 0, seq)), between(0, seq))
	}
}

func sumsEntriesUp(t trial, store registry.Store, listing registry.Listing) {
	for k, summary := range []room.Summary{{Length: 90, Heads: 30, Scene: "First"}, {Heads: 7, Scene: "Second", Ended: true}, {Ended: true}} {
		next := entry(uint64(k+2), 0)
		summary.Seq = next.Position
		next.Summary, next.Checkpoint, next.Erased = summary, k == 1, people.Erasures{ByRegion: []int{k}, Authors: []int{9}}
		must(0, store.Journal(listing.ID).Append(t.Context(), next))
		t.same(len(must(store.Erasures(t.Context(), listing.ID)).ByRegion), k+1)
	}
	listing.Title, listing.Summary = "First", room.Summary{Seq: 4, Length: 90, Heads: 30, Ended: true}
	newer := listingWith("MNPRTV", "newer")
	must(0, store.Create(t.Context(), newer, entry(1, 0)))
	t.same(must(store.List(t.Context())), []registry.Listing{newer, listing})
	t.same(must(store.Erasures(t.Context(), listing.ID)), people.Erasures{ByRegion: []int{0, 1, 2}, Authors: []int{9}})
}

func importsWhole(t trial, store registry.Store, listing registry.Listing) {
	const count = 3000
	upload := listingWith("", "uploaded")
	upload.JoinCodes, upload.Seq, upload.CutShort = room.JoinCodes{}, 2*count, true
	send := func(failure error) error {
		return store.Import(t.Context(), upload.ID, func(yield func(protocol.Update, error) bool) {
			for seq := uint64(2); seq <= 2*count; seq += 2 {
				yield(update(seq, 400), nil)
			}
			if t.same(must(store.List(t.Context())), []registry.Listing{listing}); failure != nil {
				yield(protocol.Update{}, failure)
			}
		}, func() registry.Listing { return upload })
	}
	t.same(errors.Is(send(context.Canceled), context.Canceled) && isMissing(store.ByID(t.Context(), upload.ID)), true)
	must(0, send(nil))
	t.same(must(store.ByReplayKey(t.Context(), "uploaded")), upload)
	t.same(len(seqsOf(store.Updates(t.Context(), upload.ID, 11, upload.Seq))), count-5)
}

func deletes(t trial, store registry.Store, listing registry.Listing) {
	ctx, journal := t.Context(), store.Journal(listing.ID)
	must(0, journal.Append(ctx, entry(2, 0)))
	must(0, store.Delete(ctx, listing.ID))
	t.same(errors.Is(journal.Append(ctx, entry(3, 0)), room.ErrTakenOver) && len(must(store.List(ctx))) == 0, true)
	t.same(isMissing(store.ByID(ctx, listing.ID)) && isMissing(store.ByCode(ctx, listing.Code)) && isMissing(store.ByReplayKey(ctx, listing.ReplayKey)), true)
	// Updates that merely stopped would pass for a whole recording.
	var missing []bool
	for line, err := range store.Updates(ctx, listing.ID, 0, 2) {
		missing = append(missing, isMissing(line, err))
	}
	t.same(missing, []bool{true})
	must(0, store.Create(ctx, listingWith(listing.Code, listing.ReplayKey), entry(1, 0)))
}

func forgetsDeletedPages(t trial, store registry.Store, listing registry.Listing) {
	ctx, rooms := t.Context(), registry.New(store, slog.New(slog.DiscardHandler))
	defer rooms.Close()
	download := func() (string, error) {
		from, file := rooms.Download(listing), new(strings.Builder)
		defer from.Close()
		err := from.WriteRecording(ctx, file, 0)
		return file.String(), err
	}
	must(download())
	for _, text := range []string{"as first imported", "as imported again"} {
		must(0, store.Delete(ctx, listing.ID))
		t.same(isMissing(download()), true) // it had its listing, and was waiting for a turn
		listing.JoinCodes = room.JoinCodes{}
		must(0, store.Import(ctx, listing.ID, func(yield func(protocol.Update, error) bool) {
			yield(protocol.Update{Seq: 1, Bookmarks: []string{text}}, nil)
		}, func() registry.Listing { return listing }))
		t.same(strings.Contains(must(download()), text), true)
	}
}

// brokenOff is a store that is lost just after a recording has arrived.
type brokenOff struct{ registry.Store }

func (brokenOff) AddStudentKey(context.Context, uuid.UUID, string) error { return context.Canceled }

func copiesTheStudentsLink(t trial, store registry.Store, _ registry.Listing) {
	ctx, listing := t.Context(), listingWith("MNPRTV", "copied")
	from := must(sqlite.Open(ctx, filepath.Join(t.TempDir(), "backup.db")))
	defer from.Close()
	must(0, from.Create(ctx, listing, entry(1, 0)))
	ending := entry(2, 0)
	ending.Summary.Ended = true
	must(0, errors.Join(from.Journal(listing.ID).Append(ctx, ending), from.Journal(listing.ID).Append(ctx, entry(3, 0))))
	_, err := registry.Copy(ctx, from, brokenOff{store})
	t.same(errors.Is(err, context.Canceled), true)
	t.same(must(registry.Copy(ctx, from, store)), registry.Copied{Skipped: 1})
	rooms := registry.New(store, slog.New(slog.DiscardHandler))
	defer rooms.Close()
	t.same([]uint64{must(rooms.ByReplayKey(ctx, registry.StudentKey("copied"))).Seq, must(rooms.ByReplayKey(ctx, "copied")).Seq}, []uint64{2, 3})
}

func stopsTheStudentsLink(t trial, store registry.Store, listing registry.Listing) {
	ctx, rooms := t.Context(), registry.New(store, slog.New(slog.DiscardHandler))
	defer rooms.Close()
	key := must(rooms.ShareWithStudents(ctx, listing))
	for k, each := range []struct {
		ended bool
		want  uint64
	}{{true, 2}, {true, 3}, {false, 3}, {false, 3}, {true, 6}, {false, 6}} {
		next := entry(uint64(k+2), 0)
		next.Summary.Ended, next.Checkpoint = each.ended, k == 3
		must(0, store.Journal(listing.ID).Append(ctx, next))
		students, teachers := must(rooms.ByReplayKey(ctx, key)), must(rooms.ByReplayKey(ctx, listing.ReplayKey))
		t.same([]any{students.Seq, students.Ended, teachers.Seq, teachers.Ended}, []any{each.want, true, next.Position, each.ended})
	}
	for _, replayKey := range []string{"renewed", ""} {
		must(0, store.SetReplayKey(ctx, listing.ID, replayKey))
		must(0, store.AddStudentKey(ctx, listing.ID, listing.ReplayKey)) // by a student who asked just before
		t.same(isMissing(store.ByReplayKey(ctx, key)), true)
	}
}

func readsFromAnywhere(t trial, store registry.Store, listing registry.Listing) {
	const last = 13
	journal := store.Journal(listing.ID)
	for position := uint64(2); position <= last; position++ {
		next := entry(position, 100_000)
		next.Checkpoint = position%3 == 0
		must(0, journal.Append(t.Context(), next))
	}
	for _, after := range []uint64{4, 0, 11, 8, 7, 5, 2, 1} {
		t.same(seqsOf(store.Updates(t.Context(), listing.ID, after, last)), between(after, last))
	}
}

// lessonCalled returns a lesson of about that many points.
func lessonCalled(title string, points int) classroom.LessonSave {
	part := `{"scene":{"data":{"points":[` + strings.Repeat("[0.123456789012345,0.123456789012345,1],", points/20) + `[0,0,0]]}}}`
	return classroom.LessonSave{Lesson: must(protocol.ResolveLesson(fmt.Appendf(nil, `{"version":1,"title":%q,"scenes":[%s]}`, title, strings.Repeat(part+",", 19)+part)))}
}

func keepsLessons(t trial, store registry.Store, listing registry.Listing) {
	ctx, draft, large, edited := t.Context(), lessonCalled("Draft", 0), lessonCalled("Large", 30_000), lessonCalled("Edited", 0)
	titles := func() (all []string) {
		for _, each := range must(store.Lessons(ctx)) {
			all = append(all, each.Title)
		}
		return slices.Sorted(slices.Values(all))
	}
	for _, save := range []classroom.LessonSave{draft, large, large} {
		must(library.Save(ctx, store, account.Scope{}, save))
	}
	next := entry(2, 0)
	edited.Replaces = draft.ID
	next.Lessons = []classroom.LessonSave{edited}
	must(0, store.Journal(listing.ID).Append(ctx, next))
	t.same(titles(), []string{"Edited", "Large"})
	t.same(bytes.Equal(must(store.LessonFile(ctx, large.ID)), large.File) && bytes.Equal(must(store.LessonFile(ctx, draft.ID)), edited.File), true)
	must(0, store.DeleteLesson(ctx, large.ID))
	t.same(titles(), []string{"Edited"})
}
