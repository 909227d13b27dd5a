package assignment

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
)

// Place is where a token that came from a device's secret leads.
type Place struct {
	RoomID uuid.UUID `json:"roomId"`
	Code   string    `json:"code"`
	Alias  string    `json:"alias"`
	// Seat is 0 in a place that an earlier release stored.
	Seat int `json:"seat,omitempty"`
}

// Places holds an assignment's, each under the PlaceName of its token.
func (l *List) Places(id uuid.UUID) document.Folder[Place] {
	return document.Folder[Place]{Store: l.store, Owner: id.String(), Kind: "place"}
}

// PlaceName is a hash, since no token is ever stored.
func PlaceName(token string) string {
	hash := sha256.Sum256([]byte("place " + token))
	return hex.EncodeToString(hash[:16])
}
