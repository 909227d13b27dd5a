package classroom

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
)

// A journal of version 1 has one lab, with sets of the class's points "put aside" under their
// titles. This file turns that into a list of scenes. Nothing else knows of that version.

type recordV1 struct {
	ClassPoints []*lab.Saved         `json:"classPoints"`
	Ballot      *ballotV1            `json:"ballot"`
	Exploration *explore.Start       `json:"exploration"`
	OwnLabs     map[int]*lab.Variant `json:"ownLabs"`
	ShownIDs    map[string]int       `json:"shownIds"`
	Lesson      json.RawMessage      `json:"lesson"`
	Place       struct {
		Scene int          `json:"scene"`
		Done  lesson.Stage `json:"done"`
	} `json:"place"`
}

type ballotV1 struct {
	LastID int `json:"lastId"`
	// Votes holds only those that are new, unless Afresh is set. A choice of -1 takes a vote back.
	Votes      map[int]int `json:"votes"`
	Afresh     bool        `json:"afresh"`
	FirstRound map[int]int `json:"firstRound"`
	Answer     *int        `json:"answer"`
	Widths     []int       `json:"widths"`
	Epoch      int         `json:"epoch"`
}

func (c *Classroom) upgradeVersion1(records []Record, view protocol.View) error {
	last := recordV1{Ballot: &ballotV1{Votes: map[int]int{}}}
	for _, record := range records {
		data := protocol.Line(record)
		next := recordV1{Place: last.Place}
		// The people and the removals had the keys that they have now, but at the top.
		if err := errors.Join(json.Unmarshal(data, &next), c.people.Restore(data), c.removals.Restore(data)); err != nil {
			return err
		}
		if exact := record[labFeature]; exact != nil {
			if err := c.labJournal.Restore(exact); err != nil {
				return err
			}
		}
		last.join(next)
	}
	c.arrangeVersion1(last, view)
	return nil
}

func (r *recordV1) join(next recordV1) {
	if next.ClassPoints != nil {
		r.ClassPoints = next.ClassPoints
	}
	if next.Exploration != nil {
		r.Exploration, r.OwnLabs = next.Exploration, map[int]*lab.Variant{}
	}
	maps.Copy(r.OwnLabs, next.OwnLabs)
	if next.ShownIDs != nil {
		r.ShownIDs = next.ShownIDs
	}
	if next.Lesson != nil {
		r.Lesson = next.Lesson
	}
	r.Place = next.Place
	if ballot := next.Ballot; ballot != nil {
		votes := map[int]int{}
		if !ballot.Afresh {
			votes, ballot.FirstRound = r.Ballot.Votes, r.Ballot.FirstRound
		}
		maps.Copy(votes, ballot.Votes)
		maps.DeleteFunc(votes, func(_, choice int) bool { return choice < 0 })
		r.Ballot, ballot.Votes = ballot, votes
	}
}

func (c *Classroom) arrangeVersion1(old recordV1, view protocol.View) {
	class, list := view.Class, &c.scenes
	rules := lesson.Rules{Quota: class.Quota, Colours: class.Colours, Pattern: class.Pattern, Controls: class.Controls}
	list.listHeader, list.pickedIDs = listHeader{Rules: rules, LastQuestion: old.Ballot.LastID, LastExploration: class.Exploration}, old.ShownIDs

	shown := &scene{Rules: rules, Ghost: view.Display.Ghost, Mode: demos.Contribute, IsSpreadShown: view.Display.Spread, poll: old.poll(view)}
	if class.Exploring {
		shown.Mode = demos.Explore
	} else if class.Watching {
		shown.Mode = demos.Watch
	}
	var others []*scene
	for _, saved := range old.ClassPoints {
		others = append(others, newScene(0, saved, demos.Watch, rules))
	}
	current := shown // the scene that a lesson is at
	if old.Exploration != nil {
		labs := &explore.Exploration{}
		labs.Restore(explore.Record{Start: old.Exploration, Labs: old.OwnLabs})
		switch origin := newScene(0, labs.Base, demos.Watch, rules); {
		case view.Display.Featuring && !class.Exploring:
			origin.labs, current, others = labs, origin, append(others, origin)
		case class.Exploring || labs.Base.Setup.Title == view.Setup.Title:
			shown.labs = labs
		case labs.Labs() > 0:
			origin.labs, others = labs, append(others, origin)
		}
	}

	if old.Lesson != nil {
		list.shown = shown
		c.startLesson(demos.StoredLesson(old.Lesson))
		c.placeVersion1(old, view, current, others)
	}
	for _, s := range append(others, shown) {
		if s.ID == 0 {
			s.ID = list.newID()
		}
		list.put(s)
	}
	if list.shown = shown; current != shown {
		shown.PickedFrom = current.ID
	}
}

func (r recordV1) poll(view protocol.View) *poll.Poll {
	question := view.Question
	if question.ID == 0 {
		return nil
	}
	key := poll.Key{Recipe: view.Setup.Recipe, Widths: r.Ballot.Widths, Size: view.Setup.Network.Size(), Epoch: r.Ballot.Epoch}
	if r.Ballot.Answer != nil {
		key.Answers = []int{*r.Ballot.Answer}
	}
	if question.Answer != nil {
		key.Epoch = int(view.Frame.Epoch)
	}
	asked := &poll.Poll{}
	asked.Restore(poll.Record{Question: &question, Key: &key, Votes: poll.Choices(r.Ballot.Votes), AllVotes: true, FirstRound: poll.Choices(r.Ballot.FirstRound)})
	return asked
}

// placeVersion1 gives the scenes their places in the lesson. Their titles are all that says which is which.
func (c *Classroom) placeVersion1(old recordV1, view protocol.View, current *scene, others []*scene) {
	p := c.course.plan
	c.scenes.Rules = lesson.Rules{Quota: view.Class.Quota, Controls: demos.DefaultControls} // the others were the lesson's
	numberOf := func(title string) int {
		found := 0
		for k, part := range p.lesson.Parts {
			if title == cmp.Or(part.Title, fmt.Sprintf("Scene %d", k+1)) && (found == 0 || k+1 == old.Place.Scene) {
				found = k + 1
			}
		}
		return found
	}
	number, setup := min(old.Place.Scene, len(p.sceneIDs)), view.Setup
	if current.saved != nil {
		setup = current.saved.Setup
	}
	isTaken := map[int]bool{0: true}
	if number > 0 {
		c.course.Place.SceneID = p.sceneIDs[number-1]
		titled := numberOf(setup.Title)
		if isDetour := setup.Name != "" || setup.Title == "" && len(view.Points) == 0 || titled != 0 && titled != number; isDetour {
			c.course.Place.IsFinished = lesson.Next(p.lesson, lesson.Situation{Scene: number, Done: old.Place.Done, IsAway: true}).IsLastInScene()
		} else {
			current.ID, current.Progress.Done, isTaken[number] = p.sceneIDs[number-1], old.Place.Done, true
			current.HasOwnWords, current.AreNotesDue = titled != number, setup.Notes != ""
		}
	}
	for _, s := range others {
		if titled := numberOf(s.saved.Setup.Title); s.ID == 0 && !isTaken[titled] {
			s.ID, s.Rules, s.AreNotesDue, isTaken[titled] = p.sceneIDs[titled-1], c.rulesOf(titled), s.saved.Setup.Notes != "", true
			if titled != number && s.saved.State.Epoch > 0 { // or else its moves are still to come
				s.Progress.Done = lesson.Finished
			}
		}
	}
}
