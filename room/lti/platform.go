package lti

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

// ErrNoPlatform is for an id that has been deleted or never was.
var ErrNoPlatform = refusal.New(refusal.NotFound, "lti.noPlatform")

// Registration is what the host says of an LMS.
type Registration struct {
	Name          string   `json:"name,omitempty"`
	Issuer        string   `json:"issuer"`
	ClientID      string   `json:"clientId"`
	DeploymentIDs []string `json:"deploymentIds"`
	AuthURL       string   `json:"authUrl"`
	TokenURL      string   `json:"tokenUrl"`
	JWKSURL       string   `json:"jwksUrl"`
	// TokenAudience is whom a request for an access token is addressed to, where that is not TokenURL.
	TokenAudience string `json:"tokenAudience,omitempty"`
	// ServiceURLs name further hosts that take scores. Canvas's cloud takes them at each institution's own address.
	ServiceURLs []string `json:"serviceUrls,omitempty"`
}

// Platform is a registered LMS.
type Platform struct {
	// ID follows from the issuer and the client id, so an LMS that is registered again finds its courses.
	ID string `json:"id"`
	Registration
	Created time.Time `json:"created"`
}

// Client returns a client that calls this platform's hosts and no others.
func (p Platform) Client() *http.Client {
	return outbound.Client(append([]string{p.Issuer, p.AuthURL, p.TokenURL, p.JWKSURL}, p.ServiceURLs...)...)
}

// Platform returns a registered LMS by its id.
func (t *Tool) Platform(ctx context.Context, id string) (Platform, error) {
	p, err := t.platforms.Get(ctx, id)
	if errors.Is(err, document.ErrNotFound) {
		err = ErrNoPlatform
	}
	return p, err
}

// Register adds an LMS, or brings up to date the one with the same issuer and client id.
func (t *Tool) Register(ctx context.Context, given Registration) (Platform, error) {
	p := Platform{account.IDFor(account.LMS, given.Issuer, given.ClientID), given, time.Now().UTC()}
	return p, t.platforms.Update(ctx, p.ID, func(*Platform) (*Platform, error) { return &p, nil })
}
