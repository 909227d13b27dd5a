// Package lti is the tool's side of LTI 1.3: the platforms that the host has registered,
// the checking of their launches, and the keys with which this server signs.
package lti

import (
	"net/url"
	"strings"
	"sync"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/seal"
)

// Tool is this server as an LMS sees it. It is safe for concurrent use, and stores nothing until it is used.
type Tool struct {
	platforms document.Folder[Platform]
	ownKeys   document.Folder[keyRing]
	seals     *seal.Box
	// makingKey lets one request make a key while the others wait for it.
	makingKey sync.Mutex
	// platformKeys holds a *keyCache for each registered address of a key set.
	platformKeys sync.Map
	// refusalLimits holds a *rate.Limiter for each platform's id.
	refusalLimits sync.Map
}

// NewTool returns the tool whose platforms and keys are in a store.
func NewTool(store document.Store) *Tool {
	return &Tool{
		platforms: document.Folder[Platform]{Store: store, Owner: document.Server, Kind: "platform"},
		ownKeys:   document.Folder[keyRing]{Store: store, Owner: document.Server, Kind: "lti-keys"},
		seals:     seal.New(store),
	}
}

// isUnder reports whether an address is base, or lies beneath it.
func isUnder(address, base string) bool {
	inner, innerErr := url.Parse(address)
	outer, outerErr := url.Parse(base)
	return innerErr == nil && outerErr == nil && outbound.Origin(address) == outbound.Origin(base) &&
		strings.HasPrefix(inner.Path+"/", strings.TrimSuffix(outer.Path, "/")+"/")
}

// clip bounds what a stranger or a platform has sent, and leaves an id long enough to copy from a refusal.
func clip(text string) string {
	const most = 200
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}
