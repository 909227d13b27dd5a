package lti

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/chalknet/chalknet/room/refusal"
)

const (
	maxWaiting = 20
	// Anyone can have a launch refused, so a platform's refusals are stored at a limited rate.
	refusalBurst = 5
	refusalEvery = 10 * time.Second
)

// Refusal is a launch that failed, as the host sees it. It says nothing of who launched.
type Refusal struct {
	At    time.Time      `json:"at"`
	Cause *refusal.Error `json:"cause"`
}

// Deployment is one that a platform has named in a launch that it signed, with what helps the host to recognise it.
type Deployment struct {
	ID     string    `json:"id"`
	Site   string    `json:"site,omitempty"`
	Course string    `json:"course,omitempty"`
	At     time.Time `json:"at"`
}

// noteRefusal returns its cause whether or not that could be stored, since it is what the person needs to see.
func (t *Tool) noteRefusal(ctx context.Context, p Platform, cause error) error {
	refused, isRefusal := errors.AsType[*refusal.Error](cause)
	if !isRefusal || errors.Is(cause, errReplayed) { // that is mostly somebody's Back, and would hide what the host can mend
		return cause
	}
	limit, _ := t.refusalLimits.LoadOrStore(p.ID, rate.NewLimiter(rate.Every(refusalEvery), refusalBurst))
	if p.LastRefusal == nil || limit.(*rate.Limiter).Allow() { // the first since an edit is what the host is waiting for
		_, _ = t.edit(ctx, p.ID, func(p *Platform) error {
			p.LastRefusal = &Refusal{time.Now().UTC(), refused}
			return nil
		})
	}
	return cause
}

// refuseDeployment offers the deployment to the host. Call it only for a launch whose signature has been verified.
func (t *Tool) refuseDeployment(ctx context.Context, p Platform, unknown Deployment) error {
	_, err := t.edit(ctx, p.ID, func(p *Platform) error {
		isKnown := slices.Contains(p.DeploymentIDs, unknown.ID) || slices.ContainsFunc(p.Waiting, func(each Deployment) bool { return each.ID == unknown.ID })
		if !isKnown && len(unknown.ID) <= maxIDBytes {
			p.Waiting = append(p.Waiting[max(len(p.Waiting)+1-maxWaiting, 0):], unknown)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return refusal.New(refusal.Forbidden, "lti.unknownDeployment", "deployment", clip(unknown.ID))
}
