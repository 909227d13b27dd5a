package registry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/singleflight"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/lru"
)

const (
	// A hall that waits for its class shares one view for this long.
	viewLife = time.Second
	// The whole server's lists are read again this often, in case a crash lost the note of an arrival.
	listLife        = 5 * time.Minute
	longestViewRead = 20 * time.Second
	// A room with no console stays live for this long after anything happened in it, which covers a teacher's bad Wi-Fi.
	liveWithoutConsole = 15 * time.Minute
	// A console that was left connected keeps a room live for this long after it connected or anything happened.
	liveWithConsole = 6 * time.Hour
	// A room that does not answer in this time is judged by its listing alone.
	longestAttendance = 2 * time.Second

	viewBytesKept = 8 << 20
	bytesPerEntry = 600
)

// CourseView is what a course's link leads to, the newest first. Those who ask share it, so nobody may change it.
type CourseView struct {
	Live        []LiveRoom
	Replays     []Replay
	Assignments []assignment.Assignment

	contents       CourseContents
	listed, viewed time.Time
}

// LiveRoom is a class that is being held.
type LiveRoom struct {
	Listing
	// NeedsCode says that its code has been changed, and students must not be given the new one.
	NeedsCode bool
	IsLocked  bool
}

// Replay is a recording that students may watch.
type Replay struct {
	Listing
	Contents   Contents
	StudentKey string
}

type courseViews struct {
	kept    *lru.Cache[string, CourseView]
	reading singleflight.Group
}

func newCourseViews() *courseViews {
	return &courseViews{kept: lru.New[string, CourseView](viewBytesKept)}
}

// ViewOfCourse is at most a second old, but has all that had been put in the course when the caller read that. It opens no room.
func (g *Registry) ViewOfCourse(c course.Course) (CourseView, error) {
	key := fmt.Sprint(c.ID, c.Created.UnixNano(), c.Arrivals)
	view, err, _ := g.courseViews.reading.Do(key, func() (any, error) {
		last, _ := g.courseViews.kept.Get(key)
		if time.Since(last.viewed) < viewLife {
			return last, nil
		}
		ctx, cancel := context.WithTimeout(g.closing, longestViewRead) // it serves all who wait, so none of them may end it
		defer cancel()
		view, err := g.readView(ctx, c.ID, last)
		if err == nil {
			g.courseViews.kept.Put(key, view, bytesPerEntry*(len(view.contents.Listings)+len(view.Assignments)))
		}
		return view, err
	})
	return view.(CourseView), err
}

func (g *Registry) readView(ctx context.Context, id string, last CourseView) (view CourseView, err error) {
	if view.listed = last.listed; time.Since(last.listed) < listLife {
		view.contents, err = g.readAgain(ctx, id, last.contents)
	} else {
		view.listed = time.Now()
		view.contents, err = g.InCourse(ctx, id)
	}
	if err != nil {
		return view, err
	}
	listings := view.contents.Listings
	live, replays := make([]LiveRoom, len(listings)), make([]Replay, len(listings))
	err = forEachAtOnce(listings, func(k int, l Listing) error {
		placement, err := g.PlacementOf(ctx, l)
		if err != nil || placement.IsHidden {
			return err
		}
		if l.Code != "" && !l.Ended {
			if present := g.attendance(ctx, l.ID); IsLive(l, present, time.Now()) {
				live[k] = LiveRoom{l, placement.Code != l.Code, present.IsLocked}
				return nil
			}
		}
		replays[k], err = g.asReplay(ctx, l)
		return err
	})
	view.Live = slices.DeleteFunc(live, func(r LiveRoom) bool { return r.ID == uuid.Nil })
	view.Replays = slices.DeleteFunc(replays, func(r Replay) bool { return r.ID == uuid.Nil })
	view.Assignments, view.viewed = view.contents.Assignments, time.Now()
	return view, err
}

// readAgain costs what the course holds, where InCourse costs what the server holds.
func (g *Registry) readAgain(ctx context.Context, id string, last CourseContents) (CourseContents, error) {
	now := CourseContents{make([]Listing, len(last.Listings)), make([]assignment.Assignment, len(last.Assignments))}
	err := errors.Join(forEachAtOnce(last.Listings, func(k int, l Listing) (err error) {
		if now.Listings[k], err = g.store.ByID(ctx, l.ID); errors.Is(err, ErrNotFound) {
			now.Listings[k], err = Listing{}, nil
		}
		return err
	}), forEachAtOnce(last.Assignments, func(k int, a assignment.Assignment) (err error) {
		if now.Assignments[k], err = g.Assignments.Get(ctx, a.ID); errors.Is(err, assignment.ErrNotFound) {
			now.Assignments[k], err = assignment.Assignment{}, nil
		}
		return err
	}))
	return now.within(id), err
}

// asReplay returns the zero Replay for a class that has never ended, and for one whose link is withdrawn.
func (g *Registry) asReplay(ctx context.Context, l Listing) (replay Replay, err error) {
	if !l.HasReplay() {
		return replay, nil
	}
	if replay.StudentKey, err = g.ShareWithStudents(ctx, l); err == nil {
		replay.Listing = l
		replay.Contents, err = g.Contents(ctx, l)
	}
	return replay, err
}

// HasReplay reports whether students may have a link: to an upload or a class that has ended at least once, unless it is withdrawn.
func (l Listing) HasReplay() bool { return l.ReplayKey != "" && l.hasEverEnded() }

func (l Listing) hasEverEnded() bool { return l.Ended || l.Code == "" || l.EndedSeq > 0 }

// IsLive tells a class that is being held from a rehearsal, and from a room that was made early or never ended.
func IsLive(l Listing, present room.Attendance, now time.Time) bool {
	idle := now.Sub(l.Created.Add(time.Duration(l.Length) * time.Millisecond))
	if present.Simulated > 0 && present.Real == 0 {
		return false
	}
	return idle < liveWithoutConsole || !present.ConsoleSince.IsZero() && min(idle, now.Sub(present.ConsoleSince)) < liveWithConsole
}

// attendance neither loads a room nor keeps it loaded. Nobody is in a room that runs on no node.
func (g *Registry) attendance(ctx context.Context, id uuid.UUID) (found room.Attendance) {
	ctx, cancel := context.WithTimeout(ctx, longestAttendance)
	defer cancel()
	ask := func(r Room) error {
		answer, err := r.Query(ctx, room.Query{About: room.AboutAttendance})
		if err != nil {
			return err
		}
		return json.Unmarshal(answer, &found)
	}
	g.mu.Lock()
	entry := g.byID[id]
	g.mu.Unlock()
	// What this node holds already spares a cluster a new link to the room each time.
	if entry == nil || entry.loaded() == nil || ask(entry.loaded()) != nil {
		_ = g.ifRunning(ctx, id, ask) // its listing must then do
	}
	return found
}
