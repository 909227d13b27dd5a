package swarm

import (
	"encoding/json"
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
)

const decodedBytes = 32 << 20

// decode reads each distinct line once for all the students. Three hundred who each did that
// for themselves would fall behind a run for good, on a machine that is busy.
func (s *Swarm) decode(line []byte) (protocol.Update, error) {
	key := string(line)
	update, isKnown := s.decoded.Get(key)
	if !isKnown {
		if err := json.Unmarshal(line, &update); err != nil {
			return update, err
		}
		s.decoded.Put(key, update, 3*len(line))
	}
	// A view changes these two in place.
	update.Points, update.Curve = slices.Clone(update.Points), slices.Clone(update.Curve)
	return update, nil
}
