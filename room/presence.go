package room

import (
	"bytes"
	"context"
	"time"

	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// A hall that fills, votes or drops out at once costs a few updates, not one a student.
const countDelay = 200 * time.Millisecond

const (
	// Enough for every tab that one person opens, and for sockets that died unnoticed.
	maxScreens = 20
	// A connection costs a snapshot, so it counts as this many commands.
	connectionCost = 4
)

// presence knows who is connected.
type presence struct {
	screens        map[int]map[*visit]bool // by member number
	students       int
	consoleArrived time.Time        // when a console last connected
	recount        <-chan time.Time // nil unless the counts may be out of date
	tally          []byte           // as teachers were last told it
	// isLearnersOnly says that the screens of other students have been closed.
	isLearnersOnly bool
}

// visit is one screen's time in the room.
type visit struct {
	Outlet
	member protocol.Member
}

// Attend counts a member as present and sends their own lines to the outlet, until leave is called.
func (r *Room) Attend(member protocol.Member, outlet Outlet) (leave func(), err error) {
	return r.ask(context.Background(), func(reply func(func(), error)) {
		switch err := r.checkPresent(r.class.People().Person(member.Number)); {
		case err != nil:
			reply(nil, err)
		case len(r.presence.screens[member.Number]) >= maxScreens:
			reply(nil, refusal.New(refusal.TooFast, "room.tooManyScreens", "count", maxScreens))
		case !r.class.People().Person(member.Number).Spend(time.Now(), connectionCost):
			reply(nil, refusal.New(refusal.TooFast, "room.tooManyConnections"))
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
		for _, screens := range r.presence.screens {
			lags := true
			for screen := range screens {
				lags = lags && screen.member.Role == protocol.Student && screen.IsLagging()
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
		r.countMember(screen.member, +1)
	}
	r.presence.screens[number][screen] = true
	if screen.member.Role.Has(protocol.ToTeach) {
		r.presence.consoleArrived = time.Now()
	}

	line := append(r.clockLine(), r.class.Greeting(screen.member)...)
	if screen.member.Role == protocol.Teacher {
		line = append(line, r.class.LostLine(time.Now())...)
		if r.notSaving != nil {
			line = append(line, r.savingLine()...)
		}
	}
	if len(line) > 0 {
		screen.Send(0, line)
	}
	r.own.attach(screen)
}

func (r *Room) leave(screen *visit) {
	r.own.detach(screen)
	own := r.presence.screens[screen.member.Number]
	if delete(own, screen); len(own) == 0 {
		delete(r.presence.screens, screen.member.Number)
		r.countMember(screen.member, -1)
	}
}

func (r *Room) countMember(member protocol.Member, change int) {
	if member.Assistant > 0 {
		r.listAssistants()
	}
	if member.Role == protocol.Student {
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

// tellAll sends an unnumbered line to everyone who has a power.
func (r *Room) tellAll(power protocol.Power, line []byte) {
	for number := range r.presence.screens {
		if r.class.People().Person(number).Role.Has(power) {
			r.tell(number, line)
		}
	}
}

func (r *Room) deliver(mail []classroom.Mail) {
	for _, each := range mail {
		if each.To == 0 {
			r.tellAll(each.Power, each.Line)
		} else {
			r.tell(each.To, each.Line)
		}
	}
}

// disconnect closes the screens of those who may no longer be here. Their pages then reconnect, and are told why.
func (r *Room) disconnect(members []int) {
	for _, number := range members {
		for screen := range r.presence.screens[number] {
			screen.Close()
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
	r.class.Recount(r.presence.students)
	if line := r.class.TakeLostLine(time.Now()); line != nil {
		r.tellAll(protocol.ToTeach, line)
	}
	if line := r.class.Tally(); !bytes.Equal(line, r.presence.tally) {
		if r.presence.tally = line; line != nil {
			r.tellAll(protocol.ToTeach, line)
		}
	}
}
