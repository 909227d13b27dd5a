// Package protocol defines what a room and its screens say to each other: every command,
// update, private line and limit. The client's types and limits are generated from it.
package protocol

//go:generate go run ./typegen ../../frontend/src/model/protocol.js

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// Role says what a token may do.
type Role string

// The roles. A projector only watches, a guest is the one person in a fork or a practice lab,
// and a learner is the one in a room for homework.
const (
	Teacher   Role = "teacher"
	Student   Role = "student"
	Guest     Role = "guest"
	Learner   Role = "learner"
	Projector Role = "projector"
)

// Member is someone whose token has been checked.
type Member struct {
	Number int  `json:"number"` // also the author of a student's points
	Role   Role `json:"role"`
	// Seat counts students in the order that they joined, which deals the colours out evenly.
	Seat int `json:"seat,omitempty"`
	// Assistant counts a room's assistants from 1. They have a teacher's role, but nothing that they do may reach past the room.
	Assistant int `json:"assistant,omitempty"`
}

// IsOwner reports whether the member is the room's own teacher, and not an assistant.
func (m Member) IsOwner() bool { return m.Role == Teacher && m.Assistant == 0 }

// Power is how much a role may do. Each includes those before it.
type Power int

// The powers.
const (
	ToWatch Power = iota
	ToContribute
	ToDrive // the lab
	ToTeach
)

var powers = map[Role]Power{Projector: ToWatch, Student: ToContribute, Guest: ToDrive, Learner: ToDrive, Teacher: ToTeach}

// Has reports whether the role has a power.
func (r Role) Has(power Power) bool { return powers[r] >= power }

// IsStaff reports whether the role is a console's or a projector's.
func (r Role) IsStaff() bool { return r == Teacher || r == Projector }

// Line encodes a value of the protocol as one line of JSON.
func Line(value any) []byte {
	line, err := json.Marshal(value)
	if err != nil {
		panic(err) // only NaN or infinity can fail, and the lab lets neither through
	}
	return append(line, '\n')
}

// SeqOf returns the number of an update's line without decoding it, and 0 for any other line.
func SeqOf(line []byte) uint64 {
	rest, _ := bytes.CutPrefix(line, []byte(`{"seq":`))
	digits, _, _ := bytes.Cut(rest, []byte(","))
	seq, _ := strconv.ParseUint(string(digits), 10, 64)
	return seq
}
