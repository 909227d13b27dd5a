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
	Votes      Ballots `json:"votes,omitempty"`
	AllVotes   bool    `json:"allVotes,omitempty"`
	FirstRound Ballots `json:"firstRound,omitzero"`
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
	p.unsavedVotes = Ballots{}
	return &record
}

// Restore applies what Save returned. The first record must be a whole one.
func (p *Poll) Restore(record Record) {
	if record.Question != nil {
		p.question, p.key = record.Question, record.Key.upgraded(record.Question)
		p.saved = Record{Question: p.question, Key: new(p.key)}
	}
	if record.AllVotes {
		p.votes, p.firstRound, p.unsavedVotes = Ballots{}, record.FirstRound, Ballots{}
	}
	maps.Copy(p.votes, record.Votes)
}

// upgraded gives an older key the question as it was written, from what screens were told of it.
func (k Key) upgraded(q *protocol.Question) Key {
	if k.Written.Kind != "" {
		return k
	}
	if k.Written = q.Subject(); !k.Written.IsAboutNetwork() {
		k.Written.Text, k.Written.Options, k.Written.Answers = q.Text, q.Options, wholes(k.Answers)
	}
	k.Answers = nil
	return k
}
