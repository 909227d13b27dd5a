package lti

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

// ErrNoPlatform is for an id that has been deleted or never was.
var ErrNoPlatform = refusal.New(refusal.NotFound, "lti.noPlatform")

const (
	maxPlatforms   = 100
	maxDeployments = 500
	maxServiceURLs = 10
	// maxIDBytes is LTI's own limit for a deployment's id.
	maxIDBytes  = 255
	maxURLBytes = 1000
)

// Platform is a registered LMS.
type Platform struct {
	// ID follows from the issuer and the client id, so an LMS that is registered again finds its courses.
	ID string `json:"id"`
	Registration
	Created time.Time `json:"created"`
	// LastRefusal says why a launch from it last failed.
	LastRefusal *Refusal `json:"lastRefusal,omitempty"`
	// Waiting lists the deployments that it has launched from and that the host has not accepted, the oldest first.
	Waiting []Deployment `json:"waiting,omitempty"`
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

// Platforms returns every registered LMS, the oldest first.
func (t *Tool) Platforms(ctx context.Context) ([]Platform, error) {
	all, err := t.platforms.All(ctx)
	list := slices.AppendSeq([]Platform{}, maps.Values(all))
	slices.SortFunc(list, func(a, b Platform) int { return a.Created.Compare(b.Created) })
	return list, err
}

func platformID(issuer, clientID string) string { return account.IDFor(account.LMS, issuer, clientID) }

// Register adds an LMS. One with the same issuer and client id is brought up to date instead, and keeps
// its deployments and its hosts for scores, since to drop one would shut a class out.
func (t *Tool) Register(ctx context.Context, given Registration) (stored Platform, _ error) {
	given, err := given.tidied()
	if err != nil {
		return stored, err
	}
	all, err := t.platforms.All(ctx)
	if err != nil {
		return stored, err
	}
	id := platformID(given.Issuer, given.ClientID)
	err = t.platforms.Update(ctx, id, func(p *Platform) (*Platform, error) {
		if p == nil && len(all) >= maxPlatforms {
			return nil, refusal.New(refusal.OverQuota, "lti.tooManyPlatforms", "most", maxPlatforms)
		}
		stored = *cmp.Or(p, &Platform{ID: id, Created: time.Now().UTC()})
		merged := given
		merged.Name, merged.TokenAudience = cmp.Or(given.Name, stored.Name), cmp.Or(given.TokenAudience, stored.TokenAudience)
		merged.DeploymentIDs = slices.Concat(stored.DeploymentIDs, given.DeploymentIDs)
		merged.ServiceURLs = slices.Concat(stored.ServiceURLs, given.ServiceURLs)
		return &stored, stored.set(merged)
	})
	return stored, err
}

// Replace changes all of a registration but its issuer and client id, within which the ids of its courses and learners hold.
func (t *Tool) Replace(ctx context.Context, id string, given Registration) (Platform, error) {
	return t.edit(ctx, id, func(p *Platform) error {
		if err := p.set(given); err != nil {
			return err
		}
		if platformID(p.Issuer, p.ClientID) != id {
			return refusal.New(refusal.Malformed, "lti.identityFixed")
		}
		return nil
	})
}

// Accept adds a deployment to a platform's.
func (t *Tool) Accept(ctx context.Context, id, deploymentID string) (Platform, error) {
	return t.edit(ctx, id, func(p *Platform) error {
		changed := p.Registration
		changed.DeploymentIDs = append(changed.DeploymentIDs, deploymentID)
		return p.set(changed)
	})
}

// Delete ends a platform's launches. Its courses stay, and it finds them again if it is registered again.
func (t *Tool) Delete(ctx context.Context, id string) error {
	if _, err := t.Platform(ctx, id); err != nil {
		return err
	}
	return t.platforms.Delete(ctx, id)
}

func (t *Tool) edit(ctx context.Context, id string, change func(*Platform) error) (stored Platform, _ error) {
	err := t.platforms.Update(ctx, id, func(p *Platform) (*Platform, error) {
		if p == nil {
			return nil, ErrNoPlatform
		}
		stored = *p
		return &stored, change(&stored)
	})
	return stored, err
}

// set forgets the last refusal, which the change may have mended.
func (p *Platform) set(given Registration) (err error) {
	p.Registration, err = given.tidied()
	p.LastRefusal = nil
	p.Waiting = slices.DeleteFunc(p.Waiting, func(each Deployment) bool { return slices.Contains(p.DeploymentIDs, each.ID) })
	return err
}
