package classroom

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// recordVersion is that of the journal's private part. The first had no number.
const recordVersion = 2

// Record is the private part of one entry, as it is read back.
type Record map[string]json.RawMessage

// feature is a part of the classroom that says for itself what has changed, and restores itself.
type feature interface {
	// Save returns what the journal lacks, or with whole everything. It returns nil if there is nothing.
	Save(whole bool) any
	// Restore is given each of those in turn, from the last whole one on.
	Restore(data []byte) error
}

const labFeature = "lab"

type keyedFeature struct {
	feature
	key string // in a record
}

func (c *Classroom) features() [9]keyedFeature {
	return [...]keyedFeature{
		{&c.people, "people"}, {&c.removals, "removals"}, {&c.labJournal, labFeature}, {&c.scenes, "scenes"}, {courseJournal{&c.course, &c.storedCourse, c.assigned}, "course"},
		{&c.work, "marks"},
		{askedJournal{&c.asked, &c.scenes}, "asked"}, {&c.participation, "participation"}, {&c.lost.history, "lost"},
	}
}

// save returns nil if the journal lacks nothing.
func (c *Classroom) save(whole bool) (record map[string]any) {
	for _, f := range c.features() {
		if news := f.Save(whole); news != nil {
			if record == nil {
				record = map[string]any{"version": recordVersion}
			}
			record[f.key] = news
		}
	}
	return record
}

// Restore rebuilds a classroom from the records since the last whole one, and from what its screens showed after them.
// If it reports an upgrade, the records were of an earlier version: it has changed the view too, and the next record must be whole.
// A room for homework must be given its lesson.
func Restore(ctx context.Context, id uuid.UUID, records []Record, view *protocol.View, assigned *demos.Lesson) (c *Classroom, isUpgraded bool, err error) {
	if len(records) == 0 {
		return nil, false, errors.New("the journal is empty")
	}
	c = &Classroom{id: id}
	c.assign(assigned)
	switch version := string(records[0]["version"]); version {
	case "":
		isUpgraded, err = true, c.upgradeVersion1(records, *view)
	case strconv.Itoa(recordVersion):
		err = c.restoreFeatures(records)
	default:
		err = fmt.Errorf("the journal is of version %s, from a newer Chalknet, and this one reads up to version %d", version, recordVersion)
	}
	if err != nil {
		return nil, false, err
	}
	experiment, err := lab.Restore(ctx, view.View, c.labJournal.restored)
	if err != nil {
		return nil, false, err
	}
	c.useLab(experiment)
	c.adoptPolls()
	c.restoreShown(*view)
	if isUpgraded { // with no update, so that merely opening a room adds nothing to its recording
		c.refreshClass()
		view.Class, c.outbox.isNewClass = c.outbox.class, false
	}
	return c, isUpgraded, nil
}

func (c *Classroom) restoreFeatures(records []Record) error {
	features := c.features()
	for _, record := range records {
		for _, f := range features {
			if data := record[f.key]; data != nil {
				if err := f.Restore(data); err != nil {
					return fmt.Errorf("restore %s: %w", f.key, err)
				}
			}
		}
	}
	return c.scenes.finishRestoring()
}

// restoreShown takes from the view what screens are told and the records therefore leave out.
func (c *Classroom) restoreShown(view protocol.View) {
	c.heads, c.isLocked, c.isEnded = view.Class.Heads, view.Class.Locked, view.Class.Ended
	c.isLearnersOnly = view.Class.LearnersOnly
	c.isLobbyShown, c.isCostLogarithmic, c.pointer = view.Display.Lobby, view.Display.LogCost, view.Display.Pointer
	c.isBlank, c.voice.sign = view.Display.Blank, view.Display.VoiceSign
	c.outbox = outbox{
		isStale: true, class: view.Class, display: &view.Display, question: c.question(), toldVotesOf: c.shown().poll,
		spread: view.Spread, spreadOf: c.explored().labs, slide: view.Slide, ink: c.shown().ink,
		balls: &shownBalls{Balls: view.Balls},
	}
	if c.assigned != nil && c.shown().IsSpreadShown {
		c.shown().results.spread = view.Spread
	}
	c.outbox.balls.Starts = maps.Clone(view.Balls.Starts) // the view changes its own in place
	c.Settle()
}

// labJournal stores what the lab on show needs beside the view that its screens have.
type labJournal struct {
	lab      *lab.Lab
	restored lab.Exact
}

func (j *labJournal) Save(whole bool) any {
	if !whole && !j.lab.NeedsExact() {
		return nil
	}
	return j.lab.TakeExact(whole)
}

func (j *labJournal) Restore(data []byte) error {
	var exact lab.Exact
	if err := json.Unmarshal(data, &exact); err != nil {
		return err
	}
	return j.restored.Join(exact)
}

type courseJournal struct {
	course, stored *course
	assigned       *demos.Lesson
}

type courseRecord struct {
	// Plan is present if it has changed, with no lesson if Undo has taken that away.
	Plan  *planRecord `json:"plan,omitempty"`
	Place place       `json:"place"`
}

type planRecord struct {
	Lesson     json.RawMessage `json:"lesson,omitempty"`
	ListID     string          `json:"listId,omitempty"`
	SceneIDs   []int           `json:"sceneIds,omitempty"`
	FirstShown int             `json:"firstShown,omitempty"`
}

func (j courseJournal) Save(whole bool) any {
	now, stored := *j.course, *j.stored
	if *j.stored = now; whole {
		stored = course{}
	}
	record := courseRecord{Place: now.Place}
	switch {
	case now == stored:
		return nil
	case now.plan == nil:
		record.Plan = &planRecord{}
	case now.plan != stored.plan:
		record.Plan = &planRecord{SceneIDs: now.plan.sceneIDs, FirstShown: now.plan.firstShown}
		if j.assigned == nil {
			record.Plan.Lesson, record.Plan.ListID = now.plan.lesson.File, now.plan.lesson.ListID
		}
	}
	return record
}

func (j courseJournal) Restore(data []byte) error {
	var record courseRecord
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	j.course.Place = record.Place
	switch p := record.Plan; {
	case p == nil:
	case j.assigned != nil:
		j.course.plan = newPlan(j.assigned, p.SceneIDs, p.FirstShown)
	case p.Lesson == nil:
		j.course.plan = nil
	default:
		j.course.plan = newPlan(demos.StoredLesson(p.Lesson), p.SceneIDs, p.FirstShown)
		j.course.plan.lesson.ListID = p.ListID
	}
	*j.stored = *j.course
	return nil
}
