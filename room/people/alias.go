package people

import (
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/protocol"
)

// Aliases are shown to a whole hall, so no word names a body, an animal, a
// people or one of the classes' colours.
var (
	qualities = strings.Fields(`Agile Amber Bold Brave Bright Brisk Calm Clever Cosmic Crisp Curious Daring
		Eager Early Gentle Glad Golden Keen Kind Lively Lucky Lunar Merry Mighty Nimble Noble Patient Polar
		Quick Quiet Silver Solar Steady Sunny Swift Witty Zesty`)
	things = strings.Fields(`Acorn Aspen Aurora Beacon Birch Breeze Brook Canyon Cedar Cloud Clover Comet
		Compass Coral Crystal Dune Ember Fern Fjord Galaxy Glacier Harbour Island Lagoon Lantern Maple Meadow
		Meteor Nebula Orbit Pebble Pine Planet Prism Quartz Reef River Summit Tundra Valley Willow`)
)

// Alias returns a student's name in the room with that id, and nothing for anyone else.
// In a room of their own it follows from their seat, which is theirs alone in the assignment.
func Alias(id uuid.UUID, member protocol.Member) string {
	switch {
	case member.Role == protocol.Student:
		return aliasOf(member.Number, int(binary.BigEndian.Uint16(id[:])))
	case member.Seat > 0:
		return aliasOf(member.Seat, 0)
	}
	return ""
}

func aliasOf(number, offset int) string {
	// The lists' lengths share no factor, so every pair comes up before any repeats.
	n := offset + number
	alias := qualities[n%len(qualities)] + " " + things[n%len(things)]
	if round := number / (len(qualities) * len(things)); round > 0 {
		alias += " " + strconv.Itoa(round+1)
	}
	return alias
}
