package server

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/learner"
	"github.com/chalknet/chalknet/room/lti/ltitest"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func TestALearnerHasOneSeatAndOnlyInTheirCourse(t *testing.T) {
	c := newCampus(t, ltitest.Moodle)
	key, _ := c.teach(1), c.teach(2)
	course, onPhone := c.study(1, 1)
	_, onLaptop := c.study(1, 1)
	_, classmate := c.study(1, 2)
	_, elsewhere := c.study(2, 1)
	stored := func() learner.Learner {
		return must(c.rooms.Learners.Get(t.Context(), course, learner.IDFor(c.lms.Subject(ltitest.Learner(1)))))
	}
	expired := must(c.rooms.Learners.Pass(t.Context(), stored(), -time.Minute))

	class, homework := decoded[links](t, c.call("POST /api/rooms", key, "{}")), c.assign(key)
	join := func(place, pass string) reply {
		return c.call("POST /api/"+place+"/join", "", fmt.Sprintf(`{"learner":%q,"device":"one browser for them all"}`, pass))
	}
	seat := func(place, pass string) registry.OwnRoom { return decoded[registry.OwnRoom](t, join(place, pass)) }
	inClass, atHome := "rooms/"+class.Code, "assignments/"+homework
	guest := seat(inClass, "")
	for _, place := range []string{inClass, atHome} {
		another, own := seat(place, classmate), seat(place, onPhone)
		if own != seat(place, onLaptop) || own.Alias == another.Alias || own.Token == guest.Token {
			t.Errorf("in %s the learner has %v, and the others %v and %v", place, own, another, guest)
		}
		join(place, expired).isRefusal(t, 410, refusal.Expired)
		join(place, onPhone[1:]).isRefusal(t, 410, refusal.Expired)
	}
	own, roomID := seat(inClass, onPhone), must(c.rooms.Find(class.Code)).ID()
	if noted := stored(); noted.Seats[uuid.MustParse(homework)] != 2 || noted.Rooms[roomID] != people.CompletionCodeOf(own.Token) {
		t.Errorf("noted %+v", noted)
	}

	// A pass is no use in another course, and no hindrance in a room that has none.
	join(atHome, "").isRefusal(t, 403, refusal.Forbidden)
	join(atHome, elsewhere).isRefusal(t, 403, refusal.Forbidden)
	seat("rooms/"+c.room("").Code, expired)
	c.command(class.Code, class.TeacherToken, `{"id":"setRules","type":"setRules","learnersOnly":true}`)
	join(inClass, elsewhere).isRefusal(t, 403, refusal.LearnersOnly)
	seat(inClass, onLaptop)

	number := must(must(c.rooms.Find(class.Code)).Authenticate(t.Context(), own.Token)).Number
	c.command(class.Code, class.TeacherToken, fmt.Sprintf(`{"id":"removeStudent","type":"removeStudent","author":%d}`, number))
	_, again := c.study(1, 1)
	join(inClass, again).isRefusal(t, 403, refusal.Removed)

	// Removing someone's homework is how a teacher lets them start again, and the score must follow.
	decoded[any](t, c.call("DELETE /api/"+atHome+"/students/2", key, ""))
	seat(atHome, again)
	if noted := stored(); noted.Seats[uuid.MustParse(homework)] != 3 {
		t.Errorf("noted %+v", noted)
	}
}
