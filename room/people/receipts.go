package people

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
)

const receiptsKept = 256

// Receipt is a command's first answer. It is saved with the command's effect, so
// that sending the command again can never apply it twice.
type Receipt struct {
	Sender int `json:"sender"`
	protocol.Answer
	// SavedAt is the position of the journal's entry that holds it, or 0 if it was read from there.
	SavedAt uint64 `json:"-"`
}

// AddReceipt notes the answer to a command.
func (r *Roster) AddReceipt(receipt *Receipt) {
	r.Person(receipt.Sender).keep(receipt)
	r.unsaved.Receipts = append(r.unsaved.Receipts, receipt)
}

// StampReceipts tells the commands that have been accepted since the last call which update holds their effect.
func (r *Roster) StampReceipts(seq uint64) {
	for _, receipt := range r.unsaved.Receipts {
		if receipt.Error == nil {
			receipt.Seq = cmp.Or(receipt.Seq, seq)
		}
	}
}

func (p *Person) keep(receipt *Receipt) {
	if len(p.receipts) == receiptsKept {
		p.receipts = slices.Delete(p.receipts, 0, 1)
	}
	p.receipts = append(p.receipts, receipt)
}

// Receipt returns the receipt for one of the person's recent commands, or nil.
func (p *Person) Receipt(id string) *Receipt {
	for _, receipt := range p.receipts {
		if receipt.Ack == id {
			return receipt
		}
	}
	return nil
}
