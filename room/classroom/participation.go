package classroom

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

// forgottenAfter is how long a teacher may do nothing before the class counts as over, though they never ended it.
const forgottenAfter = 30 * time.Minute

// participation knows which students have done something, and neither what nor when.
type participation struct {
	active map[int]bool
	// lastTaught is the minute of the teacher's last command, since 1970.
	lastTaught int64
	unsaved    participationRecord
}

type participationRecord struct {
	Active     []int `json:"active,omitempty"`
	LastTaught int64 `json:"lastTaught,omitempty"`
}

// note takes in a command that has been accepted. Saying that one is lost is anonymous, and so earns nothing.
func (p *participation) note(request Request) {
	_, saysLost := request.Command.(protocol.Lost)
	switch from, minute := request.From, request.Now.Unix()/60; {
	case from.Role == protocol.Teacher && minute != p.lastTaught:
		p.lastTaught, p.unsaved.LastTaught = minute, minute
	case from.Role == protocol.Student && !saysLost && !p.active[from.Number]:
		p.add(from.Number)
		p.unsaved.Active = append(p.unsaved.Active, from.Number)
	}
}

func (p *participation) add(student int) {
	if p.active == nil {
		p.active = map[int]bool{}
	}
	p.active[student] = true
}

func (p *participation) Save(whole bool) any {
	record := p.unsaved
	if p.unsaved = (participationRecord{}); whole {
		record = participationRecord{slices.Sorted(maps.Keys(p.active)), p.lastTaught}
	}
	if record.Active == nil && record.LastTaught == 0 {
		return nil
	}
	return record
}

func (p *participation) Restore(data []byte) error {
	record := participationRecord{LastTaught: p.lastTaught}
	err := json.Unmarshal(data, &record)
	p.lastTaught = record.LastTaught
	for _, student := range record.Active {
		p.add(student)
	}
	return err
}

// realStudents yields those who are neither simulated nor removed.
func (c *Classroom) realStudents(yield func(*people.Person) bool) {
	for p := range c.people.Students {
		if !p.IsSimulated && !c.removals.IsRemoved(p.Number) && !yield(p) {
			return
		}
	}
}

func (c *Classroom) isOver(now time.Time) bool {
	return c.isEnded || c.participation.lastTaught > 0 && now.Sub(time.Unix(60*c.participation.lastTaught, 0)) > forgottenAfter
}

// hadNothingToDo reports whether the class is over, with no question asked, and with under a quarter of the students having found anything to do.
func (c *Classroom) hadNothingToDo(now time.Time) bool {
	if !c.isOver(now) || c.scenes.LastQuestion > 0 {
		return false
	}
	all, active := 0, 0
	for p := range c.realStudents {
		if all++; c.participation.active[p.Number] {
			active++
		}
	}
	return 4*active < all
}

// tookPart is true of a student who did something or, where there was nothing to do, had joined by the teacher's last command.
func (c *Classroom) tookPart(p *people.Person, hadNothingToDo bool) bool {
	return c.participation.active[p.Number] || hadNothingToDo && time.UnixMilli(p.Joined).Unix()/60 <= c.participation.lastTaught
}

// Participation returns a student's own code and votes. It holds no answer.
func (c *Classroom) Participation(member protocol.Member, now time.Time) protocol.Participation {
	own, person := protocol.Participation{Alias: people.Alias(c.id, member), IsOver: c.isOver(now)}, c.people.Person(member.Number)
	for _, asked := range c.asked.all {
		own.Votes = append(own.Votes, asked.poll.VotesOf(member.Number)...)
	}
	if !person.IsSimulated && (own.Votes != nil || c.tookPart(person, c.hadNothingToDo(now))) { // an older journal has only the votes
		own.CompletionCode = person.CompletionCode()
	}
	return own
}

// Report returns what a teacher's report needs beside the recording.
func (c *Classroom) Report(now time.Time) protocol.RoomReport {
	report := protocol.RoomReport{Lost: append([]protocol.LostCount{}, c.lost.history.counts...), Students: []protocol.StudentCode{}}
	for _, asked := range c.asked.all {
		report.Questions = append(report.Questions, c.review(asked))
	}
	hadNothingToDo := c.hadNothingToDo(now)
	for p := range c.realStudents {
		report.Students = append(report.Students, protocol.StudentCode{Alias: people.Alias(c.id, p.Member), CompletionCode: p.CompletionCode()})
		if c.tookPart(p, hadNothingToDo) {
			report.TookPart++
		}
	}
	for p := range c.people.Students {
		if p.IsSimulated {
			report.Simulated++
		}
	}
	return report
}
