package protocol

// What the sign on every screen may say about the teacher's voice.
const (
	VoiceOn    = "on"
	VoiceMuted = "muted"
	VoiceOff   = "off"
)

// VoiceStates lists what a Voice command may say.
var VoiceStates = []string{VoiceOn, VoiceMuted, VoiceOff}

// VoiceLapseSeconds is how long the sign stays up after the last word from the console that records.
const VoiceLapseSeconds = 30

// Voice is a console's word on whether it is recording. It must be repeated, or the sign goes off.
type Voice struct {
	Envelope
	Voice    string `json:"voice" required:"true"`
	Recorder string `json:"recorder" required:"true"` // a name that the console makes up for itself
	Replaces string `json:"replaces"`                 // the recorder that it takes over from
}

// VoiceSign says that the teacher's voice is being recorded or is muted, and by which console. It is zero otherwise.
type VoiceSign struct {
	Voice    string `json:"voice,omitempty"`
	Recorder string `json:"recorder,omitempty"`
}

func (s VoiceSign) isValidSign() bool {
	return s == VoiceSign{} || (s.Voice == VoiceOn || s.Voice == VoiceMuted) && s.Recorder != "" && len(s.Recorder) <= MaxIDBytes
}
