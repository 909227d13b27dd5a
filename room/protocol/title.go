package protocol

import (
	"strings"
	"unicode/utf8"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/refusal"
)

// OptionalTitle returns a title that a teacher has typed as it is stored, or refuses one that is too long.
func OptionalTitle(typed string) (string, error) {
	title := strings.TrimSpace(typed)
	if demos.CheckTitle(title) != nil {
		return "", refusal.New(refusal.OutOfRange, "store.titleTooLong", "length", utf8.RuneCountInString(title), "most", demos.MaxTitle)
	}
	return title, nil
}

// RequiredTitle is OptionalTitle, but also refuses an empty title.
func RequiredTitle(typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", refusal.New(refusal.OutOfRange, "store.emptyTitle")
	}
	return OptionalTitle(typed)
}
