package people

import (
	"crypto/sha256"
	"encoding/base32"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/codes"
)

func hashToken(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// ProjectorToken returns the watch-only token that goes with a teacher's. Only
// hashes are stored, so it is derived, one way, whenever the console needs it.
func ProjectorToken(teacherToken string) string {
	return deriveToken("projector " + teacherToken)
}

// SeatToken returns the token that a device has in a room, or would get there. So a
// device finds its seat under any of the room's codes, though no secret of its is stored.
func SeatToken(room uuid.UUID, device string) string {
	return deriveToken("seat " + room.String() + " " + device)
}

func deriveToken(secret string) string {
	return base32.StdEncoding.EncodeToString(hashToken(secret))[:26]
}

// CompletionCode is what a student hands in to show that they took part. It comes one way from their
// token, so nobody can work out another's, and it gives no way into their room.
func (p *Person) CompletionCode() string { return completionCode(p.TokenHash) }

// CompletionCodeOf returns the completion code of whoever has a token.
func CompletionCodeOf(token string) string { return completionCode(hashToken(token)) }

func completionCode(tokenHash []byte) string {
	code := codes.Spell(hashToken("completion "+string(tokenHash)), 8)
	return code[:4] + "-" + code[4:]
}
