// Package refusal pairs a code for programs with a message that is safe to show
// to whoever asked.
package refusal

import (
	"errors"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// Code names a kind of refusal. Codes are part of the public API.
type Code string

// The codes.
const (
	Malformed    Code = "malformed"
	OutOfRange   Code = "out-of-range"
	BadScene     Code = "bad-scene"
	BadLesson    Code = "bad-lesson"
	BadTable     Code = "bad-table"
	BadRecording Code = "bad-recording"
	BadCourse    Code = "bad-course"
	Expired      Code = "expired"
	TooLarge     Code = "too-large"
	Unauthorized Code = "unauthorized"
	Forbidden    Code = "forbidden"
	NotFound     Code = "not-found"
	NoPoints     Code = "no-points"
	NoWalk       Code = "no-walk"
	Diverged     Code = "diverged"
	OverQuota    Code = "over-quota"
	Full         Code = "full"
	Ended        Code = "ended"
	Closed       Code = "closed"
	Stale        Code = "stale"
	Locked       Code = "locked"
	Removed      Code = "removed"
	LearnersOnly Code = "learners-only"
	WrongMode    Code = "wrong-mode"
	TooFast      Code = "too-fast"
	NotSaved     Code = "not-saved"
	Unavailable  Code = "unavailable"
	Unconfirmed  Code = "unconfirmed" // the one code that may have changed something
)

// Error is a request that was turned down and changed nothing. Beside its code, it has the fields of an i18n.Message.
type Error struct {
	Code    Code           `json:"code"`
	Message string         `json:"message"`
	Key     string         `json:"key,omitempty"`
	Values  map[string]any `json:"values,omitempty"`
}

// New returns a refusal that says a sentence of the catalogue. The values are as for i18n.New.
func New(code Code, key string, values ...any) *Error {
	sentence := i18n.New(key, values...)
	return &Error{Code: code, Message: sentence.English, Key: key, Values: sentence.Values}
}

func (e *Error) Error() string { return e.Message }

// Unwrap returns what the refusal says, so that i18n.From finds it.
func (e *Error) Unwrap() error {
	return &i18n.Message{Key: e.Key, Values: e.Values, English: e.Message}
}

// Is lets a refusal be recognised after it has come from another node.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && e.Code == other.Code && e.Message == other.Message
}

// From returns the refusal in err, or nil for nil. Any other error may hold
// details of the server, so it gets a general message.
func From(err error) *Error {
	if refused, ok := errors.AsType[*Error](err); ok || err == nil {
		return refused
	}
	return New(Unavailable, "room.unavailable")
}
