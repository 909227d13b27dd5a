package registry

import (
	"strings"

	"github.com/chalknet/chalknet/room/codes"
)

// A code's length says what it leads to. Only a class's is ever typed.
const (
	codeLength        = 6
	ownRoomCodeLength = 12
	forkCodeLength    = 20
)

// IsCode reports whether some class could have the code, once it is tidied.
func IsCode(typed string) bool {
	code := codes.Tidy(typed)
	return len(code) == codeLength && strings.Trim(code, codes.Letters) == ""
}
