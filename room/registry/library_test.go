package registry_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

func pictureName(number int) string { return fmt.Sprintf("%032x.png", number) }

// slides returns a lesson whose one slide shows some pictures.
func slides(title string, pictures ...string) *demos.Lesson {
	slide := title
	for _, name := range pictures {
		slide += " ![](" + name + ")"
	}
	return must(protocol.ResolveLesson(fmt.Appendf(nil, `{"version":2,"title":%q,"scenes":[{"id":"a","slide":%q}]}`, title, slide)))
}

func (t trial) eventually(what string, isSo func() bool) {
	t.Helper()
	for ticks, deadline := time.Tick(5*time.Millisecond), time.Now().Add(time.Minute); !isSo(); <-ticks {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

func (t trial) registry(store registry.Store) *registry.Registry {
	rooms := registry.New(store, slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})))
	t.Cleanup(rooms.Close)
	return rooms
}

func (t trial) order(r registry.Room, fields string) {
	t.Helper()
	if answer := must(r.Do(t.Context(), teacher, fmt.Appendf(nil, `{"id":%q,%s}`, uuid.New(), fields))); answer.Error != nil {
		t.Fatal(fields, answer.Error)
	}
}

func keepsIDsThroughEdits(t trial, store registry.Store, _ registry.Listing) {
	ctx, list, first := t.Context(), library.New(store, func(library.Edit) {}), slides("First")
	id := must(list.Add(ctx, first))
	t.same([]string{id, must(list.Add(ctx, first))}, []string{first.ID, first.ID})

	var (
		winner atomic.Pointer[demos.Lesson]
		racing sync.WaitGroup
	)
	for k := range 5 {
		racing.Go(func() {
			edited, err := list.Edit(ctx, id, first.ID, slides(fmt.Sprint("Edit ", k)).File)
			if err == nil && !winner.CompareAndSwap(nil, edited) || err != nil && !errors.Is(err, library.ErrStale) {
				t.Errorf("a second edit of one revision gave %v", err)
			}
		})
	}
	racing.Wait()
	second := winner.Load()
	must(list.Edit(ctx, id, first.ID, second.File)) // its answer was lost
	t.same(must(store.LessonFile(ctx, id)), []byte(second.File))
	t.same([]string{must(list.Lesson(ctx, id)).ID, must(list.Lesson(ctx, second.ID)).ListID, must(list.Add(ctx, second))}, []string{second.ID, id, id})

	// The first file's hash is taken as an id. A copy is at the same revision, but is not what a room's edit replaces.
	again, copied := must(list.Add(ctx, first)), must(list.Duplicate(ctx, id, ""))
	saveInRoom := func(title, replaces string) string {
		lesson := slides(title)
		lesson.ListID = id
		return must(library.Save(ctx, store, account.Scope{}, classroom.LessonSave{Lesson: lesson, Replaces: replaces}))
	}
	t.same(saveInRoom("Here", second.ID), id)
	splitOff := saveInRoom("There", second.ID)
	t.same(saveInRoom("There again", slides("There").ID), splitOff)
	titles := map[string]string{}
	for _, row := range must(store.Lessons(ctx)) {
		titles[row.ID] = row.Title
	}
	t.same(titles, map[string]string{id: "Here", again: "First", copied: second.Title, splitOff: "There again"})
}

func keepsAttachmentsForTheirUsers(t trial, store registry.Store, listing registry.Listing) {
	ctx, list := t.Context(), library.New(store, func(library.Edit) {})
	large, dropped, inRoom, inFirstEntry, unnamed := pictureName(1), pictureName(2), pictureName(3), pictureName(4), pictureName(5)
	all, data := []string{large, dropped, inRoom, inFirstEntry, unnamed}, bytes.Repeat([]byte("0123456"), 100_000)
	onlyThese := func(kept ...string) {
		t.Helper()
		gone := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(kept, name) })
		t.eventually(fmt.Sprint("only these are stored: ", kept), func() bool { return slices.Equal(must(store.MissingAttachments(ctx, all)), gone) })
	}
	hold := list.Hold()
	for k, name := range all {
		must(0, hold.Put(ctx, name, data[:len(data)>>(4*k)]))
	}
	lesson := slides("Slides", all[:4]...)
	id := must(list.Add(ctx, lesson))
	hold.Release()
	onlyThese(all[:4]...)
	t.same(bytes.Equal(must(store.Attachment(ctx, large)), data) && isMissing(store.Attachment(ctx, unnamed)), true)

	next, first, other := entry(2, 0), entry(1, 0), listingWith("MNPRTV", "other")
	next.Pictures, first.Pictures = []string{inRoom}, []string{inFirstEntry}
	must(0, errors.Join(store.Journal(listing.ID).Append(ctx, next), store.Create(ctx, other, first)))
	// The large one is dropped too, and then brought back by an undo.
	emptied := must(list.Edit(ctx, id, lesson.ID, slides("Emptied").File))
	must(0, store.ReleaseExpired(ctx, time.Now().Add(library.Grace-time.Hour)))
	onlyThese(all[:4]...)
	must(list.Edit(ctx, id, emptied.ID, slides("Undone", large).File))
	must(0, store.ReleaseExpired(ctx, time.Now().Add(library.Grace+time.Hour)))
	onlyThese(large, inRoom, inFirstEntry)

	must(0, errors.Join(list.Delete(ctx, id), store.Delete(ctx, other.ID)))
	onlyThese(inRoom)
	must(0, store.Delete(ctx, listing.ID))
	onlyThese()
}

func losesNoAttachmentToARelease(t trial, store registry.Store, _ registry.Listing) {
	ctx, name, data := t.Context(), pictureName(1), bytes.Repeat([]byte("0123456"), 40_000)
	user := func(number int) library.User { return library.LessonUser(fmt.Sprint(number)) }
	must(0, store.PutAttachment(ctx, user(0), time.Time{}, name, data))
	for k := range 8 {
		var racing sync.WaitGroup
		racing.Go(func() { must(0, store.Release(ctx, user(k))) })
		for range k { // each of these reads lets the release get a little further first
			must(store.MissingAttachments(ctx, []string{name}))
		}
		must(0, store.PutAttachment(ctx, user(k+1), time.Time{}, name, data))
		racing.Wait()
		t.same(bytes.Equal(must(store.Attachment(ctx, name)), data), true)
	}
}

func copiesPictures(t trial, store registry.Store, _ registry.Listing) {
	ctx, folder, inLesson, shown := t.Context(), t.TempDir(), pictureName(1), pictureName(2)
	single := must(sqlite.Open(ctx, filepath.Join(folder, "rooms.db")))
	defer single.Close()
	list := library.New(single, func(library.Edit) {})
	id := must(list.Add(ctx, slides("First")))
	edited := must(list.Edit(ctx, id, id, slides("Edited", inLesson, pictureName(9)).File))
	first, listing := entry(1, 0), listingWith("MNPRTV", "copied")
	first.Updates = protocol.Line(protocol.Update{Seq: 1, Slide: &demos.Slide{Page: &demos.Page{Picture: shown}}})
	must(0, single.Create(ctx, listing, first))
	must(0, single.PutAttachment(ctx, library.LessonUser(id), time.Time{}, inLesson, []byte("in the lesson")))
	must(0, single.PutAttachment(ctx, library.RoomUser(listing.ID), time.Time{}, shown, []byte("shown")))

	backup := must(sqlite.OpenCopy(ctx, filepath.Join(folder, "rooms.db"), filepath.Join(folder, "backup.db")))
	defer backup.Close()
	t.same(must(registry.Copy(ctx, backup, store)), registry.Copied{Recordings: 1, Lessons: 1})
	must(0, store.ReleaseExpired(ctx, time.Now().Add(2*library.Grace)))
	t.same([]string{string(must(store.Attachment(ctx, inLesson))), string(must(store.Attachment(ctx, shown)))}, []string{"in the lesson", "shown"})
	t.same(must(store.LessonFile(ctx, id)), []byte(edited.File))
}

func ignoresLateNewsOfACopy(t trial, store registry.Store, _ registry.Listing) {
	ctx, givenFile := t.Context(), slides("First")
	var news []library.Edit
	list := library.New(store, func(edit library.Edit) { news = append(news, edit) })
	id := must(list.Add(ctx, givenFile))
	must(list.Edit(ctx, must(list.Duplicate(ctx, id, "")), id, slides("A copy").File))
	must(list.Edit(ctx, id, id, slides("Edited").File))
	t.same(must(list.Newer(ctx, givenFile, news[0])) == nil, true)
	t.same(must(list.Newer(ctx, givenFile, news[1])).Title, "Edited")
}

func roomsFollowEdits(t trial, store registry.Store, _ registry.Listing) {
	ctx, owner := t.Context(), t.registry(store)
	editing := owner
	if _, isCluster := store.(registry.Cluster); isCluster {
		editing = t.registry(store) // another node
	}
	id := must(editing.Library.Add(ctx, slides("First")))
	lesson := must(editing.Library.Lesson(ctx, id))
	create := func(lesson *demos.Lesson) string {
		listing, _, err := owner.Create(ctx, account.Ownership{}, must(demos.Resolve(nil)), lesson)
		return must(listing.Code, err)
	}
	holds := func(r registry.Room, title string) func() bool {
		return func() bool { return must(r.Lesson(ctx)).Title == title }
	}
	live, givenTheFile, ended := must(owner.Find(create(lesson))), must(owner.Find(create(slides("First")))), must(owner.Find(create(lesson)))
	unloaded := create(lesson)
	t.order(ended, `"type":"end"`)

	copied := must(editing.Library.Duplicate(ctx, id, ""))
	must(editing.Library.Edit(ctx, copied, lesson.ID, slides("A copy").File))
	for k := range 6 {
		lesson = must(editing.Library.Edit(ctx, id, lesson.ID, slides(strings.Repeat("I", k+1)).File))
	}
	t.eventually("a live room has the last edit", holds(live, "IIIIII"))
	t.eventually("a room that was given the file has it", holds(givenTheFile, "IIIIII"))
	t.same(holds(must(owner.Find(unloaded)), "IIIIII")() && holds(ended, "First")(), true)
	t.order(ended, `"type":"reopen"`)
	t.eventually("a reopened room has it", holds(ended, "IIIIII"))
	t.same(must(must(editing.Find(live.JoinCodes().Code)).Lesson(ctx)).ListID, id)

	// News of an older edit must not take a room's own edit away.
	second := must(owner.Find(unloaded)) // the reopened room may still be catching up, and would then take the first one's edit
	t.order(live, `"type":"editLesson","lesson":`+string(slides("Its own").File))
	t.order(second, `"type":"editLesson","lesson":`+string(slides("Split off").File))
	for _, r := range []registry.Room{live, second} {
		held := must(r.Lesson(ctx))
		t.same(must(owner.Library.Newer(ctx, held, library.Edit{ID: id, Base: id})) == nil && must(owner.Library.Newer(ctx, held, library.Edit{})) == nil, true)
	}
	splitOff := slides("Split off").ID
	must(editing.Library.Edit(ctx, splitOff, splitOff, slides("Split off, and edited").File))
	t.eventually("a room follows the lesson that it split off", holds(second, "Split off, and edited"))
	t.same(holds(live, "Its own")(), true)
}
