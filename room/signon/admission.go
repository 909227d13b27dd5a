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
	all, err := c.admissions.All(ctx)
	if err != nil {
		return err
	}
	var failures error
	for id, each := range all {
		if !c.stillAdmits(each) {
			failures = errors.Join(failures, c.drop(ctx, id, signOut))
		}
	}
	return failures
}

func (c *Client) stillAdmits(a admission) bool {
	return sameIssuer(a.Issuer, c.Issuer) && coversAny(c.Teachers, a.Grounds)
}

func (c *Client) drop(ctx context.Context, teacherID string, signOut func(context.Context, string) error) error {
	teacher, err := c.accounts.Get(ctx, teacherID)
	// A removed teacher is out already, and any consoles of their rooms are the host's.
	if err == nil && !teacher.IsRemoved() {
		c.log.Info("signing out a teacher who is no longer named", "teacher", teacherID)
		err = signOut(ctx, teacherID)
	}
	if err != nil && !errors.Is(err, account.ErrNotFound) {
		return err
	}
	return c.admissions.Update(ctx, teacherID, func(now *admission) (*admission, error) {
		if now != nil && c.stillAdmits(*now) {
			return now, nil // they have signed in on other grounds meanwhile
		}
		return nil, nil
	})
}
