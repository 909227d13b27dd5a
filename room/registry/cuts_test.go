package registry_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

func span(from, to int64) recording.Span { return recording.Span{From: from, To: to} }

func codeOf(err error) refusal.Code { return protocol.ValueOr(refusal.From(err), refusal.Error{}).Code }

// lecture returns a real class's file, with its updates a second apart and each marked with its time.
func lecture() string {
	header, lines, _ := strings.Cut(string(must(os.ReadFile("../recording/testdata/version1.jsonl"))), "\n")
	file := []byte(header + "\n")
	for k, line := range slices.Collect(strings.Lines(lines)) {
		var each protocol.Update
		must(0, json.Unmarshal([]byte(line), &each))
		each.Time, each.Bookmarks = int64(k)*1000, []string{fmt.Sprint("second ", k)}
		file = append(file, protocol.Line(each)...)
	}
	return string(file)
}

// replay is a recording's file, read back as an upload would be.
type replay struct {
	file      string
	header    recording.Header
	views     map[uint64]string // what screens show after each seq
	times     []int64
	bookmarks []string
	sound     []string
	captions  []recording.Caption
}

func (t trial) replay(rooms *registry.Registry, key string) (r replay) {
	t.Helper()
	from, file := rooms.Download(must(rooms.ByReplayKey(t.Context(), key))), new(strings.Builder)
	defer from.Close()
	must(0, from.WriteFile(t.Context(), file))
	reader, view := must(recording.NewReader(strings.NewReader(file.String()))), protocol.View{}
	reader.KeepSound = func(_ recording.Segment, data []byte) error {
		r.sound = append(r.sound, strings.TrimPrefix(string(data), "OggS"))
		return nil
	}
	r.views = map[uint64]string{}
	for each, err := range reader.Updates() {
		view.Apply(must(each, err))
		shown := view.Snapshot()
		shown.Time = 0
		r.views[each.Seq], r.times, r.bookmarks = string(protocol.Line(shown)), append(r.times, each.Time), append(r.bookmarks, each.Bookmarks...)
	}
	r.file, r.header, r.captions = file.String(), reader.Header, reader.Captions
	t.same(r.header.CutShort, false)
	return r
}

// speak adds a segment whose sound is a word, and returns its name if it is kept.
func (t trial) speak(rooms *registry.Registry, listing registry.Listing, start, length int64, word string) string {
	t.Helper()
	segment := must(recording.NewSegment(start, length, []byte("OggS"+word)))
	if !must(rooms.AddSound(t.Context(), listing, segment, []byte("OggS"+word))) {
		return ""
	}
	return segment.Name
}

func discardsUpdates(t trial, store registry.Store, listing registry.Listing) {
	ctx, journal := t.Context(), store.Journal(listing.ID)
	for position := uint64(2); position <= 10; position++ {
		next := entry(position, 100_000)
		next.Checkpoint = position%3 == 0
		must(0, journal.Append(ctx, next))
	}
	before := must(store.Journal(listing.ID).Load(ctx))
	must(0, errors.Join(store.Discard(ctx, listing.ID, 2, 5), store.Discard(ctx, listing.ID, 8, 10)))
	t.same(seqsOf(store.Updates(ctx, listing.ID, 0, 10)), []uint64{1, 2, 6, 7, 8, 9, 10})
	t.same(seqsOf(store.Updates(ctx, listing.ID, 5, 10)), between(5, 10))
	t.same(joined(must(store.Journal(listing.ID).Load(ctx))), joined(before))
}

func cutsUploads(t trial, store registry.Store, _ registry.Listing) {
	ctx, rooms, otherNode := t.Context(), t.registry(store), t.registry(store)
	listing := must(rooms.Upload(ctx, account.Ownership{}, strings.NewReader(lecture())))
	whole := t.replay(otherNode, listing.ReplayKey)
	must(otherNode.Outline(ctx, listing))
	last, left := whole.times[len(whole.times)-1], whole.bookmarks
	for _, cut := range []recording.Span{span(20_000, 25_500), span(30_100, 30_900), span(0, 2500), span(24_000, 28_000), span(15_500, 20_000), span(20_000, 25_500), span(last-3000, math.MaxInt64)} {
		must(0, rooms.Cut(ctx, listing, cut))
		left = slices.DeleteFunc(left, func(mark string) bool {
			var second int64
			must(fmt.Sscanf(mark, "second %d", &second))
			return cut.From <= second*1000 && second*1000 <= cut.To
		})
		after := t.replay(otherNode, listing.ReplayKey)
		t.same(after.bookmarks, left)
		for seq, view := range after.views {
			t.same(view, whole.views[seq])
		}
	}
	t.same(must(otherNode.Outline(ctx, listing)).Visits[0].Time, int64(2500))
	cut := t.replay(rooms, listing.ReplayKey)
	t.same(cut.header.Cuts, []recording.Span{span(0, 2500), span(15_500, 28_000), span(30_100, 30_900), span(last-3000, last)})
	t.same([]int64{cut.times[0], cut.times[14], cut.times[len(cut.times)-1], int64(cut.header.Version)}, []int64{2500, 28_000, last - 4000, 1})
	t.same(codeOf(rooms.Cut(ctx, listing, span(2500, last-3000))), refusal.OutOfRange)
	t.same(t.replay(rooms, must(rooms.Upload(ctx, account.Ownership{}, strings.NewReader(cut.file))).ReplayKey).file, cut.file)

	// A player that had got into the stretch before it was cut goes on from the snapshot.
	from, rest := otherNode.Download(listing), new(bytes.Buffer)
	defer from.Close()
	must(0, from.WriteRecording(ctx, rest, 20))
	t.same(strings.HasPrefix(strings.Split(rest.String(), "\n")[1], `{"seq":29,"t":28000,"snapshot":true`), true)
}

func releasesCutPictures(t trial, store registry.Store, _ registry.Listing) {
	ctx, rooms := t.Context(), t.registry(store)
	file := strings.Join(slices.Collect(strings.Lines(lecture()))[:2], "")
	var names []string
	for k := range 3 {
		var drawn bytes.Buffer
		must(0, png.Encode(&drawn, image.NewGray(image.Rect(0, 0, 8+k, 8))))
		read := must(picture.Read(&drawn))
		names = append(names, read.Name)
		file += string(protocol.Line(map[string]any{"picture": read.Name, "data": read.Data}))
		file += fmt.Sprintf(`{"seq":%d,"t":%d,"slide":{"page":{"picture":%q}}}`+"\n", k+100, 1000*(k+1), read.Name)
	}
	listing := must(rooms.Upload(ctx, account.Ownership{}, strings.NewReader(file)))
	must(0, errors.Join(rooms.Cut(ctx, listing, span(500, 2200)), rooms.Cut(ctx, listing, span(2800, math.MaxInt64))))
	t.same(demos.PicturesIn([]byte(t.replay(rooms, listing.ReplayKey).file)), names[1:2]) // it was still on show
	t.eventually("the others are deleted", func() bool {
		return slices.Equal(must(store.MissingAttachments(ctx, names)), []string{names[0], names[2]})
	})
}

func keepsSound(t trial, store registry.Store, _ registry.Listing) {
	ctx, rooms := t.Context(), t.registry(store)
	listing := must(rooms.Upload(ctx, account.Ownership{}, strings.NewReader(lecture())))
	var names []string
	for k, word := range []string{"one", "two", "three", "four", "one"} {
		names = append(names, t.speak(rooms, listing, int64(k%4)*8000, 8000, word))
	}
	first, secret, third := recording.Caption{Span: span(0, 9000), Text: "a"}, recording.Caption{Span: span(9000, 11_000), Text: "b"}, recording.Caption{Span: span(17_000, 18_000), Text: "c"}
	must(0, rooms.SetCaptions(ctx, listing.ID, []recording.Caption{third, secret, first}))
	t.speak(rooms, listing, 8000, 2000, "edge")
	t.same(t.replay(rooms, listing.ReplayKey).sound, []string{"one", "two", "three", "four"})

	must(0, rooms.Cut(ctx, listing, span(10_000, 17_000)))
	t.same(t.speak(rooms, listing, 16_500, 1000, "late"), "")
	cut := t.replay(rooms, listing.ReplayKey)
	t.same([]any{cut.sound, cut.captions, cut.header.Version}, []any{[]string{"one", "edge", "four"}, []recording.Caption{first, third}, 3})
	t.eventually("the cut sound is deleted", func() bool { return slices.Equal(must(store.MissingAttachments(ctx, names)), names[1:3]) })

	again := must(rooms.Upload(ctx, account.Ownership{}, strings.NewReader(cut.file)))
	t.same([]any{t.replay(rooms, again.ReplayKey).file, must(rooms.Contents(ctx, again))}, []any{cut.file, must(rooms.Contents(ctx, listing))})
	lastLine := strings.LastIndex(cut.file, `{"sound"`)
	t.same(must(rooms.Upload(ctx, account.Ownership{}, strings.NewReader(cut.file[:lastLine]))).CutShort, true)

	other := must(sqlite.Open(ctx, filepath.Join(t.TempDir(), "other.db")))
	t.Cleanup(func() { must(0, other.Close()) })
	must(registry.Copy(ctx, store, other))
	must(0, store.Delete(ctx, again.ID))
	must(registry.Copy(ctx, other, store))
	t.same(t.replay(rooms, again.ReplayKey).file, cut.file)

	must(0, errors.Join(rooms.DropSound(ctx, listing), rooms.SetCaptions(ctx, listing.ID, nil)))
	has := must(rooms.Contents(ctx, listing))
	t.same([]any{t.speak(rooms, listing, 0, 8000, "one"), has.Sound, has.Captions, t.replay(rooms, listing.ReplayKey).header.Version}, []any{"", false, false, 1})
	t.same(t.replay(rooms, again.ReplayKey).file, cut.file)
	for _, each := range must(store.List(ctx)) {
		must(0, store.Delete(ctx, each.ID))
	}
	t.eventually("no sound is left", func() bool { return len(must(store.MissingAttachments(ctx, names))) == len(names) })
}

// watchedStore calls back before each read of updates from the start, and of an attachment.
type watchedStore struct {
	registry.Store
	onUpdates, onAttachment func()
}

func (s watchedStore) Updates(ctx context.Context, id uuid.UUID, after, until uint64) iter.Seq2[[]byte, error] {
	if after == 0 {
		s.onUpdates()
	}
	return s.Store.Updates(ctx, id, after, until)
}

func (s watchedStore) Attachment(ctx context.Context, name string) ([]byte, error) {
	s.onAttachment()
	return s.Store.Attachment(ctx, name)
}

func cutsThroughUploads(t trial, store registry.Store, _ registry.Listing) {
	ctx, otherNode := t.Context(), t.registry(store)
	listing, reads := must(otherNode.Upload(ctx, account.Ownership{}, strings.NewReader(lecture()))), 0
	during := func(meanwhile func()) *registry.Registry {
		reads = 0
		return t.registry(watchedStore{store, func() {
			if reads++; reads == 1 {
				meanwhile()
			}
		}, func() {}})
	}
	must(0, during(func() {
		t.speak(otherNode, listing, 0, 8000, "kept")
		t.speak(otherNode, listing, 8000, 8000, "secret")
	}).Cut(ctx, listing, span(10_000, 12_000)))
	t.same(reads, 1)

	// Another cut does, or one of the two would be lost.
	must(0, during(func() { must(0, otherNode.Cut(ctx, listing, span(20_000, 22_000))) }).Cut(ctx, listing, span(8500, 9500)))
	cut := t.replay(otherNode, listing.ReplayKey)
	t.same([]any{cut.sound, cut.header.Cuts}, []any{[]string{"kept"}, []recording.Span{span(8500, 9500), span(10_000, 12_000), span(20_000, 22_000)}})
}

func downloadsSound(t trial, store registry.Store, _ registry.Listing) {
	ctx, reads := t.Context(), 0
	rooms := t.registry(watchedStore{store, func() {}, func() { reads++ }})
	listing := must(rooms.Upload(ctx, account.Ownership{}, strings.NewReader(lecture())))
	lost := t.speak(rooms, listing, 0, 8000, "lost")
	t.speak(rooms, listing, 8000, 8000, "kept")
	must(0, store.ReleaseNamed(ctx, library.RoomUser(listing.ID), []string{lost}))
	t.eventually("it is lost", func() bool { return len(must(store.MissingAttachments(ctx, []string{lost}))) == 1 })
	for range 2 {
		t.same(t.replay(rooms, listing.ReplayKey).sound, []string{"kept"})
	}
	t.same(reads, 1)
}

// tick returns a time in a room that is later than all that it has done, and earlier than all that it will.
func (t trial) tick(r registry.Room) int64 {
	now := func() int64 {
		var clock struct{ Now int64 }
		must(0, json.Unmarshal(must(r.Query(t.Context(), room.Query{About: room.AboutTime})), &clock))
		return clock.Now
	}
	start := now()
	t.eventually("time passes", func() bool { return now() > start+2 })
	return start + 1
}

func cutsRooms(t trial, store registry.Store, _ registry.Listing) {
	ctx, rooms := t.Context(), t.registry(store)
	scene, _ := demos.BuiltIn("xor")
	listing, _, err := rooms.Create(ctx, account.Ownership{}, scene, nil)
	r, key := must(rooms.Find(must(listing, err).Code)), listing.ReplayKey
	load := func(title string) int64 {
		at := t.tick(r)
		t.order(r, fmt.Sprintf(`"type":"load","scene":{"title":%q,"data":{"points":[[0,0,0]]}}`, title))
		return at
	}
	shows := func(key, text string) bool { return strings.Contains(t.replay(rooms, key).file, text) }

	must(0, rooms.Cut(ctx, listing, span(load("Marks"), time.Hour.Milliseconds())))
	t.same(shows(key, "Marks"), false)
	mended := load("Right")
	t.same(shows(key, "Marks"), true) // it was still on show when that cut ended
	must(0, rooms.Cut(ctx, listing, span(t.replay(rooms, key).header.Cuts[0].To, max(mended, t.tick(r)))))
	t.speak(rooms, listing, t.tick(r), 1, "in class")
	load("Later")
	t.same([]bool{shows(key, "Marks"), shows(key, "Right")}, []bool{false, true})

	// A point that a cut's snapshot holds follows the erasures, both before the cut and after it.
	start := t.tick(r)
	t.order(r, `"type":"setRules","mode":"contribute"`)
	student := must(r.Authenticate(ctx, must(r.Join(ctx, room.Joining{})).Token))
	t.same(must(r.Do(ctx, student, []byte(`{"id":"a","type":"addPoint","x1":0.123456,"x2":0,"y":1}`))).Error == nil, true)
	end, erase := t.tick(r), fmt.Sprintf(`"type":"removeStudent","author":%d`, student.Number)
	t.order(r, erase)
	must(0, rooms.Cut(ctx, listing, span(start, end)))
	t.same(shows(key, "0.123456"), false)
	t.order(r, fmt.Sprintf(`"type":"readmit","author":%d`, student.Number))
	t.same(strings.Count(t.replay(rooms, key).file, "0.123456"), 2) // in the snapshot, and where it comes back
	t.order(r, erase)
	t.same(shows(key, "0.123456"), false)

	t.order(r, `"type":"end"`)
	students := must(rooms.ShareWithStudents(ctx, listing))
	t.same(t.speak(rooms, must(rooms.ByID(ctx, listing.ID)), t.tick(r), 1, "afterwards"), "")
	t.order(r, `"type":"reopen"`)
	private := t.speak(rooms, listing, t.tick(r), 1, "reopened")
	t.same([][]string{t.replay(rooms, students).sound, t.replay(rooms, key).sound}, [][]string{{"in class"}, {"in class", "reopened"}})
	from := rooms.Download(must(rooms.ByReplayKey(ctx, students)))
	defer from.Close()
	_, _, err = from.Segment(ctx, private)
	t.same(codeOf(err), refusal.NotFound)

	mistake := load("Wages")
	t.order(r, `"type":"end"`)
	must(0, rooms.Cut(ctx, must(rooms.ByID(ctx, listing.ID)), span(mistake, math.MaxInt64)))
	r.Close()
	ended, journal := must(rooms.ByID(ctx, listing.ID)), store.Journal(listing.ID)
	entries := must(journal.Load(ctx))
	woken := protocol.Update{Seq: ended.Seq + 1, Time: time.Hour.Milliseconds(), Class: &protocol.Class{Heads: 1, Ended: true}}
	must(0, journal.Append(ctx, room.Entry{Position: joined(entries).Position + 1, Updates: protocol.Line(woken), Summary: room.Summary{Seq: woken.Seq, Ended: true}}))
	t.same([]bool{shows(key, "Wages"), shows(students, "Wages"), shows(students, "Later")}, []bool{false, false, true})
}
