package server

import (
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/share"
)

// openRequests bounds the memory that an owner can hold by sending or reading slowly. Its further
// requests wait, with nothing but their connection. An address is never an owner, since a hall shares one.
type openRequests struct {
	members          share.Owners[memberKey]
	downloads, forks share.Owners[uuid.UUID] // by recording
}

type memberKey struct {
	room   uuid.UUID
	number int
}

func newOpenRequests() *openRequests {
	open := &openRequests{}
	open.members.Each, open.downloads.Each, open.forks.Each = share.Limit{Turns: 4}, share.Limit{Turns: 2000}, share.Limit{Turns: 32}
	return open
}

func (o *openRequests) asMember(handle roomHandler) roomHandler {
	return func(c echo.Context, r registry.Room, member protocol.Member) error {
		return o.members.Do(c.Request().Context(), memberKey{r.ID(), member.Number}, func() error { return handle(c, r, member) })
	}
}

func (o *openRequests) asDownload(handle listingHandler) listingHandler {
	return limitByRecording(&o.downloads, handle)
}

func (o *openRequests) asFork(handle listingHandler) listingHandler {
	return limitByRecording(&o.forks, handle)
}

func limitByRecording(recordings *share.Owners[uuid.UUID], handle listingHandler) listingHandler {
	return func(c echo.Context, listing registry.Listing) error {
		return recordings.Do(c.Request().Context(), listing.ID, func() error { return handle(c, listing) })
	}
}
