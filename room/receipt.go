package room

import (
	"slices"

	"github.com/chalknet/chalknet/room/refusal"
)

const receiptsKept = 256

// Answer is the room's reply to a command.
type Answer struct {
	Ack   string         `json:"ack,omitempty"`
	Seq   uint64         `json:"seq,omitempty"`   // the update that holds its effect
	Point int            `json:"point,omitempty"` // the id of the point it added
	Error *refusal.Error `json:"error,omitempty"`
}

// receipt is a command's first answer. It is saved with the command's effect, so
// that sending the command again can never apply it twice.
type receipt struct {
	Sender int `json:"sender"`
	Answer

	unsaved *batch
}

func (r *receipt) answer() Answer {
	if r.Error != nil {
		return Answer{Ack: r.Ack, Error: r.Error}
	}
	return r.Answer
}

// whenSaved replies as soon as the receipt is on disk, or known not to be.
func (r *receipt) whenSaved(reply func(Answer)) {
	if r.unsaved == nil {
		reply(r.answer())
		return
	}
	r.unsaved.waiting = append(r.unsaved.waiting, func(bool) { reply(r.answer()) })
}

func (p *person) remember(r *receipt) {
	if len(p.receipts) == receiptsKept {
		p.receipts = slices.Delete(p.receipts, 0, 1)
	}
	p.receipts = append(p.receipts, r)
}

func (p *person) receiptFor(id string) *receipt {
	for _, r := range p.receipts {
		if r.Ack == id {
			return r
		}
	}
	return nil
}

func (r *roster) receipts() []*receipt {
	var all []*receipt
	for _, p := range r.all {
		all = append(all, p.receipts...)
	}
	return all
}
