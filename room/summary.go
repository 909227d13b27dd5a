package room

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
)

// Summary is what a list of rooms says about one.
type Summary struct {
	Seq    uint64
	Length int64 // milliseconds, up to the last thing that happened in the lab
	Heads  int   // the most at once
	Ended  bool
	Scene  string // the first title seen, which names a room that has no other
	// IsVersion2 says that the recording holds what a reader of its first version would silently drop.
	IsVersion2 bool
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
	if len(update.Frames) > 0 || update.Focus != nil || update.RollClock != nil || update.Dropped != nil {
		s.Length = update.Time
	}
	s.IsVersion2 = s.IsVersion2 || needsVersion2(update)
}

// needsVersion2 leaves out panels and a blank screen, without which an older player only shows more.
func needsVersion2(update protocol.Update) bool {
	return hasLectureParts(update) || hasAnalysis(update)
}

func hasAnalysis(update protocol.Update) bool {
	setup := protocol.ValueOr(update.Setup, demos.Setup{})
	return update.Focus != nil && demos.IsAnalysis(update.Focus.View) || len(update.Pinned) > 0 || update.Roll != nil ||
		setup.Network.Threshold != nil || setup.InitScale != nil || setup.Init == demos.HeInit || setup.IsCurve()
}

func hasLectureParts(update protocol.Update) bool {
	slide, question := protocol.ValueOr(update.Slide, demos.Slide{}), protocol.ValueOr(update.Question, protocol.Question{})
	return slide.Text != "" || slide.Page != nil || update.Ink != nil && len(update.Ink.Add) > 0 ||
		question.Explanation != "" || question.Kind == demos.NumberQuestion || question.Kind == demos.SpotQuestion ||
		update.Setup != nil && len(demos.PicturesIn([]byte(update.Setup.Notes))) > 0
}
