package registry

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/codes"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/share"
)

// practiceScene is what a practice lab opens with.
const practiceScene = "xor"

// OwnRoom is the way into a student's own room.
type OwnRoom struct {
	Code  string `json:"code"`
	Token string `json:"token"`
	Alias string `json:"alias"`
	Seat  int    `json:"-"`
}

// Enrol gives a student a room of their own in an assignment. A device that sends
// its secret again gets the same room, even if the assignment is full or has closed.
func (g *Registry) Enrol(ctx context.Context, a assignment.Assignment, device string) (OwnRoom, error) {
	ctx = context.WithoutCancel(ctx) // half an enrolment would waste a seat
	own, err := g.findOrAddOwnRoom(ctx, a, device)
	// A deletion that began meanwhile may have missed what has just been stored.
	if _, err := g.Assignments.Get(ctx, a.ID); errors.Is(err, assignment.ErrNotFound) {
		return OwnRoom{}, errors.Join(err, g.finishDeleting(ctx, a))
	}
	return own, err
}

func (g *Registry) findOrAddOwnRoom(ctx context.Context, a assignment.Assignment, device string) (OwnRoom, error) {
	if device == "" {
		token := rand.Text()
		place, _, err := g.addOwnRoom(ctx, a, token)
		return OwnRoom{place.Code, token, place.Alias, place.Seat}, err
	}
	token := people.SeatToken(a.ID, device)
	var (
		found, made assignment.Place
		seat        int
	)
	err := g.Assignments.Places(a.ID).Update(ctx, assignment.PlaceName(token), func(place *assignment.Place) (_ *assignment.Place, err error) {
		if place != nil { // unless the teacher has removed that student
			if _, err = g.store.ByID(ctx, place.RoomID); !errors.Is(err, ErrNotFound) {
				found = *place
				return place, err
			}
		}
		if seat == 0 {
			made, seat, err = g.addOwnRoom(ctx, a, token)
		}
		found = made
		return &made, err
	})
	// Nobody could find the new room again if its place was not stored, or if the same device asked twice at once and the other request won.
	if seat > 0 && (err != nil || found != made) {
		err = errors.Join(err, g.RemoveStudent(ctx, a, seat))
	}
	return OwnRoom{found.Code, token, found.Alias, found.Seat}, err
}

func (g *Registry) addOwnRoom(ctx context.Context, a assignment.Assignment, token string) (place assignment.Place, seat int, _ error) {
	open, release, err := g.homework.hold(a.ID)
	if err != nil {
		return place, 0, err
	}
	defer open.linger(release)
	if seat, err = open.TakeSeat(ctx, a); err != nil {
		return place, 0, err
	}
	listing := Listing{ID: uuid.New(), Code: codes.New(ownRoomCodeLength), Created: time.Now(), Assignment: a.ID}
	place = assignment.Place{RoomID: listing.ID, Code: listing.Code, Seat: seat}
	var first room.Entry
	err = open.time.Part(share.Limit{}).Do(ctx, func() (err error) {
		class := newOwnClassroom(open.Lesson(), classroom.Newcomer{Token: token, Seat: seat, Now: listing.Created})
		place.Alias = people.Alias(listing.ID, class.People().Person(1).Member)
		first, err = room.BeginOwn(class, enrolment{open.Live, g.Assignments, listing})
		return err
	})
	if listing.Summary = first.Summary; err == nil {
		err = g.store.Create(ctx, listing, first)
	}
	if err != nil {
		// A write that fails may have been stored all the same.
		undoErr := errors.Join(g.store.Delete(ctx, listing.ID), g.Assignments.CancelSeat(ctx, a.ID, seat))
		g.log.Error("could not make a student's room", "error", errors.Join(err, undoErr))
		return place, 0, room.NotSaved(err)
	}
	return place, seat, nil
}

func newOwnClassroom(lesson *demos.Lesson, student classroom.Newcomer) *classroom.Classroom {
	if lesson != nil {
		return classroom.NewHomework(lesson, student)
	}
	scene, _ := demos.BuiltIn(practiceScene) // a test reads every built-in scene
	return classroom.NewPractice(scene, student)
}

// enrolment is an assignment as one of its rooms sees it.
type enrolment struct {
	*assignment.Live
	list    *assignment.List
	listing Listing
}

func (e enrolment) Row(s room.Standing) (document.Document, error) {
	return e.list.Row(e.listing.Assignment, assignment.Student{
		Seat: s.Owner.Seat, Alias: people.Alias(e.listing.ID, s.Owner.Member), CompletionCode: s.Owner.CompletionCode(), Progress: s.Progress,
		Joined: e.listing.Created.UTC(), Active: time.Now().UTC(), RoomID: e.listing.ID, RoomCode: e.listing.Code, Bytes: s.Bytes,
	})
}
