// Package refusal pairs a code for programs with a message that is safe to show
// to whoever asked.
package refusal

import (
	"errors"
	"fmt"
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
	Locked       Code = "locked"
	Removed      Code = "removed"
	WrongMode    Code = "wrong-mode"
	TooFast      Code = "too-fast"
	NotSaved     Code = "not-saved"
	Unavailable  Code = "unavailable"
	Unconfirmed  Code = "unconfirmed" // the one code that may have changed something
)

// Error is a request that was turned down and changed nothing.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

// New returns a refusal whose message is formatted as by fmt.Sprintf.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// Is lets a refusal be recognised after it has come from another node.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && *e == *other
}

// From returns the refusal in err, or nil for nil. Any other error may hold
// details of the server, so it gets a general message.
func From(err error) *Error {
	if refused, ok := errors.AsType[*Error](err); ok || err == nil {
		return refused
	}
	return New(Unavailable, "The server could not do that just now. Try again in a moment.")
}
