package registry

import "github.com/chalknet/chalknet/room/document"

// Documents returns the store's small records, for those who keep their own beside the rooms.
func (g *Registry) Documents() document.Store { return g.store }
