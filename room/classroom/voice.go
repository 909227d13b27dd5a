package classroom

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var voiceHandlers = []handler{protocol.Handle((*call).setVoice)}

// restoredVoiceMillis is long enough for a console to reconnect after a restart. It is short, since the room may have been away for days.
const restoredVoiceMillis = 10_000

// voice is the sign that the teacher is being recorded. It belongs to no scene, so Undo leaves it alone.
type voice struct {
	sign protocol.VoiceSign
	// lapsesAt is in the room's time. It is 0 until KeepTime has told the time.
	lapsesAt    int64
	isConfirmed bool // a console has spoken for the sign since the room was loaded
}

func (c *call) setVoice(v protocol.Voice) error {
	switch holder := c.voice.sign.Recorder; {
	case !slices.Contains(protocol.VoiceStates, v.Voice) || v.Recorder == "" || len(v.Recorder) > protocol.MaxIDBytes:
		return refusal.New(refusal.OutOfRange, "class.badVoice", "bytes", protocol.MaxIDBytes)
	case holder != "" && holder != v.Recorder && holder != v.Replaces:
		return refusal.New(refusal.Stale, "class.otherRecorder")
	case v.Voice == protocol.VoiceOff:
		c.voice = voice{}
	default:
		c.voice = voice{sign: protocol.VoiceSign{Voice: v.Voice, Recorder: v.Recorder}, isConfirmed: true}
	}
	return nil
}

// keepTime returns when the sign is to go off, or 0 if it is off.
func (v *voice) keepTime(now int64) (lapsesAt int64) {
	switch {
	case v.sign.Voice == "":
	case v.isConfirmed:
		v.lapsesAt = cmp.Or(v.lapsesAt, now+1000*protocol.VoiceLapseSeconds)
	default:
		v.lapsesAt = cmp.Or(v.lapsesAt, now+restoredVoiceMillis)
	}
	return v.lapsesAt
}

// timeOut takes the sign down if its console has been silent for too long.
func (v *voice) timeOut(now int64) {
	if v.lapsesAt != 0 && now >= v.lapsesAt {
		*v = voice{}
	}
}
