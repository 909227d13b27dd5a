package room

import "github.com/chalknet/chalknet/room/protocol"

// Summary is what a list of rooms says about one.
type Summary struct {
	Seq    uint64
	Length int64 // milliseconds, up to the last thing that happened in the lab
	Heads  int   // the most at once
	Ended  bool
	Scene  string // the first title seen, which names a room that has no other
}

// Include brings a summary up to date.
func (s *Summary) Include(update protocol.Update) {
	s.Seq = update.Seq
	if update.Setup != nil && s.Scene == "" {
		s.Scene = update.Setup.Title
	}
	if update.Class != nil {
		s.Heads, s.Ended = max(s.Heads, update.Class.Heads), update.Class.Ended
	}
	// A phone that wakes the next day does not make the class a day long.
	if len(update.Frames) > 0 || update.Focus != nil {
		s.Length = update.Time
	}
}
