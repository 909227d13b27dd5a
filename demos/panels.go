package demos

import "encoding/json/jsontext"

// Panels is the set of a lab's parts that screens show. In JSON it is a list of names.
type Panels uint32

const (
	// DefaultPanels leaves the choice to each screen.
	DefaultPanels Panels = 0
	// NoPanels is the empty list. Its bit is in every other list too, which tells a choice from the default.
	NoPanels Panels = 1 << 31
)

// PanelNames holds the name of each panel, in the order of their bits.
var PanelNames = []string{
	"plot", "boundary", "lines", "mistakes", "score", "cost", "curve", "network", "weights", "settings",
	// These are the parts of the evaluation. A list that names none of them shows all but the accuracy alone.
	"threshold", "confusion", "accuracy", "measures", "roc",
}

// MarshalJSON implements json.Marshaler.
func (p Panels) MarshalJSON() ([]byte, error) { return marshalSet(uint32(p), PanelNames) }

// UnmarshalJSONFrom reads from the caller's decoder, so that an error has the whole path of its key.
func (p *Panels) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == 'n' { // null, which leaves the default
		return decoder.SkipValue()
	}
	bits, err := unmarshalSet(decoder, "panels", PanelNames)
	*p = Panels(bits) | NoPanels
	return err
}
