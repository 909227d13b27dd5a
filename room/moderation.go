package room

import (
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

const mostRecentlyErased = 2000

// moderation is what the room knows of points and students that have been taken away.
type moderation struct {
	erased   Erasures // no plot in the room shows these points
	erasures int      // counts the changes to erased
	// unrecorded is what the recording has yet to be told. It also has every point that its own author erases.
	unrecorded Erasures
	// recentlyErased has students' points, oldest first, by which a teacher finds who drew something.
	recentlyErased lab.Points
	lastRemoval    []int // a restart forgets it
}

func (r *Room) errRemoved(member Member) error {
	return refusal.Newf(refusal.Removed, "The teacher has removed you from this room. You were %s.", Alias(r.id, member))
}

// erase applies erasures, or takes some back.
func (s *state) erase(change Erasures) {
	s.erased, s.fresh.Erased, s.unrecorded = s.erased.With(change), s.fresh.Erased.With(change), s.unrecorded.With(change)
	s.erasures++
	gone := s.lab.LeaveOut(s.erased.Holds)
	s.noteErased(slices.DeleteFunc(gone, func(p lab.Point) bool { return s.erased.holdsAuthor(p.Author) }))
	s.countKept()
	s.featured = nil // it stays the student's lab
	if len(change.ByRegion)+len(change.Authors) > 0 {
		s.lab.EndWalk() // it may be following one of them
	}
}

// eraseOwn removes a point at its author's wish. The room remembers that only if a copy
// could bring the point back, which keeps a flood of them cheap.
func (s *state) eraseOwn(point lab.Point) {
	change := Erasures{OneByOne: []int{point.ID}}
	if s.hasCopyOf(point.ID) {
		s.erase(change)
		return
	}
	s.lab.Remove(point.ID)
	s.unrecorded = s.unrecorded.With(change)
	s.noteErased(lab.Points{point})
}

func (s *state) hasCopyOf(id int) bool {
	isKept := func(k *lab.Keepsake) bool { return k != nil && k.Has(id) }
	isReversible := func(r reversal) bool { return r.points[id] != nil || isKept(r.scene) }
	return slices.ContainsFunc(s.classPoints, isKept) || s.exploration != nil && isKept(s.exploration.Base) ||
		slices.ContainsFunc(s.undo, isReversible) || slices.ContainsFunc(s.redo, isReversible)
}

func (s *state) noteErased(points lab.Points) {
	s.fresh.RecentlyErased = append(s.fresh.RecentlyErased, points...)
	s.addRecentlyErased(points)
}

func (m *moderation) addRecentlyErased(points lab.Points) {
	m.recentlyErased = append(m.recentlyErased, points...)
	m.recentlyErased = m.recentlyErased[max(len(m.recentlyErased)-mostRecentlyErased, 0):]
}

type eraseRegion struct {
	envelope
	X1 []float64 `json:"x1"`
	X2 []float64 `json:"x2"`
}

// Only students' points go, so that a careless drag cannot cost the teacher their scene.
func (e eraseRegion) apply(c *call) error {
	if len(e.X1) != 2 || len(e.X2) != 2 {
		return refusal.Newf(refusal.Malformed, "A region needs x1 and x2, each as [from, to].")
	}
	between := func(x float64, ends []float64) bool { return x >= slices.Min(ends) && x <= slices.Max(ends) }
	var ids []int
	for _, point := range c.lab.Where(func(p lab.Point) bool { return p.Author > 0 && between(p.X1, e.X1) && between(p.X2, e.X2) }) {
		ids = append(ids, point.ID)
	}
	if len(ids) == 0 {
		return refusal.Newf(refusal.NotFound, "No student has a point in that region. To erase one of your own, tap it.")
	}
	c.erase(Erasures{ByRegion: ids})
	return nil
}

// students names one student or several.
type students struct {
	envelope
	Author  *strictjson.Whole  `json:"author"`
	Authors []strictjson.Whole `json:"authors"`
}

func (s students) numbers(people *roster) ([]int, error) {
	numbers := strictjson.Ints(s.Authors)
	if s.Author != nil {
		numbers = append(numbers, int(*s.Author))
	}
	if len(numbers) == 0 {
		return nil, refusal.Newf(refusal.NotFound, "Name a student by their number as author, or several as authors.")
	}
	for _, number := range numbers {
		if number < 1 || number > len(people.all) || people.all[number-1].Role != Student {
			return nil, refusal.Newf(refusal.NotFound, "No student has the number %d.", number)
		}
	}
	slices.Sort(numbers)
	return numbers, nil
}

type removeStudent struct{ students }

func (r removeStudent) apply(c *call) error {
	numbers, err := r.numbers(c.roster)
	if err == nil {
		c.expel(numbers)
	}
	return err
}

func (c *call) expel(numbers []int) {
	c.lastRemoval = slices.DeleteFunc(slices.Clone(numbers), c.erased.holdsAuthor)
	c.erase(Erasures{Authors: numbers})
	c.recountVotes()
	c.onceSaved = func() {
		// Their pages then reconnect, and are told why.
		for _, number := range numbers {
			for screen := range c.room.presence.screens[number] {
				screen.Close()
			}
		}
		c.room.recountSoon()
	}
}

// readmit takes a removal back. The students' tokens, points, votes and own labs all return.
type readmit struct{ students }

func (r readmit) apply(c *call) error {
	numbers, err := r.numbers(c.roster)
	if err != nil {
		return err
	}
	c.erase(Erasures{RestoredAuthors: numbers})
	c.recountVotes()
	c.onceSaved = c.room.recountSoon
	return nil
}

// removeNewcomers clears up after someone who has joined many times. In a hall that
// shares one address, only the time tells those names from the rest.
type removeNewcomers struct {
	envelope
	Seconds float64 `json:"seconds"`
}

func (r removeNewcomers) apply(c *call) error {
	if r.Seconds <= 0 {
		return refusal.Newf(refusal.OutOfRange, "Say how many seconds back the newcomers go: more than 0.")
	}
	var numbers []int
	for _, p := range c.roster.all {
		// After the clock has gone back, those who came earlier seem to have joined in the future.
		if ago := time.Since(time.UnixMilli(p.Joined)).Seconds(); p.Role == Student && ago >= 0 && ago <= r.Seconds && !c.erased.holdsAuthor(p.Number) {
			numbers = append(numbers, p.Number)
		}
	}
	if len(numbers) == 0 {
		return refusal.Newf(refusal.NotFound, "Nobody has joined in that time.")
	}
	c.expel(numbers)
	c.class.now.Locked = true
	return nil
}
