package room

import (
	"context"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/refusal"
)

// A hall that fills, votes or drops out at once costs a few updates, not one a student.
const countDelay = 200 * time.Millisecond

const (
	// Enough for every tab that one person opens, and for sockets that died unnoticed.
	mostScreens = 20
	// A connection costs a snapshot, so it counts as this many commands.
	connectionCost = 4
)

// presence knows who is connected.
type presence struct {
	screens  map[int]map[*visit]bool // by member number
	students int
	recount  <-chan time.Time // nil unless the counts may be out of date
	tally    []byte           // as teachers were last told it
}

// visit is one screen's time in the room.
type visit struct {
	Outlet
	member Member
}

// Attend counts a member as present and sends their own lines to the outlet, until leave is called.
func (r *Room) Attend(member Member, outlet Outlet) (leave func(), err error) {
	return r.ask(context.Background(), func(reply func(func(), error)) {
		switch {
		case r.erased.holdsAuthor(member.Number):
			reply(nil, r.errRemoved(member))
		case len(r.presence.screens[member.Number]) >= mostScreens:
			reply(nil, refusal.Newf(refusal.TooFast, "This link is open on %d screens already. Close one of them.", mostScreens))
		case !r.roster.all[member.Number-1].may(connectionCost):
			reply(nil, refusal.Newf(refusal.TooFast, "That is too many connections at once. Wait a moment and try again."))
		default:
			screen := &visit{outlet, member}
			r.arrive(screen)
			reply(func() { r.post(func() { r.leave(screen) }) }, nil)
		}
	})
}

// Lagging counts the students whose every screen is behind.
func (r *Room) Lagging(ctx context.Context) (int, error) {
	return r.ask(ctx, func(reply func(int, error)) {
		count := 0
		for number, screens := range r.presence.screens {
			lags := r.roster.all[number-1].Role == Student
			for screen := range screens {
				lags = lags && screen.IsLagging()
			}
			if lags {
				count++
			}
		}
		reply(count, nil)
	})
}

func (r *Room) arrive(screen *visit) {
	number := screen.member.Number
	if r.presence.screens[number] == nil {
		r.presence.screens[number] = map[*visit]bool{}
		r.countStudent(screen.member, +1)
	}
	r.presence.screens[number][screen] = true

	line := r.voteLine(number)
	if screen.member.Role == Teacher {
		line = slices.Concat(r.tallyLine(), r.toldLesson.line(), r.savingLine())
	}
	if len(line) > 0 {
		screen.Send(0, line)
	}
	r.own.workshop.attach(screen)
}

func (r *Room) leave(screen *visit) {
	r.own.workshop.detach(screen)
	own := r.presence.screens[screen.member.Number]
	if delete(own, screen); len(own) == 0 {
		delete(r.presence.screens, screen.member.Number)
		r.countStudent(screen.member, -1)
	}
}

func (r *Room) countStudent(member Member, change int) {
	if member.Role == Student {
		r.presence.students += change
		r.recountSoon()
	}
}

// tell sends an unnumbered line to one member's screens.
func (r *Room) tell(number int, line []byte) {
	for screen := range r.presence.screens[number] {
		screen.Send(0, line)
	}
}

func (r *Room) tellTeachers(line []byte) {
	for number := range r.presence.screens {
		if r.roster.all[number-1].Role == Teacher {
			r.tell(number, line)
		}
	}
}

func (r *Room) recountSoon() {
	if r.presence.recount == nil {
		r.presence.recount = time.After(countDelay)
	}
}

func (r *Room) recount() {
	r.presence.recount = nil
	if r.class.now.Ended {
		return
	}
	r.class.now.Heads = r.presence.students
	if q := r.question; q.Open {
		if _, q.Voters = r.tally(r.ballot.Votes); q.Voters != r.question.Voters {
			r.setQuestion(q)
		}
	}
	if line := r.tallyLine(); line != nil && string(line) != string(r.presence.tally) {
		r.presence.tally = line
		r.tellTeachers(line)
	}
}
