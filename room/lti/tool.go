// Package lti is the tool's side of LTI 1.3: the platforms that the host has registered,
// the checking of their launches, and the keys with which this server signs.
package lti

import (
	"sync"

	"github.com/chalknet/chalknet/room/document"
)

// Tool is this server as an LMS sees it. It is safe for concurrent use, and stores nothing until it is used.
type Tool struct {
	platforms document.Folder[Platform]
	ownKeys   document.Folder[keyRing]
	// makingKey lets one request make a key while the others wait for it.
	makingKey sync.Mutex
}

// NewTool returns the tool whose platforms and keys are in a store.
func NewTool(store document.Store) *Tool {
	return &Tool{
		platforms: document.Folder[Platform]{Store: store, Owner: document.Server, Kind: "platform"},
		ownKeys:   document.Folder[keyRing]{Store: store, Owner: document.Server, Kind: "lti-keys"},
	}
}
