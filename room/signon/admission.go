package signon

import (
	"context"
	"errors"

	"github.com/chalknet/chalknet/room/account"
)

// admission records why a teacher was last let in, so that a change of the rules can reach those who are signed in.
type admission struct {
	Issuer  string `json:"issuer"`
	Grounds []Rule `json:"grounds"`
}

// admit finds the account by issuer and subject, since an address can change or pass to somebody else.
func (c *Client) admit(ctx context.Context, who identity) (teacherID string, _ error) {
	teacher := account.Teacher{
		ID: account.IDFor(account.SingleSignOn, who.issuer, who.subject), Source: account.SingleSignOn,
		Name: firstText(who.sources, "name", addressClaim, "preferred_username", "sub"),
	}
	if err := c.accounts.Ensure(ctx, teacher); err != nil {
		return "", err
	}
	return teacher.ID, c.admissions.Update(ctx, teacher.ID, func(*admission) (*admission, error) {
		return &admission{who.issuer, who.grounds(c.Teachers)}, nil
	})
}

// SignOutDropped calls signOut for each teacher who was let in by a rule or an issuer that is no longer configured.
// They keep their account, and find their work again if they are named again.
func (c *Client) SignOutDropped(ctx context.Context, signOut func(ctx context.Context, teacherID string) error) error {
	all, failures := c.admissions.All(ctx)
	if failures != nil {
		return failures
	}
	for id, each := range all {
		if sameIssuer(each.Issuer, c.Issuer) && coversAny(c.Teachers, each.Grounds) {
			continue
		}
		c.log.Info("signing out a teacher who is no longer named", "teacher", id)
		err := signOut(ctx, id)
		if err == nil {
			err = c.admissions.Delete(ctx, id)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
