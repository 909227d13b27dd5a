package lessons

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/simulated"
)

const classSize = 100

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRandom(student int) *rand.Rand { return rand.New(rand.NewPCG(1, uint64(student))) }

// hall is a real room on a simulated clock, with a console and a class of simulated students.
type hall struct {
	*room.Room
	t        *testing.T
	teacher  protocol.Member
	students []*student
	commands int

	mu     sync.Mutex // guards the fields below, and the students' labs
	view   protocol.View
	status protocol.LessonStatus
}

type student struct {
	*simulated.Student
	hall   *hall
	member protocol.Member
	own    lab.View
}

// firstEntryOnly is a journal that forgets, since a lesson is played straight through.
type firstEntryOnly struct{ first room.Entry }

func (firstEntryOnly) Append(context.Context, room.Entry) error { return nil }
func (firstEntryOnly) SetJoinCodes(context.Context, room.JoinCodes) error {
	return errors.ErrUnsupported
}
func (j firstEntryOnly) Load(context.Context) ([]room.Entry, error) {
	return []room.Entry{j.first}, nil
}

func openHall(t *testing.T, lesson *demos.Lesson) *hall {
	t.Helper()
	first, token := room.Begin(must(demos.Resolve(nil)), lesson)
	identity := room.Identity{ID: uuid.Max, Created: time.Now()}
	h := &hall{t: t, Room: must(room.Open(t.Context(), identity, firstEntryOnly{first}, slog.New(slog.NewTextHandler(t.Output(), nil))))}
	t.Cleanup(h.Close)
	h.teacher = must(h.Authenticate(t.Context(), token))
	go h.watch(must(h.Connect(h.teacher, room.Since{})))
	for k := range classSize {
		member := must(h.Authenticate(t.Context(), must(h.Join(t.Context(), room.Joining{})).Token))
		s := &student{Student: simulated.NewStudent(newRandom(k), demos.MaxQuota), hall: h, member: member}
		s.Seat, h.students = member.Seat, append(h.students, s)
		must(h.Attend(member, s))
	}
	h.settle()
	return h
}

// watch holds every update to the rules of an uploaded recording.
func (h *hall) watch(console *room.Screen) {
	for message, err := console.Next(); err == nil; message, err = console.Next() {
		h.mu.Lock()
		for line := range bytes.Lines(message) {
			if protocol.SeqOf(line) > 0 {
				var update protocol.Update
				if err := errors.Join(json.Unmarshal(line, &update), h.view.ApplyChecked(update)); err != nil {
					h.t.Errorf("a screen refuses %.300s: %v", line, err)
				}
			} else if bytes.HasPrefix(line, []byte(`{"lesson":`)) {
				var private struct {
					Lesson struct {
						protocol.LessonPlace
						Next  string
						Waits bool
					}
				}
				must(0, json.Unmarshal(line, &private))
				h.status = protocol.LessonStatus{LessonPlace: private.Lesson.LessonPlace, Next: private.Lesson.Next, Waits: private.Lesson.Waits}
			}
		}
		h.mu.Unlock()
	}
}

// Send implements room.Outlet.
func (s *student) Send(_ uint64, line []byte) {
	var private struct{ Own *protocol.OwnUpdate }
	if !bytes.HasPrefix(line, []byte(`{"own":`)) {
		return
	}
	must(0, json.Unmarshal(line, &private))
	s.hall.mu.Lock()
	defer s.hall.mu.Unlock()
	if private.Own.Snapshot {
		s.own = lab.View{}
	}
	s.own.Apply(private.Own.Change)
}

func (*student) IsLagging() bool { return false }
func (*student) Close()          {}

// shown returns a copy of what every screen knows, and the lesson's status.
func (h *hall) shown() (view protocol.View, _ protocol.LessonStatus) {
	h.mu.Lock()
	defer h.mu.Unlock()
	view.Apply(h.view.Snapshot())
	return view, h.status
}

func (h *hall) send(from protocol.Member, command simulated.Command) {
	h.commands++
	command["id"] = strconv.Itoa(h.commands)
	data := protocol.Line(command)
	h.Submit(from, data, func(answer protocol.Answer) {
		if answer.Error != nil {
			h.t.Errorf("%s was refused: %v", bytes.TrimSpace(data), answer.Error)
		}
	})
}

// settle lets time pass until no run is under way, and the students' results have been summed up.
func (h *hall) settle() {
	const longest = 120
	for range longest {
		wasBusy := h.isBusy()
		time.Sleep(1500 * time.Millisecond)
		if synctest.Wait(); !wasBusy && !h.isBusy() {
			return
		}
	}
	h.t.Fatal("the room never came to rest")
}

func (h *hall) isBusy() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	isBusy := h.view.Run.Running || h.status.Waits || h.view.Balls.Clock.IsRunning
	for _, s := range h.students {
		isBusy = isBusy || h.view.Class.Exploring && s.own.Run.Running
	}
	return isBusy
}

// takePart lets the students do all that is asked of them, and counts those who did something.
func (h *hall) takePart() int {
	active := map[*student]bool{}
	for sent := -1; sent != h.commands; {
		sent = h.commands
		// They act in groups, each of which sees what the last has done.
		for group := range slices.Chunk(h.students, classSize/5) {
			view, _ := h.shown()
			before := h.commands
			for _, s := range group {
				if command := s.Next(&view); command != nil {
					h.send(s.member, command)
					active[s] = true
				}
			}
			if h.commands > before {
				time.Sleep(200 * time.Millisecond)
			}
		}
	}
	if len(active) > 0 {
		h.settle()
	}
	return len(active)
}

func (h *hall) ownLabs() (labs []lab.View) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.students {
		var own lab.View
		own.Apply(s.own.Whole())
		labs = append(labs, own)
	}
	return labs
}
