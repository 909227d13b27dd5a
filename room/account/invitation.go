package account

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chalknet/chalknet/room/refusal"
)

const (
	invitationLife = 7 * 24 * time.Hour
	deviceLinkLife = 10 * time.Minute
	maxNameLength  = 80
)

// invitedTerms renew a sign-in, since no other system is there to vouch for an invited teacher again in the middle of term.
var invitedTerms = Terms{Life: 30 * 24 * time.Hour, Renews: true}

var (
	errBadName    = refusal.New(refusal.OutOfRange, "account.badName", "most", maxNameLength)
	errNotInvited = refusal.New(refusal.Forbidden, "account.notInvited")
)

// Invite adds a teacher, and returns their key and the secret of their link.
func (l *List) Invite(ctx context.Context, name string) (t Teacher, key, link string, _ error) {
	name = strings.Join(strings.Fields(name), " ")
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unicode.IsControl) {
		return t, "", "", errBadName
	}
	t = Teacher{ID: IDFor(Invited, rand.Text()), Name: name, Source: Invited, Created: time.Now().UTC()}
	key, link = newCredential(t.ID), newCredential(t.ID)
	t.KeyHash = hashOf(key)
	t.invite(link)
	return t, key, link, l.all.Create(ctx, t.ID, t)
}

func (t *Teacher) invite(link string) {
	t.Tickets = slices.DeleteFunc(t.Tickets, func(each Ticket) bool { return each.IsInvitation })
	t.addTicket(link, invitationLife, Ticket{Terms: invitedTerms, IsInvitation: true})
}

// InvitedUntil returns when the teacher's unused invitation expires, or the zero time if they have none.
func (t Teacher) InvitedUntil() time.Time {
	for _, each := range t.Tickets {
		if each.IsInvitation && !each.isUsed() && time.Now().Before(each.Expires) {
			return each.Expires
		}
	}
	return time.Time{}
}

// NewInvitation returns the secret of a link that replaces the teacher's last one.
func (l *List) NewInvitation(ctx context.Context, id string) (link string, _ error) {
	return l.issue(ctx, id, (*Teacher).invite)
}

// NewDeviceLink returns the secret of a brief link, by which a teacher signs in on another device.
func (l *List) NewDeviceLink(ctx context.Context, id string) (link string, _ error) {
	return l.issue(ctx, id, func(t *Teacher, link string) { t.addTicket(link, deviceLinkLife, Ticket{Terms: invitedTerms}) })
}

// NewKey returns a key that replaces the teacher's last one.
func (l *List) NewKey(ctx context.Context, id string) (key string, _ error) {
	return l.issue(ctx, id, func(t *Teacher, key string) { t.KeyHash = hashOf(key) })
}

// issue is for invited teachers alone: a key or a link would let anyone else outlast their place at the provider or in the LMS.
func (l *List) issue(ctx context.Context, id string, keep func(t *Teacher, secret string)) (secret string, _ error) {
	secret = newCredential(id)
	return secret, l.editPresent(ctx, id, func(t *Teacher) error {
		if t.Source != Invited {
			return errNotInvited
		}
		keep(t, secret)
		return nil
	})
}
