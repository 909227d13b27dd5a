package classroom

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
)

// askedPolls holds the class's questions for the report and the recaps, even once no scene has them.
// A scene stores its own poll, so the journal gets one from here only when it has been put away.
type askedPolls struct {
	all []*askedPoll // in order of id
	// These were last followed.
	shown    *poll.Poll
	erasures int
}

type askedPoll struct {
	ID int `json:"id"`
	// LeftOut has the voters who had been removed when it was last on show. If it followed later removals
	// too, a teacher could remove one student and read all their votes from the change in the report.
	LeftOut []int        `json:"leftOut,omitempty"`
	PutAway *poll.Record `json:"poll,omitempty"` // set only in a record

	poll *poll.Poll
	// The journal has the fields above, and the poll itself.
	isStored, isPollStored bool
}

// entry returns the one with that id, which it adds if there is none. The oldest then gives way.
func (a *askedPolls) entry(id int) *askedPoll {
	at, found := slices.BinarySearchFunc(a.all, id, func(asked *askedPoll, id int) int { return cmp.Compare(asked.ID, id) })
	if found {
		return a.all[at]
	}
	added := &askedPoll{ID: id}
	a.all = slices.Insert(a.all, at, added)
	a.all = slices.Delete(a.all, 0, max(len(a.all)-protocol.MaxReportedQuestions, 0))
	return added
}

// followShownPoll notes the question on show, and whom its totals leave out.
func (c *Classroom) followShownPoll() {
	s, a := c.shown(), &c.asked
	if s.poll == a.shown && c.removals.Version() == a.erasures {
		return
	}
	if a.shown, a.erasures = s.poll, c.removals.Version(); s.poll != nil && !c.IsPrivate() {
		c.notePoll(s)
	}
}

func (c *Classroom) notePoll(s *scene) {
	asked := c.asked.entry(s.poll.Question().ID)
	leftOut := slices.DeleteFunc(s.poll.AllVoters(), func(voter int) bool { return !c.removals.IsRemoved(voter) })
	asked.isStored = asked.isStored && slices.Equal(leftOut, asked.LeftOut)
	asked.poll, asked.LeftOut, asked.isPollStored = s.poll, leftOut, false
}

// adoptPolls finishes a restore with the polls that scenes hold. An older journal has no note of them.
func (c *Classroom) adoptPolls() {
	for _, s := range c.scenes.all {
		if s.poll == nil || c.IsPrivate() {
			continue
		}
		if asked := c.asked.entry(s.poll.Question().ID); asked.isStored {
			asked.poll, asked.isPollStored = s.poll, false
		} else {
			c.notePoll(s)
		}
	}
	c.asked.all = slices.DeleteFunc(c.asked.all, func(asked *askedPoll) bool { return asked.poll == nil })
}

// askedJournal needs the scenes, to know which polls they store.
type askedJournal struct {
	*askedPolls
	scenes *sceneList
}

func (j askedJournal) Save(whole bool) any {
	var news []askedPoll
	for _, asked := range j.all {
		isPollDue := (whole || !asked.isPollStored) && !slices.ContainsFunc(j.scenes.all, func(s *scene) bool { return s.poll == asked.poll })
		if asked.isStored && !whole && !isPollDue {
			continue
		}
		record := askedPoll{ID: asked.ID, LeftOut: asked.LeftOut}
		if isPollDue {
			record.PutAway = asked.poll.Save(true)
		}
		news, asked.isStored, asked.isPollStored = append(news, record), true, isPollDue
	}
	if news == nil {
		return nil
	}
	return news
}

func (j askedJournal) Restore(data []byte) error {
	var news []askedPoll
	err := json.Unmarshal(data, &news)
	for _, record := range news {
		asked := j.entry(record.ID)
		asked.LeftOut, asked.isStored = record.LeftOut, true
		if record.PutAway != nil {
			asked.poll, asked.isPollStored = &poll.Poll{}, true
			asked.poll.Restore(*record.PutAway)
		}
	}
	return err
}

func (c *Classroom) review(asked *askedPoll) protocol.ReviewedQuestion {
	isLeftOut := func(student int) bool { return slices.Contains(asked.LeftOut, student) }
	shown, q := asked.poll.Question(), protocol.ReviewedQuestion{Question: asked.poll.Review(isLeftOut)}
	q.IsUnrevealed, q.IsAnswerUnshown = shown.Open, q.IsAnswered() && !shown.IsAnswered()
	for _, voter := range asked.poll.AllVoters() {
		if c.people.Person(voter).IsSimulated && !isLeftOut(voter) {
			q.SimulatedVoters++
		}
	}
	return q
}
