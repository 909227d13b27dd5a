package classroom

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
)

// listJournal remembers the list of scenes as the journal has it.
type listJournal struct {
	stored    *listOrder
	pickedIDs int // their number, which only grows
	scenes    map[int]storedScene
}

// storedScene holds only what is replaced and never changed, so that comparing tells what is new.
type storedScene struct {
	of               *scene
	header           header
	saved, inherited *lab.Saved
	poll             *poll.Poll
	labs             *explore.Exploration
	ink              *ink
	balls            *protocol.Balls
}

type listRecord struct {
	Order     *listOrder     `json:"order,omitempty"`
	PickedIDs map[string]int `json:"pickedIds,omitempty"`
	Scenes    []sceneRecord  `json:"scenes,omitempty"`
}

type listOrder struct {
	listHeader
	IDs   []int `json:"ids"`
	Shown int   `json:"shown"`
}

// sceneRecord has what has changed in a scene, or with IsNew all of it.
type sceneRecord struct {
	header
	IsNew bool       `json:"new,omitempty"`
	Saved *lab.Saved `json:"saved,omitempty"`

	HasInherited bool                `json:"hasInherited,omitempty"`
	Inherited    *lab.Saved          `json:"inherited,omitempty"`
	HasPoll      bool                `json:"hasPoll,omitempty"`
	Poll         *poll.Record        `json:"poll,omitempty"`
	HasLabs      bool                `json:"hasLabs,omitempty"`
	Labs         *explore.Record     `json:"labs,omitempty"`
	Ink          *protocol.InkChange `json:"ink,omitempty"`
	protocol.BallsChange
}

func (l *sceneList) Save(whole bool) any {
	if whole {
		l.journal = listJournal{scenes: map[int]storedScene{}}
	}
	var record listRecord
	if !l.isOrderStored() {
		record.Order = l.order()
		l.journal.stored = record.Order
		maps.DeleteFunc(l.journal.scenes, func(id int, _ storedScene) bool { return l.find(id) == nil })
	}
	if len(l.pickedIDs) != l.journal.pickedIDs {
		record.PickedIDs, l.journal.pickedIDs = l.pickedIDs, len(l.pickedIDs)
	}
	for _, s := range l.all {
		if news, hasNews := s.save(l.journal.scenes[s.ID]); hasNews {
			record.Scenes, l.journal.scenes[s.ID] = append(record.Scenes, news), s.asStored()
		}
	}
	if record.Order == nil && record.PickedIDs == nil && record.Scenes == nil {
		return nil
	}
	return record
}

func (l *sceneList) order() *listOrder {
	order := &listOrder{listHeader: l.listHeader, Shown: l.shown.ID}
	for _, s := range l.all {
		order.IDs = append(order.IDs, s.ID)
	}
	return order
}

func (l *sceneList) isOrderStored() bool {
	stored := l.journal.stored
	return stored != nil && stored.listHeader == l.listHeader && stored.Shown == l.shown.ID &&
		slices.EqualFunc(stored.IDs, l.all, func(id int, s *scene) bool { return id == s.ID })
}

func (s *scene) asStored() storedScene {
	return storedScene{s, s.header, s.saved, s.inherited, s.poll, s.labs, s.ink, s.balls}
}

func (s *scene) save(stored storedScene) (record sceneRecord, hasNews bool) {
	record = sceneRecord{header: s.header, IsNew: stored.of != s, HasInherited: s.inherited != nil, HasPoll: s.poll != nil, HasLabs: s.labs != nil}
	if record.IsNew {
		stored, record.Inherited = storedScene{}, s.inherited
	}
	if s.saved != stored.saved {
		record.Saved = s.saved
	}
	record.Ink = stored.ink.changeTo(s.ink)
	if s.balls != stored.balls {
		record.BallsChange = ballsOf(stored.balls).ChangeTo(ballsOf(s.balls))
	}
	if s.poll != nil {
		record.Poll = s.poll.Save(s.poll != stored.poll)
	}
	if s.labs != nil {
		record.Labs = s.labs.Save(s.labs != stored.labs)
	}
	return record, stored != s.asStored() || record.Poll != nil || record.Labs != nil
}

func (l *sceneList) Restore(data []byte) error {
	var record listRecord
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	for _, news := range record.Scenes {
		if news.IsNew {
			l.put(&scene{header: news.header, inherited: news.Inherited})
		}
		s := l.find(news.ID)
		if s == nil {
			return fmt.Errorf("scene %d changes before it begins", news.ID)
		}
		s.restore(news)
	}
	if order := record.Order; order != nil {
		l.listHeader, l.journal.stored = order.listHeader, order
		l.all = slices.DeleteFunc(l.all, func(s *scene) bool { return !slices.Contains(order.IDs, s.ID) })
	}
	if record.PickedIDs != nil {
		l.pickedIDs = record.PickedIDs
	}
	return nil
}

func (s *scene) restore(record sceneRecord) {
	s.header, s.saved = record.header, cmp.Or(record.Saved, s.saved)
	s.ink = inkOf(record.Ink.Apply(s.ink.strokes()))
	restored := ballsOf(s.balls)
	restored.Apply(record.BallsChange) // nothing shares them yet
	s.setBalls(restored)
	if !record.HasInherited {
		s.inherited = nil
	}
	if !record.HasPoll {
		s.poll = nil
	} else if record.Poll != nil {
		s.poll = cmp.Or(s.poll, &poll.Poll{})
		s.poll.Restore(*record.Poll)
	}
	if !record.HasLabs {
		s.labs = nil
	} else if record.Labs != nil {
		s.labs = cmp.Or(s.labs, &explore.Exploration{})
		s.labs.Restore(*record.Labs)
	}
}

func (l *sceneList) finishRestoring() error {
	if l.journal.stored != nil {
		l.shown = l.find(l.journal.stored.Shown)
	}
	if l.shown == nil {
		return errors.New("no scene is on show")
	}
	l.shown.saved, l.journal.pickedIDs, l.journal.scenes = nil, len(l.pickedIDs), map[int]storedScene{}
	for _, s := range l.all {
		l.journal.scenes[s.ID] = s.asStored()
	}
	return nil
}
