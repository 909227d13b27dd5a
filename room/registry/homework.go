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
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/share"
)

// OwnRoom is the way into a student's own room.
type OwnRoom struct {
	Code  string `json:"code"`
	Token string `json:"token"`
	Alias string `json:"alias"`
}

var homeworkShare = share.New(share.Limit{Cores: 0.5, Burst: 200 * time.Millisecond})

// Enrol gives a student a room of their own in an assignment.
func (g *Registry) Enrol(ctx context.Context, a assignment.Assignment, _ string) (OwnRoom, error) {
	all, err := g.Assignments.Students(ctx, a.ID)
	if err != nil {
		return OwnRoom{}, err
	}
	student := classroom.Newcomer{Token: rand.Text(), Seat: len(all) + 1, Now: time.Now()}
	listing := Listing{ID: uuid.New(), Code: codes.New(ownRoomCodeLength), Created: student.Now, Assignment: a.ID}
	homework, err := g.homeworkOf(ctx, listing)
	if err != nil {
		return OwnRoom{}, err
	}
	var class *classroom.Classroom
	if a.IsPractice {
		scene, _ := demos.BuiltIn("xor")
		class = classroom.NewPractice(scene, student)
	} else {
		class = classroom.NewHomework(homework.Lesson, student)
	}
	first, err := room.BeginOwn(class, homework)
	if listing.Summary = first.Summary; err == nil {
		err = g.store.Create(ctx, listing, first)
	}
	return OwnRoom{listing.Code, student.Token, people.Alias(listing.ID, class.People().Person(1).Member)}, err
}

func (g *Registry) homeworkOf(ctx context.Context, listing Listing) (room.Homework, error) {
	a, err := g.Assignments.Get(ctx, listing.Assignment)
	if err != nil {
		return room.Homework{}, err
	}
	lesson, err := g.Assignments.Lesson(ctx, a)
	return room.Homework{Lesson: lesson, Terms: func() protocol.Terms { return a.Terms(time.Now()) }, Describe: func(s room.Standing) (document.Document, error) {
		return g.Assignments.Row(a.ID, assignment.Student{
			Seat: s.Owner.Seat, Alias: people.Alias(listing.ID, s.Owner.Member), CompletionCode: s.Owner.CompletionCode(),
			Joined: listing.Created.UTC(), Active: time.Now().UTC(), Progress: s.Progress, RoomID: listing.ID, RoomCode: listing.Code, Bytes: s.Bytes,
		})
	}}, err
}

func (g *Registry) runOwn(ctx context.Context, listing Listing, journal room.Journal) (*room.Room, error) {
	homework, err := g.homeworkOf(ctx, listing)
	if err != nil {
		return nil, err
	}
	return room.OpenOwn(ctx, listing.Identity, journal, homework, room.ForkShares{Time: homeworkShare, Jobs: share.New(share.Limit{})}, g.log)
}

// DeleteAssignment removes an assignment with all its students' work, and drops those who are at it.
func (g *Registry) DeleteAssignment(context.Context, assignment.Assignment) error {
	return errors.ErrUnsupported
}
