package poll

import (
	"maps"
	"reflect"

	"github.com/chalknet/chalknet/room/protocol"
)

// Record is a poll as the journal has it, or what has changed in it.
type Record struct {
	Question *protocol.Question `json:"question,omitempty"`
	Key      *Key               `json:"key,omitempty"`
	// Votes holds only those that are new, unless AllVotes is set.
	Votes      map[int]int `json:"votes,omitempty"`
	AllVotes   bool        `json:"allVotes,omitempty"`
	FirstRound map[int]int `json:"firstRound,omitzero"`
}

// Save returns what the journal lacks, or with whole everything. It returns nil if there is nothing.
func (p *Poll) Save(whole bool) *Record {
	var record Record
	if whole || p.question != p.saved.Question || !reflect.DeepEqual(&p.key, p.saved.Key) {
		p.saved = Record{Question: p.question, Key: new(p.key)}
		record = p.saved
	}
	switch {
	case whole || p.unsavedVotes == nil:
		record.Votes, record.FirstRound, record.AllVotes = maps.Clone(p.votes), p.firstRound, true
	case len(p.unsavedVotes) > 0:
		record.Votes = p.unsavedVotes
	case record.Question == nil:
		return nil
	default:
		return &record
	}
	p.unsavedVotes = map[int]int{}
	return &record
}

// Restore applies what Save returned. The first record must be a whole one.
func (p *Poll) Restore(record Record) {
	if record.Question != nil {
		p.question, p.key, p.saved = record.Question, *record.Key, Record{Question: record.Question, Key: record.Key}
	}
	if record.AllVotes {
		p.votes, p.firstRound, p.unsavedVotes = map[int]int{}, record.FirstRound, map[int]int{}
	}
	maps.Copy(p.votes, record.Votes)
}
