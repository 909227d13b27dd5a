package account

import "slices"

// Host is the owner of whatever the host key makes, and of all that was stored before there were teachers.
const Host = ""

// Ownership says whose a room, a recording or an assignment is, and which of their courses it is in, if any.
type Ownership struct {
	Owner  string `json:"owner,omitempty"`
	Course string `json:"course,omitempty"`
}

// Scope is the work that someone may see and change. Its zero value is the host's own.
type Scope struct {
	// Owner also owns what they make.
	Owner string
	// Inherited lists the removed teachers, whose work the host looks after until it is handed over.
	Inherited []string
}

// Has is the one test of ownership.
func (s Scope) Has(owner string) bool { return owner == s.Owner || slices.Contains(s.Inherited, owner) }

// Caller is whoever has shown a key or a sign-in.
type Caller struct {
	Scope
	// Name is empty for the host.
	Name string
	// Course is the only one that an LMS's instructor has. All that they make is in it.
	Course string
}

// IsHost reports whether the caller has shown the host key.
func (c Caller) IsHost() bool { return c.Owner == Host }
