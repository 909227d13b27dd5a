package people

import (
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

// AddTeacher also adds the projector that goes with their token, under the next number.
func (r *Roster) AddTeacher(token string, era int, now time.Time) *Person {
	teacher, projector := r.Add(protocol.Teacher, token, now), r.Add(protocol.Projector, ProjectorToken(token), now)
	teacher.Era, projector.Era = era, era
	return teacher
}

// MakeAssistant turns a teacher who has just been added into an assistant, with an id that no other has had.
func (r *Roster) MakeAssistant(teacher *Person, name string) {
	id := 1
	for p := range r.Teachers {
		id = max(id, p.Assistant+1)
	}
	teacher.Name, teacher.Assistant, r.ProjectorOf(teacher).Assistant = name, id, id
}

// Teachers yields all who have ever had a console, assistants too, in the order of their numbers.
func (r *Roster) Teachers(yield func(*Person) bool) {
	for _, p := range r.all {
		if p.Role == protocol.Teacher && !yield(p) {
			return
		}
	}
}

// ProjectorOf returns the projector that goes with a teacher's token.
func (r *Roster) ProjectorOf(teacher *Person) *Person { return r.Person(teacher.Number + 1) }

// Revoke ends a teacher's token and their projector's, for good.
func (r *Roster) Revoke(teacher *Person) {
	if !r.IsRevoked(teacher.Number) {
		numbers := []int{teacher.Number, r.ProjectorOf(teacher).Number}
		r.markRevoked(numbers)
		r.unsaved.Revoked = append(r.unsaved.Revoked, numbers...)
	}
}

func (r *Roster) markRevoked(numbers []int) {
	for _, number := range numbers {
		if r.revoked == nil {
			r.revoked = map[int]bool{}
		}
		r.revoked[number] = true
	}
}

// IsRevoked reports whether Revoke has ended that person's token.
func (r *Roster) IsRevoked(number int) bool { return r.revoked[number] }
